"""The same input gives the same output and the same rows as fgraph 1.2.0, and each accepts the other's files."""

import json
import os
import shlex
import subprocess
from collections import Counter

import pytest
from fgraph_random import random_steps
from fgraph_support import ENV, OURS, Cli, core_rows, reference, run_steps, their_cli


def assert_same_answers(steps, tmp_path, budget=100_000):
    ours = run_steps(steps, tmp_path / "ours", budget)
    theirs = run_steps(steps, tmp_path / "theirs", budget, theirs=True)
    for step, our, their in zip(steps, ours, theirs, strict=True):
        assert our.get("error") == their.get("error"), (step, our, their)
        # As text, so that 1, 1.0 and true stay apart.
        assert json.dumps(our.get("result"), sort_keys=True) == json.dumps(their.get("result"), sort_keys=True), step
    assert core_rows(tmp_path / "ours") == core_rows(tmp_path / "theirs")
    return ours


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKEIN_FGRAPH_SEEDS", "8"))))
def test_random_steps(seed, tmp_path):
    steps = [*random_steps(seed, 700), {"excise": "ada"}, {"excise": "p/tag"}, {"doctor": 1}, {"snapshot": 1}]
    # A small budget makes the count of work decide which queries succeed.
    outcomes = Counter(one.get("error") for one in assert_same_answers(steps, tmp_path, 40 if seed % 3 else 100_000))
    assert outcomes[None] > 300
    assert len(outcomes) > 5


def test_a_large_transaction_lists_its_retractions_in_the_same_order(tmp_path):
    people = [{"id": f"p{number}", "p/boss": {"ref": "chief"}} for number in range(1000)]
    steps = [
        {"tx": [{"id": one["id"]} for one in people]},
        {"tx": people[::-1]},
        {"tx": [["retract", "chief"], *({"id": one["id"], "p/free": True} for one in people[:900])]},
    ]
    assert len(assert_same_answers(steps, tmp_path)[-1]["result"]["retracted"]) == 1000


def test_each_side_accepts_the_other_sides_files(tmp_path):
    run_steps(random_steps(100, 300), tmp_path / "ours")
    run_steps(random_steps(101, 300), tmp_path / "theirs", theirs=True)
    for name, writer, reader in (("ours", Cli, their_cli), ("theirs", their_cli, Cli)):
        original = writer(tmp_path / name)
        snapshot, events = original.text("snapshot"), original.text("tail")
        assert reader(original.path)("doctor")["ok"]
        assert reader(original.path).text("snapshot") == snapshot
        restored, applied = reader(tmp_path / f"{name}-restored"), reader(tmp_path / f"{name}-applied")
        restored("restore", stdin=snapshot)
        assert writer(restored.path).text("snapshot") == snapshot
        applied("apply", stdin=events)
        again = writer(tmp_path / f"{name}-again")
        again("apply", stdin=events)
        assert core_rows(applied.path) == core_rows(again.path)


SCRIPT = """
info
init --json
declare p/email --type text --unique --operation-id d1
declare p/knows --ref --many --if-basis-tx=66
declare p/x --many --one
declare p/x
shape shape/p --required p/name --allowed p/email --allowed p/knows --closed
add '{"id":"ada","p/name":"Ada é","p/email":"a@b","fgraph/shape":{"ref":"shape/p"},"p/knows":[{"ref":"bo"}]}'
add '{"id":"bo","p/f":1.0,"p/g":1e-7,"p/v":{"vector":[0.1,2]},"p/j":{"json":{"a":[],"b":{}}}}'
add '{"id":"cy","p/n":1}\\n{"id":"cy","p/n":2}' --json
add '{"p/n":3}\\n{"p/n":4}\\n{"p/n":5}' --batch-size 2 --operation-id-prefix load
add '{"p/n":3}\\n{"p/n":4}' --operation-id one
add '{"p/n":3}' --batch-size 0
add '{"a":1,"a":2}'
add @missing.json
retract cy p/n 2
get ada --depth 2
get +73 --at 0x43
get --at=1767225605000000 -- bo
--json tx 66
tx 99999999999999999999
q '{"find":["?n"],"in":["?m"],"where":[["_","p/n","?n"],[">","?n","?m"]]}' --args '{"?m":3}'
--query-budget 1 q '{"find":["?n"],"where":[["_","p/n","?n"]]}'
explain '{"find":["?e"],"where":[["?e","?a",3]]}'
datoms avet --components '["p/n"]' --limit 2 --source history
search --text ada --vector [1,1] --vector-attribute p/v --expand 1
history cy
why ada p/name
diff 66 75
diff 75 66
validate ada
schema p/
schema-export
schema-check '{"fgraph":"schema/1"}'
schema-apply '{"fgraph":"schema/1"}' --operation-id wipe
undo 75
excise cy
tail --since 75
tail --json
backup copy.fgraph
backup copy.fgraph
doctor --repair
apply missing.ndjson
restore
version
frobnicate
snapshot
"""


def test_a_script_gives_the_same_output_and_statuses(tmp_path):
    def transcript(program, folder):
        folder.mkdir()
        for line in SCRIPT.strip().split("\n"):
            words = [word.replace("\\n", "\n") for word in shlex.split(line)]
            done = subprocess.run([*program, *words], input=b"", cwd=folder, env=ENV, capture_output=True, timeout=60)
            yield line, done.returncode, done.stdout.decode(), done.returncode == 1 and done.stderr.split(b":")[0]

    ours, theirs = transcript(OURS, tmp_path / "ours"), transcript([reference("fgraph")], tmp_path / "theirs")
    for our, their in zip(ours, theirs, strict=True):
        assert our == their
