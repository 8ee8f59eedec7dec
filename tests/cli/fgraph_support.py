"""Runs Skein's fgraph and Python's, through their command lines or one step to a line."""

import contextlib
import json
import os
import sqlite3
import subprocess
from pathlib import Path

from conftest import BIN, ROOT, need

HERE = Path(__file__).parent
REPEATABLE = {"FGRAPH_CLOCK": "1767225600000000", "FGRAPH_EVENT_SEED": "fgraph-conformance-v2"}
ENV = {name: value for name, value in os.environ.items() if not name.startswith("FGRAPH_")} | REPEATABLE
OURS = [BIN / "skein-cli", "fgraph"]


def reference(program):
    return need(ROOT / "build/reference/fgraph/bin/fgraph", "fgraph 1.2.0").with_name(program)


def canonical(value):
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def ndjson(values):
    return "".join(canonical(value) + "\n" for value in values)


def records(text):
    return [json.loads(line) for line in text.split("\n") if line]


class Cli:
    """One implementation's command line on one file."""

    def __init__(self, path, program=OURS):
        self.path = path
        self.command = [*program, "--db", path, "--json"]

    def words(self, *arguments):
        return [*self.command, *(one if isinstance(one, str | Path) else canonical(one) for one in arguments)]

    def run(self, *arguments, stdin="", **options):
        return subprocess.run(
            self.words(*arguments), input=stdin, env=ENV, capture_output=True, encoding="utf-8", timeout=100, **options
        )

    def text(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def __call__(self, *arguments, **options):
        return json.loads(self.text(*arguments, **options))

    def error(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 1, done.stdout + done.stderr
        return done.stderr.split(":")[0]

    def sql(self, script):
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            connection.executescript(script)


def their_cli(path):
    return Cli(path, [reference("fgraph")])


def run_steps(steps, path=":memory:", budget=100_000, theirs=False):
    """The answer to each step: {"result": ...} or {"error": name}."""
    driver = [reference("python"), HERE / "fgraph_reference_driver.py"] if theirs else [BIN / "skein-fgraph-driver"]
    lines = "".join(json.dumps(step) + "\n" for step in steps)
    command = [*driver, path, str(budget)]
    done = subprocess.run(command, input=lines, env=ENV, capture_output=True, encoding="utf-8", timeout=100)
    assert done.returncode == 0, done.stderr
    answers = records(done.stdout)
    assert len(answers) == len(steps)
    return answers


CORE_QUERIES = {
    "meta": "key, typeof(value), quote(value) FROM fgraph_meta ORDER BY key",
    "id": "id, quote(name), hex(gid), created_tx FROM fgraph_ids ORDER BY id",
    "event": "tx, hex(event_hash), quote(event_data), quote(operation_id), hex(request_hash) FROM fgraph_events",
    "fact": "id, e, a, typeof(v), quote(v), t, tx, quote(rx) FROM fgraph_facts ORDER BY id",
    "blob": "hex(hash), typeof(data), quote(data) FROM fgraph_blobs ORDER BY hash",
    "sequence": "name, seq FROM sqlite_sequence",
}


def core_rows(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return "".join(
            "|".join(map(str, [group, *row])) + "\n"
            for group, query in CORE_QUERIES.items()
            for row in connection.execute("SELECT " + query)
        )
