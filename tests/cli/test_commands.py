import csv
import struct

import pytest

ADA = {"kind": "node", "id": "ada", "labels": ["Person", "Author"], "props": {"name": "Adá", "born": {"$date": "1815"}}}
BO = {"kind": "node", "id": "b,o", "labels": [], "props": {"one": 1.0}}
KNOWS = {"kind": "edge", "id": "e", "type": "KNOWS", "from": "ada", "to": "b,o", "props": {"$directed": False}}
VECTOR = {"kind": "vector", "id": "ada", "property": "name_embedding", "values": [0.1, -1.0]}


def test_dump_gives_back_what_was_applied(skein, store, device):
    skein.apply(store, ADA, BO, KNOWS, VECTOR)
    dumped = device("other").dump(store)
    assert sorted(dumped, key=str) == sorted([ADA, BO, KNOWS, VECTOR], key=str)
    assert skein.json("dump", store) == dumped
    assert skein.apply(store, *dumped)["records"] == 0


def test_deleting_a_node_takes_its_edges_and_vectors(skein, store):
    skein.apply(store, ADA, BO, KNOWS, VECTOR)
    skein.apply(store, {"kind": "node", "id": "ada", "delete": True})
    skein.apply(store, ADA)
    assert sorted(skein.dump(store), key=str) == [ADA, BO]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "not a valid JSON"),
        ('{"kind":"node"}', "“id”"),
        ('{"kind":"node","id":"x","name":"x"}', "“name” is not known"),
        ('{"kind":"edge","id":"e","type":"T","from":"a","to":"nobody"}', "does not exist"),
        ('{"kind":"node","id":"x","props":{"a":' + "[" * 500 + "]" * 500 + "}}", "nested"),
    ],
    ids=range(5),
)
def test_a_bad_line_is_named_and_nothing_is_written(skein, store, line, cause):
    message = skein.run("apply", store, stdin='{"kind":"node","id":"a"}\n\n' + line, status=1).stderr
    assert "standard input, line 3" in message and cause in message
    assert skein.dump(store) == []


def test_new_never_overwrites_and_wrong_usage_is_2(skein, store):
    skein.apply(store, ADA)
    assert "already there" in skein.run("new", store, status=1).stderr
    skein.run("info", status=2)
    info = skein.json("info", store / "graph.json")
    assert (info["format"], info["nodes"], info["edges"], info["complete"]) == ("folder", 1, 0, True)


def test_an_incomplete_store_works_with_a_warning(skein, store):
    (store / "nodes/00.jsonl").write_text('{"id":')
    assert "incomplete" in skein.run("dump", store).stderr
    assert skein.json("info", store)["complete"] is False


def test_search_layout_and_export(skein, store, tmp_path):
    skein.apply(store, ADA, BO, KNOWS)
    assert skein.json("search", store, "ADA") == [{"kind": "node", "id": "ada", "name": "Adá"}]
    rows = list(csv.DictReader(skein.run("layout", store).stdout.splitlines()))
    assert {row["id"] for row in rows} == {"ada", "b,o"}
    assert len({(float(row["x"]), float(row["y"])) for row in rows}) == 2
    skein.run(store, "--export", tmp_path / "graph.png", "--size", "640x400", program="skein")
    assert struct.unpack(">II", (tmp_path / "graph.png").read_bytes()[16:24]) == (640, 400)


def test_path_lists_every_shortest_one_by_id_or_name(skein, store):
    names = {"a": "Zoë", "b": "Twin", "c": "Twin", "d": "Dee", "e": "Alone"}
    skein.apply(
        store,
        *({"kind": "node", "id": key, "props": {"name": name}} for key, name in names.items()),
        *({"kind": "edge", "id": a + b, "type": "R", "from": a, "to": b} for a, b in ["ab", "ba", "db", "ac", "cd"]),
    )
    assert sorted(skein.json("path", store, "zoe", "d")["paths"]) == [["a", "b", "d"], ["a", "c", "d"]]
    assert skein.json("path", store, "a", "Alone")["paths"] == []
    assert "2 nodes are called" in skein.run("path", store, "a", "Twin", status=1).stderr
    assert "No node" in skein.run("path", store, "a", "Nobody", status=1).stderr
