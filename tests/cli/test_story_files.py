"""Twee, Twine HTML and Yarn on their way in and out."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, need, need_program
from story_support import passages, put_passage, texts

PAGE = """<!DOCTYPE html><html><head><script>document.write('<tw-storydata name="No">')</script></head><body>
<!-- <tw-storydata name="Nor this"> -->
<tw-storydata name="Tom &amp; Zoë" startnode="2" creator="Twine" format="Harlowe" format-version="3.3.9"
 ifid="3B1C5E7A-0D24-4F68-9A1B-2C3D4E5F6001" options="" zoom="0.6" mood="grim" hidden>
<style role="stylesheet" type="text/twine-css">a > b { color: red }</style>
<script role="script" type="text/twine-javascript">if (a < b && c) fetch("x");</script>
<tw-tag name="act1" color="green"></tw-tag>
<tw-passagedata pid="1" name="Cellar [dark]" tags="act1 wet" position="10.5,20" size="200,100" lit="no"
>It&#39;s &lt;b&gt;cold&lt;/b&gt; &#x1F56F;
:: not a header</tw-passagedata>
<tw-passagedata pid='2' name=Hall position="200,20" size="100,100">[[Down-&gt;Yard]]</tw-passagedata>
<tw-passagedata pid="3" name="Yard" position="400,20" size="100,100"></tw-passagedata>
</tw-storydata></body></html>"""
YARN = (
    "# whole-file-tag\n// About this file\n\ntitle:  Start // first\ntags: a  b\ncolorID: 3\n// why\nposition: -4,7\n"
    "---\nAda: Hello. #line:01\n<<jump Shop>>\n===\n\n\n// The shop\ntitle: Shop\ntags:\n--- \n\n===\n// The end"
)


@pytest.fixture
def extwee():
    folder = need(ROOT / "build/reference/extwee/node_modules/extwee", "Extwee")
    command = [need_program("node"), Path(__file__).with_name("extwee_driver.mjs"), folder]
    return lambda file: json.loads(subprocess.run([*command, file], capture_output=True, check=True).stdout)


def counts(result):
    return result["nodes_added"], result["edges_added"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("14-escapes.twee", (4, 2)), ("15-harlowe-macros.twee", (6, 4)), ("16-sugarcube-rename.twee", (4, 5))],
)
def test_the_twee_cases_come_in_and_go_back_byte_for_byte(skein, shared, tmp_path, name, expected):
    source, store = shared / "inputs" / name, tmp_path / "story"
    assert counts(skein.json("import", source, "--into", store)) == expected
    skein.run("export", store, tmp_path / "out.twee")
    assert (tmp_path / "out.twee").read_bytes() == source.read_bytes()
    assert "[Teahouse" not in passages(skein, store)
    assert not any("position" in one for one in passages(skein, store).values()) or name.startswith("14")


def test_escapes_and_cut_off_metadata(skein, shared, store):
    result = skein.json("import", shared / "inputs/14-escapes.twee", "--into", store)
    found = passages(skein, store)
    assert set(found) == {"Gate", " Tower", "Vault {east}", "Notes [draft] a\\b"}
    assert found[" Tower"]["text"] == "A sign reads:\n:: no entry"
    assert (found["Gate"]["tags"], found["Gate"]["position"]) == (["act1", "outdoor"], "100,100")
    assert len(result["warnings"]) == 1 and "line 18" in result["warnings"][0]


@pytest.mark.parametrize("together", [True, False])
def test_the_yarn_case_in_two_files(skein, shared, store, tmp_path, together):
    files = [shared / "inputs" / name for name in ("18-main.yarn", "18-gossip.yarn")]
    for some in [files] if together else [files[:1], files[1:]]:
        skein.run("import", *some, "--into", store)
    info = skein.json("info", store)
    assert (info["nodes"], info["edges"], len(passages(skein, store))) == (5, 2, 4)
    skein.run("export", store, tmp_path / "out", "--format", "yarn-project")
    assert [(tmp_path / "out" / file.name).read_bytes() for file in files] == [file.read_bytes() for file in files]
    skein.run("export", store, tmp_path / "all.yarn")
    assert "#line:shop01" in (tmp_path / "all.yarn").read_text()
    assert skein.run("import", tmp_path / "all.yarn", "--into", store).stdout == "Nothing new.\n"


@pytest.mark.parametrize("store_format", ["folder", "fgraph", "crystal", "mgraph"])
def test_the_storylets_keep_their_groups_in_every_store_format(skein, shared, tmp_path, store_format):
    source, store = shared / "data/yarn3-storylets", tmp_path / "story"
    skein.run("new", store, "--format", store_format)
    assert counts(skein.json("import", source, "--into", store)) == (49, 10)
    names = [line["props"]["name"] for line in skein.dump(store) if line["kind"] == "node"]
    assert (len(set(names)), names.count("Primary"), names.count("Secondary")) == (8, 20, 18)
    skein.run("export", store, f"{tmp_path}/out/")
    assert {f.name: f.read_bytes() for f in (tmp_path / "out").iterdir()} == {
        f.name: f.read_bytes() for f in source.glob("*.yarn")
    }
    assert skein.run("import", source, "--into", store).stdout == "Nothing new.\n"


def test_the_storylets_can_come_one_file_at_a_time(skein, shared, store):
    for file in sorted((shared / "data/yarn3-storylets").glob("*.yarn")):
        result = skein.json("import", file, "--into", store)
        assert (result["nodes_changed"], result["nodes_removed"]) == (0, 0)
    assert skein.json("info", store)["nodes"] == 49


def test_july_and_august_of_ha_fogo(skein, shared, store, tmp_path, extwee):
    july, august = sorted((shared / "data/twine-html-ha-fogo").glob("*.html"))
    assert counts(skein.json("import", july, "--into", store)) == (45, 100)
    result = skein.json("import", august, "--into", store)
    assert (result["nodes_added"], result["nodes_removed"], result["clashes"]) == (2, 1, [])
    assert [skein.json("info", store)[key] for key in ("nodes", "edges")] == [46, 103]
    first, second = (step["revision"] for step in skein.json("history", store))
    diff = skein.json("diff", store, first, second)["story"]
    names = {key: sorted(item["passage"] for item in items) for key, items in diff.items()}
    assert (names["added"], names["removed"], len(names["changed"])) == (["final", "finalI"], ["30"], 39)
    assert names["cut_off"] == ["16", "18", "19", "32", "fim4"]
    assert {link["to"] for item in diff["cut_off"] for link in item["links"]} == {"16"}

    skein.run("export", store, tmp_path / "out.twee")
    ours, theirs = extwee(tmp_path / "out.twee"), extwee(august)
    for story in (ours, theirs):
        story["ifid"] = story["ifid"].upper()
        story["passages"] = {
            one["name"]: (one["text"].strip(), one["tags"], one["metadata"]["position"]) for one in story["passages"]
        }
    assert ours == theirs and len(ours["passages"]) == 46


def test_everything_in_a_published_page_reaches_the_twee(skein, store, tmp_path, extwee):
    (tmp_path / "game.html").write_text(PAGE)
    assert counts(skein.json("import", tmp_path / "game.html", "--into", store)) == (3, 1)
    assert texts(skein, store)["Cellar [dark]"] == "It's <b>cold</b> 🕯\n:: not a header"
    skein.run("export", store, tmp_path / "out.twee")
    read = extwee(tmp_path / "out.twee")
    assert (read["title"], read["start"], read["version"]) == ("Tom & Zoë", "Hall", "3.3.9")
    assert (read["ifid"], read["colours"]) == ("3B1C5E7A-0D24-4F68-9A1B-2C3D4E5F6001", {"act1": "green"})
    assert (read["script"], read["style"]) == ('if (a < b && c) fetch("x");', "a > b { color: red }")
    assert [one["name"] for one in read["passages"]] == ["Cellar [dark]", "Hall", "Yard"]
    assert read["passages"][0]["tags"] == ["act1", "wet"]
    assert read["passages"][0]["metadata"] == {"position": "10.5,20", "size": "200,100", "lit": "no"}
    assert '"mood": "grim"' in (tmp_path / "out.twee").read_text()
    for again in ("out.twee", "game.html"):
        assert skein.run("import", tmp_path / again, "--into", store).stdout == "Nothing new.\n"


def test_an_archive_asks_which_story_and_a_store_holds_one(skein, tmp_path):
    other = PAGE.replace("Tom &amp; Zoë", "Other").replace("6001", "6002").replace("Yard", "Lawn")
    archive, store = tmp_path / "archive.html", tmp_path / "story"
    archive.write_text(PAGE + other)
    assert "2 “Other”" in skein.run("import", archive, "--into", store, status=1).stderr
    assert not store.exists()
    skein.run("import", archive, "--into", store, "--story", "Other")
    assert skein.run("import", archive, "--into", store).stdout == "Nothing new.\n"
    assert "IFID" in skein.run("import", archive, "--into", store, "--story", "1", status=1).stderr
    assert "Lawn" in passages(skein, store)
    skein.run("import", archive, "--into", store, "--story", "1", "--update")
    assert "Yard" in passages(skein, store)


def test_an_edit_changes_only_its_own_lines(skein, store, tmp_path):
    source = b"\xef\xbb\xbf" + YARN.replace("\n", "\r\n").encode()
    (tmp_path / "a.yarn").write_bytes(source)
    skein.run("import", tmp_path / "a.yarn", "--into", store)
    put_passage(skein, store, "Start", position="1,2", text="Ada: Hi. #line:01\n<<jump Shop>>")
    skein.run("export", store, tmp_path / "out.yarn")
    assert (tmp_path / "out.yarn").read_bytes() == source.replace(b"-4,7", b"1,2").replace(b"Hello", b"Hi")


def test_a_yarn_project_names_its_files_and_goes_back_whole(skein, store, tmp_path):
    game = tmp_path / "game"
    project = '{"projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], "excludeFiles": ["old/*"], "x": 1}'
    files = {"Game.yarnproject": project, "a.yarn": YARN, "more/b.yarn": "title: B\n---\n<<jump C>>\n===\n"}
    for name, text in (files | {"old/c.yarn": "title: Old\n---\n===\n"}).items():
        (game / name).parent.mkdir(exist_ok=True)
        (game / name).write_text(text)
    assert skein.json("import", game / "Game.yarnproject", "--into", store)["nodes_added"] == 3
    put_passage(skein, store, "C", text="New.")
    put_passage(skein, store, "D", text="Kept inside.", file="../../d")
    (tmp_path / "out").mkdir()
    skein.run("export", store, tmp_path / "out/Game.yarnproject")
    files |= {"d.yarn": "title: D\n---\nKept inside.\n===\n\n"}
    files["more/b.yarn"] += "title: C\n---\nNew.\n===\n\n"
    out = tmp_path / "out"
    assert {str(f.relative_to(out)): f.read_text() for f in out.rglob("*") if f.is_file()} == files


def test_twee_in_any_spelling_comes_back_the_same(skein, tmp_path):
    chance = random.Random(1)
    lines = ["", " ", "text ", "\tmore", "\\:: escaped", "\\:\\: both", "\\\\:: twice", "a::b", "[[P1]]", "é\\"]
    headers = [":: P{}", "::P{}  ", ":: P{} [a  b ]", ':: P{}[x]{{ "size":"1,2", "n":[1,{{}}] }}', ":: P{} [open"]
    headers += [':: P{} {{"position":"1,2"}}', ":: \\q{} {{", ":: S{} [script]"]
    for round_number, ends in enumerate([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]] * 2):
        chosen = ["A note"] * (round_number % 2)
        for number in range(40):
            chosen += [chance.choice(headers).format(number), *chance.choices(lines, k=chance.randint(0, 4))]
        source = "".join(line + chance.choice(ends) for line in chosen).encode() + b":: Last\nx"
        (tmp_path / "in.twee").write_bytes(source)
        skein.run("import", tmp_path / "in.twee", "--into", tmp_path / f"story{round_number}")
        skein.run("export", tmp_path / f"story{round_number}", tmp_path / "out.twee")
        assert (tmp_path / "out.twee").read_bytes() == source


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.twee", b"", "no passage"),
        ("a.twee", b":: A\ntext\n:: [tag]\n", "line 3: A passage needs a name"),
        ("a.twee", b":: A\ncaf\xe9\n", "line 2: This is not UTF-8"),
        ("a.yarn", b"title: A\n---\nx\ntitle: B\n---\n===\n", "line 1: The node “A” has no “===”"),
        ("a.yarn", b"title: A\nHello\n---\n===\n", "line 2: “Hello” is neither a header"),
        ("a.yarn", b"tags: x\n---\n===\n", "“title:”"),
        pytest.param("a.yarn", b"title: A\n" + b"k: v\n" * 20_000 + b"---\n===\n", "limit of 16,384", id="fields"),
        ("a.yarnproject", b"{", "whole JSON object"),
        ("a.html", PAGE[:-150].encode(), "cut short"),
        ("a.html", b"<p>a < b</p>", "no Twine 2 story"),
        ("a.html", b'<div id="storeArea"><div tiddler="Start">', "Twine 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(skein, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    error = skein.run("import", tmp_path / name, "--into", tmp_path / "story", status=1).stderr
    assert name in error and message in error
    assert not (tmp_path / "story").exists()


def test_an_export_holds_passages_only_and_leaves_the_store_alone(skein, store, tmp_path, extwee):
    assert "no story" in skein.run("export", store, tmp_path / "out.twee", status=1).stderr
    (tmp_path / "a.twee").write_text(':: Start {"secret":"x"}\nHello.\n')
    skein.run("import", tmp_path / "a.twee", "--into", store)
    skein.apply(store, {"kind": "node", "id": "ada", "labels": ["Character"], "props": {"name": "Ada"}})
    put_passage(skein, store, "New {one}", text=":: no header", tags=["two words"], ending=True)
    skein.run("private", store, "--add", "twine:secret")
    before = {file: file.read_bytes() for file in store.rglob("*") if file.is_file()}
    assert "hyphens" in skein.run("export", store, tmp_path / "out.twee").stderr
    assert (tmp_path / "out.twee").read_text() == ":: Start\nHello.\n:: New \\{one\\} [two-words]\n\\:: no header\n\n"
    assert [one["name"] for one in extwee(tmp_path / "out.twee")["passages"]] == ["Start", "New {one}"]
    assert before == {file: file.read_bytes() for file in store.rglob("*") if file.is_file()}
