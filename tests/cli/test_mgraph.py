import json
import shutil
import struct
import uuid

import mgraph_format as raw
import pytest
from mgraph_format import NONE, Node

SHIP = {
    "name": "Ten bytes!",
    "nothing": None,
    "active": True,
    "tonnage": -9007199254740993,
    "big": 2**127 - 1,
    "draught": 7.25,
    "precise": {"$float128": "3.14159265358979323846264338327950288"},
    "launched": {"$date": "1960-01-01"},
    "departs": {"$time": "12:34:56.000000007"},
    "seen": {"$instant": "2026-01-01T00:00:00Z"},
    "voyage": {"$duration": "93784"},
    "uuid": {"$uuid": "550e8400-e29b-41d4-a716-446655440000"},
    "hash": {"$hash": "d41d8cd98f00b204e9800998ecf8427e"},
    "position": {"$geo": "55.6761,12.5683"},
    "page": {"$url": "https://example.org/ships/1"},
}


@pytest.fixture
def sample(shared, tmp_path):
    def copy(name):
        root = shutil.copytree(shared / "stores" / name, tmp_path / name, copy_function=shutil.copyfile)
        root.chmod(0o755)
        return root

    return copy


def nodes_of(device, root):
    return {one["id"]: one for one in device.dump(root) if one["kind"] == "node"}


def words(*names):
    return [Node(NONE, [raw.text(NONE, name)]) for name in names]


def test_all_seventeen_types_are_read_and_written_as_the_library_does(skein, device, sample):
    root = sample("mgraph-values")
    nodes, theirs = nodes_of(skein, root), raw.read(root)
    assert {key: (one["labels"], one["props"]) for key, one in nodes.items()} == {
        "6": (["Ship"], SHIP),
        "7": (["ShippingCompany"], {"name": {"$several": ["Østersø Rederi 海運 A/S", "second name"]}, "#4": 7}),
        "8": ([], {"(none)": 30}),
    }
    edges = sorted((one["from"], one["type"], one["to"]) for one in skein.dump(root) if one["kind"] == "edge")
    assert edges == [("6", "#4", "6"), ("7", "owns", "6"), ("7", "owns", "6"), ("8", "(none)", "7")]

    skein.apply(root, *(nodes[key] | {"id": f"copy of {key}"} for key in "678"))
    ours = raw.read(root)
    assert ours[: len(theirs)] == theirs
    for original, copy in zip(theirs[6:9], ours[len(theirs) :], strict=False):
        values = sorted(one for one in original.records if one[0] != raw.EDGE)
        assert (copy.type, sorted(copy.records[:-1])) == (original.type, values)
    assert device("other").dump(root) == skein.dump(root)


@pytest.mark.parametrize("compression", ["lz4", "zstd"])
def test_an_edit_keeps_the_compression_and_every_number(skein, device, sample, compression):
    root = sample(f"mgraph-people-{compression}")
    nodes, theirs, flags = nodes_of(skein, root), raw.read(root), (root / "strings.seg").read_bytes()[:8]
    assert [nodes[str(4 + n)]["props"] for n in range(3000)] == [
        {"name": f"Person number {n} of the harbour district register", "age": n % 80} for n in range(3000)
    ]
    assert skein.json("info", root)["edges"] == 6000
    skein.apply(root, {"kind": "node", "id": "5", "delete": True})
    for node in theirs:
        node.records = [one for one in node.records if one != raw.edge(one[1], 5)]
    theirs[5] = Node(theirs[5].type, is_dead=True)
    ours = raw.read(root)
    assert [(one.is_dead, sorted(one.records)) for one in ours] == [
        (one.is_dead, sorted(one.records)) for one in theirs
    ]
    assert (root / "strings.seg").read_bytes()[:8] == flags and len(list(root.iterdir())) == 4
    skein.apply(root, nodes["5"])
    assert not raw.read(root)[5].is_dead and device("other").dump(root) == skein.dump(root)


def test_binary_forms_and_version_1_are_read_and_written_as_text(skein, tmp_path):
    one_and_a_half = (0x3FFF8 << 108).to_bytes(16, "little")
    values = [
        (4, (-(2**100)).to_bytes(16, "little", signed=True), -(2**100)),
        (6, one_and_a_half, {"$float128": "1.5"}),
        (11, uuid.UUID(int=255).bytes, {"$uuid": str(uuid.UUID(int=255))}),
        (12, bytes(range(240, 256)), {"$hash": bytes(range(240, 256)).hex()}),
        (13, struct.pack("<dd", 55.5, -12.25), {"$geo": "55.5,-12.25"}),
    ]
    root = tmp_path / "raw"
    raw.write(root, [*words("v"), Node(NONE, [(kind, 0, data) for kind, data, _ in values])], version=1)
    expected = {"v": {"$several": [value for _, _, value in values]}}
    assert nodes_of(skein, root)["1"]["props"] == expected
    skein.apply(root, {"kind": "node", "id": "new"})
    assert [one[0] for one in raw.read(root)[1].records] == [4, 6, 11, 12, 13]
    assert nodes_of(skein, root)["1"]["props"] == expected


def test_words_keep_their_role_and_name(skein, device, tmp_path):
    root = tmp_path / "classes"
    animal = Node(NONE, [raw.text(0, "Animal"), raw.edge(1, 3)])
    raw.write(root, [*words("name", "includes"), animal, Node(2, [raw.text(0, "Rex")])])
    tie = next(one for one in skein.dump(root) if one["kind"] == "edge")
    for edit in (
        {"kind": "edge", "id": tie["id"], "delete": True},
        {"kind": "node", "id": "2", "props": {"name": "X"}},
    ):
        skein.apply(root, edit)
        nodes = nodes_of(device(edit["kind"]), root)
        assert (sorted(nodes), nodes["3"]["labels"]) == (["2", "3"], ["Animal"])


def test_another_programs_change_is_one_step_and_leaves_edge_properties_in_place(skein, tmp_path):
    root = tmp_path / "graph"
    skein.run("new", root, "--format", "mgraph", "--compression", "zstd")
    edges = [{"kind": "edge", "id": f"e{to}", "type": "T", "from": "0", "to": to, "props": {"to": to}} for to in "12"]
    skein.apply(root, *({"kind": "node", "id": name} for name in "012"), *edges, by="Ana")
    nodes = raw.read(root)
    del nodes[0].records[0]
    raw.write(root, [*nodes, Node()])
    first, second = skein.json("history", root)
    change = skein.json("diff", root, first["revision"], second["revision"])
    assert second["by"] == "Another program"
    assert [[one["id"] for one in change[key]] for key in ("added", "removed", "changed")] == [
        [str(len(nodes))],
        ["e1"],
        [],
    ]
    assert [one for one in skein.dump(root) if one["kind"] == "edge"] == edges[1:]


@pytest.mark.parametrize("name", ["nodes.seg", "props.seg", "strings.seg", "graph.idx"])
def test_damage_anywhere_is_noticed(skein, sample, name):
    root = sample("mgraph-values")
    good, whole = (root / name).read_bytes(), skein.run("dump", root).stdout
    for place in [*range(0, len(good), 23), *range(len(good) - 24, len(good), 3)]:
        (root / name).write_bytes(good[:place] + bytes([good[place] ^ 0xF0]) + good[place + 1 :])
        done = skein.run("dump", root, status=(0, 1))
        is_unused = place >= len(good) - 16
        assert name in done.stderr if done.returncode else is_unused and done.stdout == whole
    (root / name).write_bytes(good[: len(good) // 2])
    assert name in skein.json("doctor", root, status=3)["findings"][0]["path"]


def test_a_lost_index_is_never_a_graph_without_edges(skein, sample):
    root = sample("mgraph-values")
    (root / "graph.idx").unlink()
    assert "cannot be rebuilt" in skein.run("info", root, status=1).stderr


def test_files_of_two_generations_open_read_only(skein, device, sample):
    root = sample("mgraph-values")
    old = (root / "graph.idx").read_bytes()
    skein.apply(root, {"kind": "node", "id": "new", "props": {"n": 1}})
    whole, new = skein.dump(root), (root / "graph.idx").read_bytes()
    (root / "graph.idx").write_bytes(old)
    for one in (skein, device("other")):
        assert one.json("sync-status", root, status=3)["complete"] is False
        one.run("apply", root, stdin=json.dumps({"kind": "node", "id": "x"}), status=1)
    assert skein.dump(root) == whole and (root / "graph.idx").read_bytes() == old
    (root / "graph.idx").write_bytes(new)
    assert device("other").dump(root) == whole and len(device("other").json("history", root)) == 1
