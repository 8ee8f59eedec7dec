"""An fgraph file as a graph, through the commands that every format has."""

import contextlib
import random
import shutil
import sqlite3
import uuid

import pytest
from fgraph_support import Cli, their_cli
from random_edits import canonical, random_edits


def node(name, **props):
    return {"kind": "node", "id": name, "props": props}


def names(device, path):
    return " ".join(sorted(one["id"] for one in device.dump(path) if one["kind"] == "node"))


@pytest.fixture
def file(skein, tmp_path):
    skein.run("new", tmp_path / "cloud/case.fgraph", "--format", "fgraph")
    return tmp_path / "cloud/case.fgraph"


@pytest.mark.parametrize("seed", range(3))
def test_it_holds_whatever_a_folder_holds(skein, device, store, file, seed):
    chance = random.Random(seed)
    revisions = []
    for _ in range(12):
        edits = random_edits(chance, skein.dump(store))
        skein.apply(store, *edits)
        revisions.append((skein.apply(file, *edits, by="Ana")["revision"], canonical(skein.dump(store))))
        assert canonical(skein.dump(file)) == revisions[-1][1]
    newcomer = device("newcomer")
    for revision, graph in revisions:
        assert canonical(newcomer.dump(file, "--at", revision)) == graph
    assert [path.name for path in file.parent.iterdir()] == ["case.fgraph"]
    assert their_cli(file)("doctor")["ok"]


def test_the_sample_reads_as_its_notes_say_and_stays_untouched(skein, shared, tmp_path):
    original = shared / "stores/fgraph-harbour/harbour.fgraph"
    (tmp_path / "cloud").mkdir()
    file = shutil.copyfile(original, tmp_path / "cloud/harbour.fgraph")
    history = skein.json("history", file)

    def counts(*options):
        kinds = [one["kind"] for one in skein.dump(file, *options)]
        return kinds.count("node"), kinds.count("edge")

    assert counts() == (24, 31)
    assert counts("--at", history[1]["revision"]) == (15, 12)
    assert counts("--at", history[3]["revision"]) == (23, 26)
    assert history[1]["by"] == "tomas"
    skein.run("doctor", file)
    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes() == original.read_bytes()


def test_plain_refs_stay_plain_and_new_names_are_opaque(skein, file):
    edge = {"kind": "edge", "id": "e", "type": "person/knows", "from": "Ada Byron", "to": "bo"}
    skein.apply(file, node("Ada Byron", **{"person/name": "Ada"}), node("bo", **{"person/name": "Bo"}), edge)
    where = [["?a", "person/knows", "?b"], ["?b", "person/name", "?name"]]
    [[first, name]] = their_cli(file)("q", {"find": ["?a", "?name"], "where": where})["rows"]
    assert name == "Bo"
    assert "Ada" not in first["ref"]


def test_a_commit_past_the_event_limit_is_one_revision(skein, file):
    skein.apply(file, *(node(f"n{number}", text=f"{number}" + "x" * 500_000) for number in range(24)))
    assert len(skein.json("history", file)) == 1
    assert len(Cli(file).text("tail").splitlines()) > 1
    assert their_cli(file)("doctor")["ok"]


def test_edits_wait_while_another_program_has_the_file_open(skein, file):
    with contextlib.closing(sqlite3.connect(file)) as other:
        other.execute("SELECT count(*) FROM fgraph_facts").fetchall()
        before = file.stat().st_ino
        assert "saved on this device" in skein.run("apply", file, stdin='{"kind":"node","id":"a"}', status=1).stderr
        assert file.stat().st_ino == before
        assert names(skein, file) == "a"
    skein.apply(file, node("b"))
    assert len(Cli(file)("q", {"find": ["?e"], "where": [["?e", "skein/key", "_"]]})["rows"]) == 2


@pytest.mark.parametrize("leaves_a_copy", [False, True])
def test_two_versions_are_merged_and_never_overwritten(skein, device, file, tmp_path, leaves_a_copy):
    skein.apply(file, node("base"))
    desk, theirs = device("desk"), shutil.copy(file, tmp_path)
    desk.apply(theirs, node("theirs"))
    skein.apply(file, node("ours"))
    arrived = file.with_name("case (Ben's conflicted copy 2027-01-02).fgraph") if leaves_a_copy else file
    shutil.copy(theirs, arrived)
    before = arrived.read_bytes()

    assert "diverged" in [one["code"] for one in skein.json("info", file)["warnings"]]
    skein.run("apply", file, stdin='{"kind":"node","id":"later"}', status=0 if leaves_a_copy else 1)
    assert arrived.read_bytes() == before
    assert skein.json("merge", file) == {"merged": [arrived.name]}
    assert names(device("newcomer"), file) == "base later ours theirs"
    assert skein.json("info", file)["complete"]
    shutil.copy(file, theirs)
    assert names(desk, theirs) == "base later ours theirs"
    assert desk.json("info", theirs)["complete"]


def test_a_rolled_back_file_loses_nothing(skein, device, file):
    older = file.read_bytes()
    skein.apply(file, node("a"))
    file.write_bytes(older)
    assert names(skein, file) == "a"
    skein.run("merge", file)
    assert names(device("newcomer"), file) == "a"


@pytest.mark.parametrize("damage", [lambda data: data[:6000], lambda data: b"not a database" * 40])
def test_a_damaged_file_is_refused_and_untouched(device, file, damage):
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert "case.fgraph" in device("newcomer").run("info", file, status=1).stderr
    assert [path.read_bytes() for path in file.parent.iterdir()] == [damaged]


def test_plain_refs_across_several_events_come_and_go_with_their_hub(skein, device, file):
    spokes = [str(uuid.UUID(int=number + 1000, version=4)) for number in range(20_000)]
    edges = [{"kind": "edge", "id": one, "type": "KNOWS", "from": "hub", "to": one} for one in spokes]
    skein.apply(file, node("hub"), *map(node, spokes), *edges)
    assert len(Cli(file).text("tail").splitlines()) > 2
    assert "skein/from" not in [one["name"] for one in Cli(file)("schema")["attributes"]]
    assert [one["id"] for one in device("newcomer").dump(file) if one["kind"] == "edge"] == spokes
    skein.apply(file, {"kind": "node", "id": "hub", "delete": True})
    assert [one["id"] for one in device("newcomer").dump(file)] == spokes
