"""What the conformance cases and the random steps do not reach."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from fgraph_support import ENV, OURS, Cli, records, run_steps


@pytest.fixture
def db(tmp_path):
    return Cli(tmp_path / "facts ?#%é.fgraph")


def test_excision_leaves_no_bytes_behind(db):
    db("add", {"id": "kept", "p/name": "plainword"})
    db("add", {"id": "x1", "p/name": "zebrafirst", "p/note": "zebralong " * 2000})
    basis = db("add", [{"id": "x1", "p/name": "zebrasecond"}, {"id": "kept", "p/knows": {"ref": "x1"}}])["tx"]
    assert b"zebra" in db.path.read_bytes()
    guards = ["--operation-id", "erase", "--if-basis-tx", basis]
    assert len(db("excise", "x1", *guards)["retracted"]) == 4
    assert not any(b"zebra" in path.read_bytes() for path in db.path.parent.iterdir())
    assert db("excise", "x1", *guards)["status"] == "already_applied"
    assert db("search", "--text", "plainword")["hits"][0]["pull"] == {"p/name": "plainword"}
    assert db("doctor")["unverifiable_event_hashes"] == 2
    copy = Cli(db.path.with_name("copy"))
    assert copy.error("apply", stdin=db.text("tail")) == "TypeError"
    copy("restore", stdin=db.text("snapshot"))
    assert copy.text("tail") == db.text("tail")


def test_a_merged_store_stays_sound_and_restorable(db, tmp_path):
    other, copy = Cli(tmp_path / "other"), Cli(tmp_path / "copy")
    db("add", {"id": "ada", "p/name": "Ada"})
    other("add", [{"id": "ada", "p/name": "Ada L."}, {"p/name": "nameless"}])
    db("apply", stdin=other.text("tail"))
    assert db("doctor")["ok"]
    copy("restore", stdin=db.text("snapshot"))
    assert copy("get", "ada") == {"p/name": "Ada L."}


def test_follow_sees_later_commits(db):
    first = db("add", {"a/b": 1})
    with subprocess.Popen(db.words("tail", "--follow"), stdout=subprocess.PIPE, env=ENV) as follower:
        try:
            assert json.loads(follower.stdout.readline())["event"] == first["event"]
            second = db("add", {"a/b": 2})
            assert json.loads(follower.stdout.readline())["event"] == second["event"]
        finally:
            follower.kill()


def test_concurrent_writers_all_commit(db):
    writers = [subprocess.Popen(db.words("add", {"a/b": n}), stdout=subprocess.DEVNULL, env=ENV) for n in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    assert len({event["at"] for event in records(db.text("tail"))}) == 8


@pytest.mark.parametrize("index", ["eavt", "avet", "vaet"])
@pytest.mark.parametrize("source", ["current", "history"])
def test_pages_keep_their_basis(db, index, source):
    values = [1, 2.0, 2.5, "text", "long" * 99, {"bytes": "AA=="}, {"json": ["j" * 5000]}, {"json": ["k" * 5000]}]
    db("declare", "a/many", "--many")
    db("add", {"id": "e", "a/many": values + [{"ref": name} for name in "wxyz"]})
    db("retract", "z")
    request = ["datoms", index, "--source", source, "--components", {"eavt": ["e"], "avet": ["a/many"]}.get(index, [])]
    whole = db(*request)["items"]
    page = db(*request, "--limit", 1)
    assert db.error("datoms", "--cursor", page["next_cursor"], "--components", ["w"]) == "QueryError"
    db("retract", "e")
    items = page["items"]
    while page["next_cursor"]:
        page = db(*request, "--limit", 1, "--cursor", page["next_cursor"])
        items += page["items"]
    assert len(items) >= 3
    assert items == whole


def test_the_default_path(tmp_path):
    def run(*words, **variables):
        return subprocess.run([*OURS, *words], cwd=tmp_path, env=ENV | variables, capture_output=True, text=True)

    assert run().returncode == 2
    assert len([line for line in run("--help").stdout.split("\n") if line.startswith("  ")]) == 30
    assert run("init", FGRAPH_DB="").stderr.startswith("FormatError")
    assert list(tmp_path.iterdir()) == []
    run("add", '{"id":"old","a/b":1}', FGRAPH_DB="fgraph.db")
    assert run("get", "old").returncode == 0
    (tmp_path / "facts.fgraph").touch()
    assert run("init").stderr.startswith("FormatError")
    run("--db", "fgraph.db", "init", "--db", "facts.fgraph")
    assert run("get", "old").stderr.startswith("NotFound")


def test_an_embedding_command(db):
    def searching(script):
        command = [sys.executable, "-c", script]
        return ["search", "--text", "four", "--vector-attribute", "a/v", "--embed-cmd", command]

    db("add", [{"id": "near", "a/v": {"vector": [4, 1]}}, {"id": "far", "a/v": {"vector": [1, 4]}}])
    assert db(*searching("print([len(input()), 1])"))["hits"][0]["entity"] == "near"
    for script in ("exit(3)", "print('[true]')", "while True: print('1' * 9999)"):
        assert db.error(*searching(script)) == "TypeError"
    assert db.error("search", "--text", "four", "--embed-cmd", "echo [1,1]") == "TypeError"


def test_several_events_commit_together_or_not_at_all():
    first, second = {"tx": {"id": "a", "x/n": 1}}, {"tx": {"id": "b", "x/to": {"ref": "a"}}}
    steps = [{"atomically": [first, second, {"tx": {"Bad": 1}}]}, {"entity": "a"}, {"atomically": [first, second]}]
    failed, absent, committed, doctor = run_steps([*steps, {"doctor": 1}])
    assert (failed["error"], absent["error"]) == ("SchemaError", "NotFound")
    assert [report["tx"] for report in committed["result"]] == [67, 70]
    assert doctor["result"]["ok"]


def test_scanning_everything_and_scanning_what_is_new():
    writes = [{"tx": {"id": "a", "x/n": number}} for number in (1, 2)]
    scans = run_steps([*writes, {"scan": 0}, {"scan": 67}, {"scan": 0, "views": [67]}])[2:]
    assert [(one["result"]["facts"], one["result"]["retracted"]) for one in scans] == [(43, 1), (3, 1), (41, 0)]
    assert scans[1]["result"]["identities"] == 1


def test_a_query_can_be_cancelled():
    endless = {"find": ["?a"], "where": [["?a", "x/n", "_"], ["_", "x/n", "?m"], ["?b", "x/n", "_"], ["_", "?c", "_"]]}
    steps = [{"tx": [{"x/n": n} for n in range(2000)]}, {"cancelled": {"q": endless}, "after": 50}, {"tx": {"x/n": 0}}]
    start = time.monotonic()
    _, cancelled, later = run_steps(steps, budget=2**60)
    assert (cancelled["error"], cancelled["message"]) == ("QueryError", "Cancelled.")
    assert later["result"]["status"] == "applied"
    assert time.monotonic() - start < 10


def test_a_search_result_is_capped():
    large = [{"id": f"e{n}", "a/title": "needle", "a/body": "x" * 400_000} for n in range(4)]
    result = run_steps([{"tx": large}, {"search": {"text": 'needle"*'}}])[1]["result"]
    assert result["truncated"]
    assert [hit["matched"] for hit in result["hits"]] == [[], []]


def test_joins_and_shapes_do_not_scan_an_attribute_for_each_entity():
    people = [{"x/n": n, "x/m": -n, "fgraph/shape": {"ref": "s"}} for n in range(20_000)]
    join = {"find": [["count", "?m"]], "where": [["?e", "x/n", "_"], ["?e", "x/m", "?m"]]}
    start = time.monotonic()
    answers = run_steps([{"shape": {"name": "s", "required": ["x/n"]}}, {"tx": people}, {"q": join}, {"doctor": 1}])
    assert answers[2]["result"]["rows"] == [[20_000]]
    assert time.monotonic() - start < 15


def test_reading_where_nothing_can_be_written():
    # Root may write anywhere, so it reads as another user, who needs a folder and a program within reach.
    reader = {"user": 65534} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        db = Cli(folder / "facts.fgraph", [shutil.copy(OURS[0], folder), "fgraph"])
        db("add", {"id": "ada", "p/name": "Ada"})
        folder.chmod(0o555)
        assert db("get", "ada", **reader) == {"p/name": "Ada"}
        assert db("doctor", **reader)["ok"]
        folder.chmod(0o755)
        (folder / "facts.fgraph-wal").write_bytes(b"changes that a reader must not ignore")
        folder.chmod(0o555)
        assert db.error("get", "ada", **reader) == "FormatError"


def test_a_scan_shared_between_threads_keeps_every_fact_in_order(db):
    steps = [{"tx": [{"x/n": n} for n in range(start, start + 26_000)]} for start in (0, 26_000)]
    run_steps(steps, db.path)
    facts = [record["fact"] for record in records(db.text("snapshot")) if "fact" in record]
    assert [fact[2] for fact in facts if fact[1] == "x/n"] == list(range(52_000))
