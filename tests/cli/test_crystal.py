import json
import random
import subprocess
import time

import pytest
from conftest import BIN
from crystal_format import header, record, records, transaction


def vertex(name, **properties):
    return {"id": name, "type": "Person", "labels": [], "properties": properties}


def edge(name, source, target):
    return {"id": name, "source": source, "target": target, "type": "KNOWS", "properties": {}, "directed": True}


def node(name, **props):
    return {"kind": "node", "id": name, "labels": ["Person"], "props": props}


def ids(skein, store):
    return " ".join(sorted(one["id"] for one in skein.dump(store)))


def files(root):
    return {path.name: path.read_bytes() for path in root.iterdir() if path.is_file()}


@pytest.fixture
def write(tmp_path):
    def make(log=None, **snapshot):
        root = tmp_path / "data"
        root.mkdir(exist_ok=True)
        if snapshot:
            (root / "graph.json").write_text(json.dumps(snapshot))
        if log is not None:
            (root / "wal.bin").write_bytes(log)
        return root

    return make


@pytest.fixture
def crystal(skein, tmp_path):
    skein.run("new", tmp_path / "primary", "--format", "crystal")
    return tmp_path / "primary"


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("has_header", [True, False])
def test_the_log_is_replayed_over_the_snapshot_and_appended_to_in_its_own_order(skein, write, order, has_header):
    log = transaction(3, vertex("stale"), order=order)
    log += transaction(4, ("vertex", "b"), vertex("b"), vertex("c"), edge("ac", "a", "c"), order=order)
    start = header(order) if has_header else b""
    root = write(start + log, edges=[edge("ab", "a", "b")], vertices=[vertex("a"), vertex("b")], lsn=3)
    before = files(root)
    assert ids(skein, root) == "a ac b c"
    assert skein.json("doctor", root)["findings"] == [] and files(root) == before

    skein.apply(root, {"kind": "node", "id": "a", "delete": True})
    added = (root / "wal.bin").read_bytes().removeprefix(start + log)
    assert list(records(header(order) + added, order)) == [(5, ("edge", "ac"), False), (5, ("vertex", "a"), True)]


GOOD = header() + transaction(1, vertex("a"))
NEXT = transaction(2, vertex("b"), vertex("c"))


@pytest.mark.parametrize(
    ("tail", "told"),
    [
        (NEXT[:-9], "middle of a record"),
        (NEXT[:1], "middle of a record"),
        (NEXT[:-1] + b"x", "fails its checksum"),
        (bytes(300), "zeros"),
        (NEXT[:30] + bytes(4096), "zeros"),
        (record(2, vertex("b"), commits=False), "never committed"),
    ],
)
def test_a_torn_tail_is_told_left_alone_and_cut_before_the_first_write(skein, write, tail, told):
    root = write(GOOD + tail)
    assert told in skein.run("info", root).stderr and ids(skein, root) == "a"
    assert (root / "wal.bin").read_bytes() == GOOD + tail
    skein.apply(root, node("d"))
    assert [one["id"] for _, one, _ in records((root / "wal.bin").read_bytes())] == ["a", "d"]
    assert skein.json("doctor", root)["findings"] == []


def test_an_uncommitted_transaction_never_joins_the_next(skein, write):
    root = write(GOOD + record(2, vertex("lost"), commits=False) + transaction(3, vertex("b")))
    assert ids(skein, root) == "a b"
    skein.run("doctor", root, status=3)
    assert skein.json("doctor", root, "--repair")["findings"] == [] and ids(skein, root) == "a b"


@pytest.mark.parametrize(
    ("log", "lsn"), [(header() + transaction(2**64 - 1, vertex("a")), None), (header(), 2**64 - 1)]
)
def test_an_edit_waits_on_this_device_when_the_numbers_are_used_up(skein, write, tmp_path, log, lsn):
    root = write(log, vertices=[vertex("a")], **({"lsn": lsn} if lsn else {}))
    before = files(root)
    assert "used up" in skein.run("apply", root, stdin=json.dumps(node("b")), status=1).stderr
    assert files(root) == before
    skein.run("convert", root, tmp_path / "new", "--format", "crystal")
    assert ids(skein, tmp_path / "new") == "a b"


def test_a_vector_without_a_name_stays_a_property(skein, write):
    nameless = {"$vector:": {"$vector": [0.5]}}
    root = write(header(), vertices=[vertex("a", **nameless)])
    assert [one["props"] for one in skein.dump(root)] == [nameless]


@pytest.mark.parametrize("place", [0, 2, 13, 16, 30])
def test_corruption_refuses_to_open_and_the_rest_is_salvaged(skein, write, tmp_path, place):
    broken = bytearray(NEXT)
    broken[place] ^= 0x41
    root = write(GOOD + broken + transaction(3, vertex("d")))
    before = files(root)
    assert f"wal.bin: The record at byte {len(GOOD)} is corrupt" in skein.run("info", root, status=1).stderr
    skein.run("apply", root, stdin=json.dumps(node("x")), status=1)
    findings = skein.json("doctor", root, "--salvage", tmp_path / "saved", status=3)["findings"]
    assert any("Transaction 2 is left out" in finding["message"] for finding in findings)
    assert ids(skein, tmp_path / "saved") == "a d" and files(root) == before


@pytest.mark.parametrize(
    ("log", "snapshot", "told"),
    [
        (header(version=2), {}, "version 2"),
        (b"SQLite format 3\0" * 4, {}, "not a Crystal log"),
        (None, {"magic": "crystal-snapshot", "format_version": 2, "vertices": []}, "format version"),
        (None, {"magic": "other", "vertices": []}, "its magic"),
        (header(), {"nodes": []}, "neither"),
        (None, {"vertices": [{"id": 7}]}, "“id”"),
        (None, {"vertices": [vertex("a")], "edges": [{"id": "e", "start": "a", "end": "a"}]}, "“source”"),
        (None, {"vertices": [vertex("a", n=1), vertex("a", n=2)]}, "the id “a”"),
    ],
)
def test_what_does_not_fit_is_refused_by_name(skein, write, log, snapshot, told):
    assert told in skein.run("info", write(log, **snapshot), status=1).stderr


@pytest.mark.parametrize("was_sound", [False, True])
def test_the_doctor_finds_two_vertices_with_one_id_and_allows_a_plain_repeat(skein, write, was_sound):
    if was_sound:
        skein.run("history", write(vertices=[vertex("a", age=2)]))
    root = write(vertices=[vertex("a", age=1), vertex("a", age=2)])
    assert "Two different elements have the id “a”" in skein.run("doctor", root, status=(1, 3)).stdout
    assert skein.json("doctor", write(vertices=[vertex("a", age=3)] * 2))["findings"] == []


def test_a_large_snapshot_reads_the_same_whatever_looks_like_a_gap(skein, write, tmp_path):
    chance = random.Random(5)
    traps = [{"text": '"},{"id":"x"}],\\'}, {"list": [{"id": "y"}, {"id": "z"}]}, {"n": 1}, {"n": 2}]
    vertices = [vertex(f"v{n}", **chance.choice(traps)) for n in range(12_000)]
    root = write(vertices=vertices, edges=[edge(f"e{n}", f"v{n}", "v0") for n in range(9000)])
    nodes = {one["id"]: one["props"] for one in skein.dump(root) if one["kind"] == "node"}
    assert nodes == {one["id"]: one["properties"] for one in vertices} and skein.json("info", root)["edges"] == 9000

    text = (root / "graph.json").read_text()
    (root / "graph.json").write_text(text.replace('"id": "v77",', '"id": v77",')[:-300])
    assert "graph.json: At byte" in skein.run("info", root, status=1).stderr
    skein.run("doctor", root, "--salvage", tmp_path / "saved", status=3)
    saved = skein.json("info", tmp_path / "saved")
    assert saved["nodes"] == 11_999 and saved["edges"] > 8990


def test_spellings_and_unknown_fields_outlast_edits_and_checkpoints(skein, write, tmp_path):
    ada = {"id": "a", "type": "Person", "labels": ["Known", "Person"], "properties": {}, "created": {"at": 1}}
    untyped = {"id": "b", "type": "", "labels": ["Tag"], "properties": {}}
    tie = {"id": "e", "from": "a", "to": "b", "type": "", "properties": {}, "directed": False, "weight": 0.5, "by": "x"}
    root = write(vertices=[ada, untyped, {"id": "c", "labels": None, "properties": None}], edges=[tie], note="kept")
    dumped = {one["id"]: one for one in skein.dump(root)}
    assert dumped["a"]["labels"] == ["Person", "Known"] and dumped["e"]["props"] == {"$directed": False, "$weight": 0.5}
    skein.apply(root, dumped["a"] | {"props": {"n": 1}})
    ada["properties"] = {"n": 1}
    assert list(records((root / "wal.bin").read_bytes())) == [(1, ada, True)]

    skein.run("crystal", "settings", root, "--max-wal-bytes", 100)
    skein.apply(root, node("d"))
    snapshot = json.loads((root / "graph.json").read_text())
    assert (snapshot["magic"], snapshot["lsn"], snapshot["note"]) == ("crystal-snapshot", 2, "kept")
    assert snapshot["vertices"][:2] == [ada, untyped] and snapshot["edges"] == [tie]
    assert (root / "wal.bin").read_bytes() == header()

    assert (
        "beside the properties" in skein.run("convert", root, tmp_path / "new", "--format", "mgraph", status=1).stdout
    )
    assert not (tmp_path / "new").exists()
    assert (
        "stay with the original"
        in skein.run("convert", root, tmp_path / "new", "--format", "mgraph", "--allow-loss").stderr
    )


def test_unknown_fields_too_large_to_hold_while_reading_outlast_a_checkpoint(skein, write):
    vertices = [{"id": name, "type": "", "labels": [], "properties": {}, "scan": name * (3 << 20)} for name in "abcd"]
    root = write(vertices=vertices)
    skein.run("crystal", "settings", root, "--max-wal-bytes", 1)
    (root / "graph.json").write_text(json.dumps({"vertices": vertices, "lsn": 1}))
    skein.apply(root, node("e"))
    snapshot = json.loads((root / "graph.json").read_text())
    assert snapshot["lsn"] == 2 and snapshot["vertices"][:4] == vertices


def test_a_dangling_edge_is_reported_kept_and_repaired(skein, write):
    root = write(vertices=[vertex("a")], edges=[edge("e", "a", "gone")])
    skein.run("crystal", "settings", root, "--max-wal-bytes", 1)
    skein.apply(root, node("b"))
    assert json.loads((root / "graph.json").read_text())["edges"] == [edge("e", "a", "gone")]
    assert [one["code"] for one in skein.json("doctor", root, status=3)["findings"]] == ["dangling-edges"]
    skein.run("doctor", root, "--repair")
    assert json.loads((root / "graph.json").read_text())["edges"] == []


def test_an_old_snapshot_under_a_newer_log_is_read_only(skein, write):
    root = write(header() + transaction(9, vertex("b")), vertices=[vertex("a")], lsn=2)
    assert skein.json("info", root)["complete"] is False
    assert "starts at transaction 9" in skein.run("apply", root, stdin=json.dumps(node("c")), status=1).stderr


def test_the_schema_refuses_a_whole_batch_and_not_a_replay(skein, write, tmp_path):
    root = write(header() + transaction(1, vertex("old", age="unknown")))
    rules = {"vertices": {"Person": {"age": {"type": "int", "required": True}}}, "edges": {}}
    (tmp_path / "config.json").write_text(json.dumps({"server": {"port": 1}, "schema": rules}))
    skein.run("crystal", "schema", root, "--import", tmp_path / "config.json")
    assert json.loads((root / "schema.json").read_text()) == rules
    for bad in (node("b"), node("b", age=1.5)):
        batch = "\n".join(map(json.dumps, [node("a", age=3), bad]))
        assert "“age”" in skein.run("apply", root, stdin=batch, status=1).stderr
    skein.apply(root, node("c", age=3), {"kind": "node", "id": "free", "labels": ["Place"]})
    assert ids(skein, root) == "c free old"
    assert [one["code"] for one in skein.json("doctor", root, status=3)["findings"]] == ["broken-rule"]


def test_named_graphs_are_stores_that_keep_their_history_when_renamed(skein, crystal):
    skein.run("crystal", "graphs", crystal, "--create", "plot")
    skein.apply(crystal / "graphs/plot", node("a"), by="Ana")
    for name in ("../out", "Plot"):
        skein.run("crystal", "graphs", crystal, "--create", name, status=1)
    skein.run("crystal", "graphs", crystal, "--rename", "plot", "--to", "story")
    assert [one["by"] for one in skein.json("history", crystal / "graphs/story")] == ["Ana"]
    assert ids(skein, crystal) == ""
    assert [one["name"] for one in skein.json("crystal", "graphs", crystal, "--delete", "story")] == ["default"]
    assert [ids(skein, path) for path in (crystal / "deleted-graphs").iterdir()] == ["a"]


def test_a_follower_resumes_and_takes_a_snapshot_only_when_it_must(skein, device, crystal, tmp_path):
    far, copy = device("far"), tmp_path / "copy"

    def catch_up():
        position = far.run("crystal", "follow", copy, "--lsn").stdout.strip()
        lines = skein.run("crystal", "stream", crystal, "--once", "--after", position).stdout
        far.run("crystal", "follow", copy, stdin=lines)
        assert far.dump(copy) == skein.dump(crystal)
        return [json.loads(line)["kind"] for line in lines.splitlines()]

    skein.apply(crystal, node("a"))
    assert catch_up() == ["status", "snapshot", "vertex", "snapshot-end"]
    (copy / "schema.json").write_text(json.dumps({"vertices": {"Person": {"age": {"required": True}}}}))
    skein.apply(crystal, node("b"), {"kind": "edge", "id": "e", "type": "T", "from": "a", "to": "b"})
    skein.apply(crystal, {"kind": "node", "id": "a", "delete": True})
    assert catch_up() == ["status", "transaction", "transaction"]
    assert {number for number, _, _ in records((copy / "wal.bin").read_bytes())} == {2, 3}
    assert catch_up() == ["status"]
    assert "follows another" in far.run("apply", copy, stdin=json.dumps(node("x", age=1)), status=1).stderr

    skein.run("crystal", "settings", crystal, "--max-wal-bytes", 1)
    skein.apply(crystal, node("c"))
    cut = skein.run("crystal", "stream", crystal, "--once").stdout.removesuffix('{"kind":"snapshot-end"}\n')
    far.run("crystal", "follow", copy, stdin=cut, status=1)
    assert ids(far, copy) == "b" and "snapshot" in catch_up()
    assert "no follower" in far.run("crystal", "follow", crystal, status=1).stderr


def test_a_transaction_too_long_for_a_line_travels_in_a_snapshot(skein, write, tmp_path):
    drafts = [vertex("a", text="x" * (52 << 20))] * 5
    root = write(header() + transaction(1, vertex("b")) + transaction(2, *drafts, vertex("a")))
    lines = skein.run("crystal", "stream", root, "--once", "--after", 1).stdout
    (root / "wal.bin").unlink()
    assert "transaction" not in [json.loads(line)["kind"] for line in lines.splitlines()]
    skein.run("crystal", "follow", tmp_path / "copy", stdin=lines)
    assert ids(skein, tmp_path / "copy") == "a b"


def test_a_stream_stays_open_and_is_started_again(skein, crystal, tmp_path):
    copy, cli = tmp_path / "copy", BIN / "skein-cli"
    command = [cli, "crystal", "follow", copy, "--max-wal-bytes", "150", "--", cli, "crystal", "stream", crystal]
    follower = subprocess.Popen(command, env=skein.env)
    try:
        for name in "abc":
            skein.apply(crystal, node(name))
            deadline = time.monotonic() + 60
            while skein.run("dump", copy, status=(0, 1)).stdout != skein.run("dump", crystal).stdout:
                assert time.monotonic() < deadline and follower.poll() is None
                time.sleep(0.05)
            if name == "b":
                subprocess.check_call(["pkill", "-P", str(follower.pid)])
    finally:
        follower.kill()
        follower.wait()
