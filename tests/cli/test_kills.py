import json
import random
import subprocess
import time

import pytest
from conftest import BIN
from window import Window, virtual_screen

SIZE = 8000


def transaction(number):
    nodes = ({"kind": "node", "id": f"n{n}", "props": {"round": number}} for n in range(SIZE))
    edges = (
        {"kind": "edge", "id": f"e{n}", "type": "T", "from": "n0", "to": f"n{n}", "props": {"round": number}}
        for n in range(SIZE)
    )
    return "".join(json.dumps(one) + "\n" for one in (*nodes, *edges))


def whole_round(skein, colleague, store):
    """The one transaction that the graph shows, the same here and for a colleague."""
    elements = skein.dump(store)
    (number,) = {one["props"]["round"] for one in elements}
    assert len(elements) == 2 * SIZE
    assert colleague.dump(store) == elements and colleague.json("info", store)["complete"]
    return number


@pytest.mark.parametrize("kind", ["folder", "crystal", "mgraph"])
def test_the_command_line_killed_mid_write(skein, device, tmp_path, kind):
    store = tmp_path / "case"
    skein.run("new", store, "--format", kind)
    chance, lines, kills, seen = random.Random(1), tmp_path / "lines.jsonl", 0, 0
    for number in range(14):
        lines.write_text(transaction(number))
        start = time.monotonic()
        process = subprocess.Popen([BIN / "skein-cli", "apply", store, lines], env=skein.env, stdout=subprocess.DEVNULL)
        if number % 4 == 0:
            assert process.wait() == 0
            usual = time.monotonic() - start
        else:
            time.sleep(usual * chance.uniform(0.3, 1.3))
            process.kill()
        acknowledged = process.wait() == 0
        kills += not acknowledged
        now = whole_round(skein, device("other"), store)
        assert now in ({number} if acknowledged else {seen, number})
        seen = now
    assert kills > 0


def test_the_window_killed_mid_write(skein, store, device):
    chance = random.Random(2)
    skein.run("apply", store, stdin=transaction(1))
    with virtual_screen() as display:
        for _ in range(4):
            skein.run("apply", store, stdin=transaction(2))
            skein.run("apply", store, stdin=transaction(3))
            revisions = len(skein.json("history", store))
            with Window(skein, display, store) as window:
                window.press_until_saved("ctrl+z")
                window.xdotool("key", "--delay", "40", "ctrl+y", "ctrl+z", "ctrl+y", "ctrl+z")
                time.sleep(chance.uniform(0, 0.1))
            assert whole_round(skein, device("other"), store) in (1, 2, 3)
            assert len(skein.json("history", store)) >= revisions + window.count("saved")
