import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/bin"


def need(path, what, access=os.F_OK):
    if not os.access(path, access):
        (pytest.fail if os.environ.get("SKEIN_CI") else pytest.skip)(f"This needs {what} in {path}.")
    return path


def need_program(name):
    return need(Path(shutil.which(name) or f"/usr/bin/{name}"), name)


class Device:
    """One computer: its own app data, and Skein's programs run against it."""

    def __init__(self, home):
        self.home = home
        self.env = os.environ | {f"XDG_{kind}_HOME": str(home / kind) for kind in ("DATA", "CONFIG", "CACHE")}

    def run(self, *arguments, stdin="", status=0, program="skein-cli"):
        command = [BIN / program, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, env=self.env, capture_output=True, text=True, timeout=120)
        assert done.returncode in (status if isinstance(status, tuple) else [status]), done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def apply(self, store, *elements, by=""):
        return self.json("apply", store, "--by", by, stdin="".join(json.dumps(one) + "\n" for one in elements))

    def dump(self, store, *options):
        return [json.loads(line) for line in self.run("dump", store, *options).stdout.split("\n") if line]


class Library:
    """One release of graph-ted-db, in a process of its own."""

    def __init__(self, release, home):
        path = need(ROOT / "build/reference" / release, f"graph-ted-db {release}")
        self.env = os.environ | {"PYTHONPATH": str(path), "GRAPH_TED_DB_DATA": str(home)}

    def run(self, *arguments):
        command = [sys.executable, Path(__file__).with_name("library_driver.py"), *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")


@pytest.fixture
def device(tmp_path):
    return lambda name: Device(tmp_path / "devices" / name)


@pytest.fixture
def library(tmp_path):
    return lambda release, name="library": Library(release, tmp_path / "devices" / name)


@pytest.fixture
def skein(device):
    return device("laptop")


@pytest.fixture
def store(skein, tmp_path):
    skein.run("new", tmp_path / "case")
    return tmp_path / "case"


@pytest.fixture
def shared():
    return need(ROOT.parent / "shared", "the test data")
