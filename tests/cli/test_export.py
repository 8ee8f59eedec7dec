"""Exports, read back by Skein, networkx, Graphviz, graph-ted-db and strict parsers."""

import json
import resource
import subprocess
import uuid
import zipfile
from xml.etree import ElementTree

import networkx
import pypdf
import pytest
from conftest import BIN, need_program

AWKWARD = 'R&D <north> "annex" \\N 🏮'
VALUES = {
    "text": "two\nlines\t &amp; ",
    "empty": "",
    "count": 2**62,
    "huge": 10**30,
    "share": 1.0,
    "sure": False,
    "paid": {"$decimal": "1200.50"},
    "born": {"$date": "2018-06"},
    "seen": {"$instant": "2018-06-30T12:00:00Z"},
    "alias": {"$several": ["A", "B"]},
    "nested": {"a": [1, None]},
    "mixed": "12",
    "x": 3,
    "labels": "mine",
}
DATA_FILES = ["g.xlsx", "g.csv", "g.graphml", "g.gexf", "g.canvas", "g.ijson", "g.jsonl", "g.dot"]


def node(key, *labels, **props):
    return {"kind": "node", "id": key, "labels": list(labels), "props": props}


def edge(key, kind, start, end, **props):
    return {"kind": "edge", "id": key, "type": kind, "from": start, "to": end, "props": props}


GRAPH = [
    node("ada", "Person", "Donor", name="Ada", **VALUES),
    node(AWKWARD, "Company", name=AWKWARD, mixed=12),
    node("0042", title="Only a title"),
    node(str(uuid.UUID(int=7))),
    edge("e1", "PAYS", "ada", AWKWARD, amount={"$decimal": "0.10"}, subject="rent", type="cash", **{"$weight": 2.5}),
    edge("e2", "PAYS", "ada", AWKWARD, label="again"),
    edge("loop", "LINKS_TO", "0042", "0042"),
]


def content(skein, store):
    """The elements by id, without where they were imported from."""
    elements = {one["id"] + one.get("property", ""): one for one in skein.dump(store)}
    for one in elements.values():
        for key in ("$source", "$row", "$imported"):
            one.get("props", {}).pop(key, None)
    return elements


def imported(skein, path, store):
    assert skein.json("import", path, "--into", store)["rejected"] == []
    return store


def everything_in(path):
    """The bytes of a file or a folder, unpacked, and a PDF's text."""
    if path.is_dir():
        return b"".join(one.name.encode() + everything_in(one) for one in path.iterdir())
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as archive:
            return b"".join(archive.read(name) for name in archive.namelist())
    if path.suffix == ".pdf":
        document = pypdf.PdfReader(path)
        return path.read_bytes() + (document.pages[0].extract_text() + str(document.metadata)).encode()
    return path.read_bytes()


@pytest.mark.parametrize("name", ["g.gexf", "g.graphml", "g.canvas", "g.jsonl"])
def test_every_value_survives_a_round_trip(skein, store, tmp_path, name):
    skein.apply(store, *GRAPH, edge("both", "KNOWS", "ada", "0042", **{"$directed": False}))
    assert skein.json("export", store, tmp_path / name)["warnings"] == []
    again = imported(skein, tmp_path / name, tmp_path / "again")
    assert json.dumps(content(skein, again), sort_keys=True) == json.dumps(content(skein, store), sort_keys=True)


@pytest.mark.parametrize(
    "name",
    [
        "inputs/09-timed-edges.gexf",
        "inputs/12-yed-groups.graphml",
        "inputs/19-mixed-dates.ijson",
        "inputs/20-no-sides.canvas",
        "data/les-miserables/les-miserables.gexf",
        "data/yed-nested-groups/yed_created_edges_deeper.graphml",
        "data/json-canvas/sample.canvas",
    ],
)
def test_real_files_come_back_with_their_views(skein, shared, tmp_path, name):
    first = imported(skein, shared / name, tmp_path / "first")
    out = tmp_path / (shared / name).name
    skein.run("export", first, out)
    second = imported(skein, out, tmp_path / "second")
    assert content(skein, second) == content(skein, first)

    def views(store):
        lines = [one for one in skein.dump(store, "--everything") if one["kind"] == "view"]
        fields = ("name", "members", "colour", "viz/size/value", "yed/BorderStyle/type")
        return sorted(json.dumps([one["props"].get(field) for field in fields]) for one in lines)

    if "09" not in name:  # which has no positions until it is exported
        assert views(second) == views(first)
    if out.suffix == ".canvas":
        assert json.loads(out.read_text()) == json.loads((shared / name).read_text())
    if out.suffix == ".ijson":
        entities = [{one["id"]: one for one in map(json.loads, file.open())} for file in (out, shared / name)]
        assert entities[0] == entities[1]


@pytest.mark.parametrize(("name", "read"), [("g.gexf", networkx.read_gexf), ("g.graphml", networkx.read_graphml)])
def test_networkx_reads_the_export(skein, store, tmp_path, name, read):
    skein.apply(store, *GRAPH)
    skein.run("export", store, tmp_path / name)
    graph = read(tmp_path / name)
    assert graph.is_directed() and (len(graph), graph.number_of_edges("ada", AWKWARD), graph.size()) == (4, 2, 3)
    wanted = {"name": "Ada", "label": "Ada", "count": 2**62, "sure": False, "paid": 1200.5, "text": VALUES["text"]}
    assert {key: graph.nodes["ada"][key] for key in wanted} == wanted
    assert graph.edges["ada", AWKWARD, "e1"]["weight"] == 2.5
    assert graph.edges["ada", AWKWARD, "e1"]["label"] == "PAYS"


def test_networkx_sees_imported_positions_colours_and_times(skein, shared, tmp_path):
    source = shared / "data/les-miserables/les-miserables.gexf"
    skein.run("export", imported(skein, source, tmp_path / "novel"), tmp_path / "novel.gexf")
    graph = networkx.read_gexf(tmp_path / "novel.gexf")
    assert not graph.is_directed() and (len(graph), graph.size()) == (77, 254)
    drawn = graph.nodes["11"]["viz"]
    assert (drawn["position"]["x"], drawn["position"]["y"], drawn["color"]["r"]) == (-87.93029, 6.8120565, 245)
    source = shared / "inputs/09-timed-edges.gexf"
    skein.run("export", imported(skein, source, tmp_path / "timed"), tmp_path / "timed.gexf")
    spells = networkx.read_gexf(tmp_path / "timed.gexf").edges["p", "d", "e3"]["spells"]
    assert spells == [("2010-01-01", "2011-12-31"), ("2016-01-01", "2016-12-31")]


@pytest.mark.parametrize(("name", "write"), [("g.gexf", networkx.write_gexf), ("g.graphml", networkx.write_graphml)])
def test_files_that_networkx_wrote(skein, tmp_path, name, write):
    graph = networkx.MultiDiGraph()
    graph.add_node("Zoë", age=41, tall=1.7, kind=True)
    graph.add_edges_from([("Zoë", "Bo"), ("Zoë", "Bo"), ("Bo", "Bo")], note="<&>")
    write(graph, tmp_path / name)
    elements = content(skein, imported(skein, tmp_path / name, tmp_path / "read"))
    assert elements["Zoë"]["props"].items() >= {"age": 41, "tall": 1.7, "kind": True}.items()
    assert [one["props"]["note"] for one in elements.values() if one["kind"] == "edge"] == ["<&>"] * 3


def test_graphviz_draws_text_as_text(skein, store, shared, tmp_path):
    skein.apply(store, *GRAPH, node("long", name="<b>&lt;</b>", image="absent.png", note="é" * 20_000 + "\\"))
    skein.run("import", shared / "inputs/12-yed-groups.graphml", "--into", store)
    skein.run("export", store, tmp_path / "g.dot")
    done = subprocess.run([need_program("dot"), "-Tsvg", tmp_path / "g.dot"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    picture = ElementTree.fromstring(done.stdout)
    kinds = [group.get("class") for group in picture.iterfind(".//{*}g")]
    assert [kinds.count(kind) for kind in ("node", "edge", "cluster")] == [8, 4, 1]
    assert {AWKWARD, "<b>&lt;</b>", "Act One", "waits at"} <= {text.text for text in picture.iterfind(".//{*}text")}


def test_graph_ted_db_reads_the_export_and_its_own_comes_in(skein, store, library, tmp_path):
    python = library("0.1.2")
    vector = {"kind": "vector", "id": "ada", "property": "name_embedding", "values": [0.5, -1.0]}
    skein.apply(store, *GRAPH, vector)
    skein.run("export", store, tmp_path / "ours.jsonl")
    python.run("import", tmp_path / "theirs", tmp_path / "ours.jsonl")
    assert python.run("dump", tmp_path / "theirs") == python.run("dump", store)
    python.run("export", tmp_path / "theirs", tmp_path / "theirs.jsonl")
    again = imported(skein, tmp_path / "theirs.jsonl", tmp_path / "again")
    assert content(skein, again) == content(skein, tmp_path / "theirs")


def test_any_graph_becomes_follow_the_money(skein, store, tmp_path):
    skein.apply(store, *GRAPH)
    assert len(skein.json("export", store, tmp_path / "g.ijson")["warnings"]) == 1
    entities = {one["id"]: one for one in map(json.loads, (tmp_path / "g.ijson").open())}
    assert [entities[key]["schema"] for key in ("ada", "0042", "e1")] == ["Person", "LegalEntity", "UnknownLink"]
    assert entities["e1"]["properties"].items() >= {"subject": ["ada"], "role": ["PAYS"], "amount": ["0.10"]}.items()
    again = content(skein, imported(skein, tmp_path / "g.ijson", tmp_path / "again"))
    assert again["ada"]["labels"] == ["Person", "Donor"] and again["e2"] == GRAPH[5]
    assert again["e1"]["props"]["subject"] == "rent"


@pytest.mark.parametrize("name", ["g.gexf", "g.graphml"])
def test_a_character_that_xml_forbids_is_named_once(skein, shared, tmp_path, name):
    store = imported(skein, shared / "inputs/10-awkward-text.csv", tmp_path / "awkward")
    (warning,) = skein.json("export", store, tmp_path / name)["warnings"]
    assert "“Moss�Grove”" in warning
    ElementTree.parse(tmp_path / name)
    again = skein.dump(imported(skein, tmp_path / name, tmp_path / "again"))
    names = {one["props"]["name"] for one in again if one["kind"] == "node"}
    assert len(again) == 5 and names == {"Moss�Grove", 'R&D <north> "annex"', "Lantern 🏮 Club"}


def test_a_part_leaves_the_rest_behind(skein, store, tmp_path):
    skein.apply(store, *GRAPH)
    report = skein.json("export", store, tmp_path / "g.gexf", "--node", "Ada", "--neighbours")
    assert (report["nodes"], report["edges"]) == (2, 2)
    assert b"title" not in (tmp_path / "g.gexf").read_bytes().replace(b" title=", b"")


@pytest.fixture
def secrets(skein, tmp_path):
    """A store in which everything that must stay behind has SECRET in it."""
    (tmp_path / "SECRETfile.gexf").write_text(
        '<gexf><meta><home>SECRETmeta</home></meta><graph><nodes><node id="ada" label="Ada" home="SECRET Street"/>'
        '<node id="SECRET Lane" home="SECRET Lane"/></nodes></graph></gexf>'
    )
    store = tmp_path / "case"
    skein.run("import", tmp_path / "SECRETfile.gexf", "--into", store, "--by", "SECRETauthor")
    skein.apply(store, node("gone", name="SECRETgone"), node("bo", name="SECRETold"), by="SECRETauthor")
    skein.apply(
        store,
        {"kind": "node", "id": "gone", "delete": True},
        node("bo", name="Bo"),
        edge("e", "VISITS", "ada", "SECRET Lane", home="SECRET Road", day=3),
        {"kind": "vector", "id": "ada", "property": "home_embedding", "values": [1.0]},
    )
    assert skein.json("private", store, "--add", "home") == ["home"]
    return store


def test_private_fields_are_in_no_export_unless_ticked(skein, secrets, tmp_path):
    for name in DATA_FILES:
        assert skein.json("export", secrets, tmp_path / name)["withheld"] == ["home"]
        written = everything_in(tmp_path / name)
        assert b"VISITS" in written and b"SECRET" not in written and b"home" not in written, name
        skein.run("export", secrets, tmp_path / name, "--include", "home", "--sources")
        assert b"SECRET Road" in everything_in(tmp_path / name), name
    assert b"SECRETfile" in everything_in(tmp_path / "g.gexf")
    skein.run("export", secrets, tmp_path / "past.gexf", "--at", skein.json("history", secrets)[0]["revision"])
    assert b"SECRET" not in everything_in(tmp_path / "past.gexf")


@pytest.mark.parametrize("name", ["g.svg", "g.pdf"])
def test_pictures_have_real_text_and_no_private_names(skein, secrets, tmp_path, name):
    skein.run(secrets, "--export", tmp_path / name, "--title", "Who <visits> & when", program="skein")
    written = everything_in(tmp_path / name).replace(b"\t", b" ")
    assert b"Ada" in written and b"VISITS" in written and b"Communities" in written and b"SECRET" not in written
    if name == "g.svg":
        texts = [text.text for text in ElementTree.parse(tmp_path / name).iterfind(".//{*}text")]
        assert "Who <visits> & when" in texts
    skein.run("private", secrets, "--add", "name")
    skein.run(secrets, "--export", tmp_path / name, program="skein")
    assert b"Ada" not in everything_in(tmp_path / name) and b"ada" not in everything_in(tmp_path / name).split()


@pytest.mark.parametrize("kind", ["folder", "fgraph"])
def test_a_clean_copy_holds_only_what_is_seen(skein, secrets, tmp_path, kind):
    skein.apply(secrets, node("SECRETinformant", name="Source A"))
    preview = skein.json("share", secrets, tmp_path / "copy", "--preview")
    assert preview == {"nodes": 4, "edges": 1, "fields": ["day", "name"], "withheld": ["home"]}
    assert not (tmp_path / "copy").exists()
    assert skein.json("share", secrets, tmp_path / "copy", "--format", kind) == preview
    written = everything_in(tmp_path / "copy")
    assert b"Source A" in written and b"SECRET" not in written and b"home" not in written
    assert [step["by"] for step in skein.json("history", tmp_path / "copy")] == [""]
    skein.run("share", secrets, tmp_path / "copy", status=1)
    assert everything_in(tmp_path / "copy") == written


def test_a_failed_export_leaves_the_old_file(skein, store, tmp_path):
    skein.apply(store, *GRAPH)
    (tmp_path / "out").mkdir()
    for name in DATA_FILES:
        (tmp_path / "out" / name).write_text("old")
        done = subprocess.run(
            [BIN / "skein-cli", "export", store, tmp_path / "out" / name],
            env=skein.env,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
        assert done.returncode == 1 and name in done.stderr
    assert {path.name: path.read_text() for path in (tmp_path / "out").iterdir()} == dict.fromkeys(DATA_FILES, "old")
    assert ".graphml" in skein.run("export", store, tmp_path / "g.doc", status=1).stderr
    assert "own files" in skein.run("export", store, store / "nodes/g.jsonl", status=1).stderr
