"""Two Skein devices and the Python library edit through real clients. SKEIN_SYNC_TURNS makes the run longer."""

import os
import random
import signal
import time
import uuid

import pytest
from conftest import ROOT, need_program
from random_edits import canonical
from sync_clients import Bisync, Mounts, Syncthing
from window import Window, virtual_screen, wait_until

NAMES = ["ana", "ben", "py"]
TURNS = int(os.environ.get("SKEIN_SYNC_TURNS", "24"))
SHARED = str(uuid.UUID(int=1))


def rclone(which):
    newer = ROOT / "build/rclone/bin/rclone"
    if which == "newer" and not newer.exists():
        pytest.skip("The newer rclone is installed only where micromamba is.")
    return newer if which == "newer" else need_program("rclone")


@pytest.fixture
def start(device, tmp_path):
    started = []

    def run(kind, *arguments, names=NAMES):
        device("maker").run("new", tmp_path / "cloud/case")
        device("maker").apply(tmp_path / "cloud/case", {"kind": "node", "id": SHARED})
        started.append(kind.__new__(kind))
        started[0].__init__(tmp_path, names, *arguments)
        return started[0]

    yield run
    for client in started:
        client.stop()


def roll_back(folder, writers, chance):
    """Deletes, empties or cuts one of the Skein devices' files."""
    files = sorted(path for path in folder.glob("*/w*.jsonl") if path.name[:17] in writers)
    if files:
        path, harm = chance.choice(files), chance.randrange(3)
        path.unlink() if harm == 0 else path.write_bytes(path.read_bytes()[: 70 * (harm - 1)])


CLIENTS = [(kind, which) for kind in (Bisync, Mounts) for which in ("Debian's", "newer")] + [(Syncthing, None)]


@pytest.mark.parametrize(("kind", "which"), CLIENTS, ids=lambda value: getattr(value, "__name__", value))
def test_three_devices_converge_and_lose_nothing(kind, which, start, device, library):
    client = start(kind, *([rclone(which)] if which else []))
    chance, python = random.Random(TURNS), library("0.1.2", "py")
    acknowledged, on_shared, replaced, writers = {}, {}, set(), set()
    for turn in range(TURNS):
        name = chance.choice(NAMES)
        folder, node = (
            client.folder(name),
            str(uuid.uuid5(uuid.NAMESPACE_URL, f"{name} {chance.randrange(TURNS // 6)}")),
        )
        if name == "py":
            python.run("put", folder, node, turn)
            # The library keeps no copy of its own, so only what a Skein device has seen can be put back.
            client.settle()
            device("ana").run("info", client.folder("ana"))
        else:
            shared = next(one for one in device(name).dump(folder) if one["id"] == SHARED)
            shared["props"][f"turn {turn}"] = on_shared[f"turn {turn}"] = name
            edge = {"kind": "edge", "id": str(uuid.UUID(int=turn + 2)), "type": "T", "from": node, "to": SHARED}
            saved = device(name).apply(folder, {"kind": "node", "id": node, "props": {"turn": turn}}, edge, shared)
            writers.add(saved["revision"][-17:])
            # A line replaces its whole element, and so whatever arrived between the dump and the apply.
            revisions = [one["revision"] for one in device(name).json("history", folder, SHARED)]
            before = device(name).dump(folder, "--at", revisions[revisions.index(saved["revision"]) - 1])
            replaced |= next(one for one in before if one["id"] == SHARED)["props"].keys() - shared["props"].keys()
        acknowledged[node] = {"turn": turn}
        trouble = chance.random()
        if trouble < 0.15:
            client.interrupt(name, chance)
        elif trouble < 0.3:
            roll_back(client.far_side(), writers, chance)
        else:
            client.sync(name)

    def healed():
        client.settle()
        views = []
        for name in ("ana", "ben"):
            device(name).apply(client.folder(name))
            device(name).run("doctor", client.folder(name), "--put-back", status=(0, 3))
            client.settle()
        for name in NAMES:
            views.append(device(f"fresh {time.monotonic()}").dump(client.folder(name)))
        props = {one["id"]: one["props"] for one in views[0] if one["kind"] == "node"}
        has_every_field = on_shared.keys() - replaced <= props.pop(SHARED).keys()
        return all(view == views[0] for view in views) and props == acknowledged and has_every_field

    assert any(healed() for _ in range(6))
    ours = device("ana").dump(client.folder("ana"))
    assert sum(one["kind"] == "edge" for one in ours) == len(on_shared)
    assert canonical(ours) == canonical(python.run("dump", client.far_side()))
    assert device("last").json("info", client.far_side())["complete"]
    assert device("ben").json("conflicts", client.folder("ben")) == []


def test_a_paused_mount_freezes_nothing(start, skein, device):
    client = start(Mounts, rclone("Debian's"), names=["ana"])
    folder, mount = client.folder("ana"), client.processes["ana"]
    status = skein.json("sync-status", folder, status=3)
    assert (status["clients"], [one["state"] for one in status["files"]]) == (["rclone mount"], ["unknown"])
    skein.apply(folder, {"kind": "node", "id": "a"})
    with virtual_screen() as display, Window(skein, display, folder) as window:
        mount.send_signal(signal.SIGSTOP)
        assert device("other").json("sync-status", folder, status=3)["state"] == "unreachable"
        window.press_until_saved("ctrl+z")
        window.xdotool("key", "ctrl+q")
        wait_until(lambda: window.process.poll() == 0, "the window to close", 15)
    mount.send_signal(signal.SIGCONT)
    assert "a" not in [one["id"] for one in skein.dump(folder)]
