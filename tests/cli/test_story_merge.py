"""A story that is edited both in its store and in a file."""

import shutil

import pytest
from story_support import delete_passage, passage_lines, passages, put_passage, texts

HALL = "The hall is long and cold.\n\nA clock ticks by the stair.\n\n[[Loft]] [[Yard]]"
LOFT = "Dust lies on every beam up here, and the one window has been painted shut."
STORY = f""":: StoryTitle
Mill

:: StoryData
{{"ifid": "3B1C5E7A-0D24-4F68-9A1B-2C3D4E5F6001", "format": "SugarCube", "start": "Hall"}}

:: Hall [in] {{"position":"0,0","mood":"grim"}}
{HALL}

:: Loft
{LOFT}

:: Yard
Hens scatter.

:: Main [script]
one();
"""


class Trip:
    def __init__(self, skein, store, folder):
        self.skein, self.store, self.folder = skein, store, folder
        self.merge(STORY, name="mill.twee")

    def merge(self, text, *options, name="back.twee"):
        (self.folder / name).write_text(text)
        return self.skein.json("import", self.folder / name, "--into", self.store, *options)

    def export(self, *options, status=0):
        self.skein.run("export", self.store, self.folder / "out.twee", *options, status=status)
        return status or (self.folder / "out.twee").read_text()

    def put(self, passage, **props):
        put_passage(self.skein, self.store, passage, **props)

    def texts(self):
        return texts(self.skein, self.store)


@pytest.fixture
def trip(skein, store, tmp_path):
    return Trip(skein, store, tmp_path)


def test_both_sides_work_survives_in_one_step(trip, skein, store):
    hall = passage_lines(skein, store)["Hall"]["id"]
    trip.put("Hall", text=HALL.replace("cold", "warm"), tags=["in", "ours"], ending=True)
    trip.put("Cellar", text="Made here.")
    cast = {"kind": "node", "id": "ada", "labels": ["Character"], "props": {"name": "Ada"}}
    skein.apply(store, cast, {"kind": "edge", "id": "scene", "type": "APPEARS_IN", "from": "ada", "to": hall})
    steps = len(skein.json("history", store))
    revised = STORY.replace("ticks", "chimes").replace("[in]", "[theirs]").replace("one();", "two();")
    revised = revised.replace(":: Yard\nHens scatter.", ":: Pond\nDucks.")
    result = trip.merge(revised)
    assert [result[key] for key in ("nodes_added", "nodes_changed", "nodes_removed", "clashes")] == [1, 1, 1, []]
    assert len(skein.json("history", store)) == steps + 1
    merged = passages(skein, store)
    assert set(merged) == {"Hall", "Loft", "Pond", "Cellar"}
    assert merged["Hall"]["text"] == HALL.replace("cold", "warm").replace("ticks", "chimes")
    assert (merged["Hall"]["tags"], merged["Hall"]["ending"]) == (["ours", "theirs"], True)
    assert {"ada", "scene"} <= {line["id"] for line in skein.dump(store)}
    assert ":: Main [script]\ntwo();" in trip.export()

    # The file goes on without the merge, so its own last state is the next base.
    assert trip.merge(revised.replace("chimes", "strikes"))["clashes"] == []
    assert trip.texts()["Hall"] == HALL.replace("cold", "warm").replace("ticks", "strikes")


def test_a_file_is_merged_against_the_export_that_it_came_from(trip):
    trip.put("Yard", text="Geese.")
    trip.put("Cellar", text="Made here.")
    trip.put("Well", text="Also made here.")
    monday = trip.export()
    trip.put("Loft", text="Swept.")
    trip.export()
    result = trip.merge(monday.replace("Geese.", "Swans.").replace(":: Cellar\nMade here.", ""))
    assert result["clashes"] == []
    assert trip.texts() == {"Hall": HALL, "Loft": "Swept.", "Yard": "Swans.", "Well": "Also made here."}


def test_an_export_that_the_file_never_saw_does_not_undo_edits(trip):
    trip.put("Hall", text=HALL.replace("cold", "warm"))
    trip.export()
    trip.merge(STORY.replace("ticks", "chimes"), name="out.twee")
    assert trip.texts()["Hall"] == HALL.replace("cold", "warm").replace("ticks", "chimes")


def test_two_writers_files_from_one_revision_both_count(trip):
    trip.merge(STORY.replace("cold", "warm"))
    trip.merge(STORY.replace("ticks", "chimes"))
    assert trip.texts()["Hall"] == HALL.replace("cold", "warm").replace("ticks", "chimes")
    assert trip.merge(STORY)["nodes_changed"] == 0
    trip.merge(STORY, "--replace")
    assert trip.texts()["Hall"] == HALL


def test_a_file_that_another_device_exported_merges_cleanly(trip, device, tmp_path):
    trip.put("Yard", text="Hens scatter before a thin red fox that has come over the wall.")
    trip.put("Cellar", text="Barrels stand in a row along the damp wall.")
    exported = trip.export().replace("thin", "lean").replace("damp", "wet")
    trip.put("Cellar", text="Barrels stand in a row along the damp wall.\nOne leaks.")
    (tmp_path / "back.twee").write_text(exported)
    ben, copy = device("ben"), shutil.copytree(trip.store, tmp_path / "copy")
    assert ben.json("import", tmp_path / "back.twee", "--into", copy)["clashes"] == []
    assert texts(ben, copy)["Cellar"] == "Barrels stand in a row along the wet wall.\nOne leaks."
    assert "lean" in texts(ben, copy)["Yard"]


@pytest.mark.parametrize("text", [LOFT, LOFT.replace("Dust", "Soot")])
def test_a_renamed_passage_keeps_its_identity_and_gains_the_new_links(trip, skein, store, text):
    loft = passage_lines(skein, store)["Loft"]["id"]
    trip.put("Yard", text='The Loft is above. <<goto "Loft">>')
    result = trip.merge(STORY.replace("Loft", "Attic").replace(LOFT, text))
    assert (result["renamed"], result["nodes_added"], result["nodes_removed"]) == (1, 0, 0)
    assert passage_lines(skein, store)["Attic"]["id"] == loft
    assert trip.texts()["Yard"] == 'The Loft is above. <<goto "Attic">>'
    assert sum(line.get("to") == loft for line in skein.dump(store)) == 2


def test_the_files_new_links_follow_a_renaming_in_the_store(trip):
    trip.put("Loft", name="Attic")
    trip.put("Hall", text=HALL.replace("Loft", "Attic"))
    assert (
        trip.merge(STORY.replace("[[Yard]]", "[[Yard]] Choose.").replace("Hens", "[[Up|Loft]] Hens"))["clashes"] == []
    )
    assert trip.texts() == {
        "Hall": HALL.replace("Loft", "Attic") + " Choose.",
        "Attic": LOFT,
        "Yard": "[[Up|Attic]] Hens scatter.",
    }


@pytest.mark.parametrize(("choice", "word"), [("store", "warm"), ("file", "dark"), ("both", None)])
def test_a_clash_loses_neither_side_unless_told_to(trip, choice, word):
    trip.put("Hall", text=HALL.replace("cold", "warm"))
    revised = STORY.replace("cold", "dark").replace("ticks", "chimes")
    assert [clash["passage"] for clash in trip.merge(revised, "--on-clash", choice)["clashes"]] == ["Hall"]
    rest = HALL.replace("ticks", "chimes")
    if word:
        assert trip.texts()["Hall"] == rest.replace("cold", word)
        return
    both = "▼▼▼ In Skein\nThe hall is long and warm.\n▼▼▼ In the imported file\nThe hall is long and dark.\n▲▲▲"
    assert trip.texts()["Hall"] == rest.replace("The hall is long and cold.", both)
    trip.export(status=1)
    assert not (trip.folder / "out.twee").exists()
    assert both in trip.export("--allow-conflicts")
    trip.put("Hall", text="Settled.")
    assert trip.merge(revised)["nodes_changed"] == 0
    assert "Settled." in trip.export()


def test_an_edit_outlives_a_deletion_on_the_other_side(trip, skein, store):
    trip.put("Yard", text="Geese.")
    delete_passage(skein, store, "Loft")
    assert trip.merge(STORY.replace("cold", "warm"))["nodes_added"] == 0
    revised = STORY.replace("cold", "warm").replace("Dust", "Soot").replace(":: Yard\nHens scatter.", "")
    assert sorted(clash["passage"] for clash in trip.merge(revised)["clashes"]) == ["Loft", "Yard"]
    assert (trip.texts()["Yard"], trip.texts()["Loft"]) == ("Geese.", LOFT.replace("Dust", "Soot"))


def test_what_twine_drops_or_makes_up_changes_nothing(trip, skein, store):
    trip.put("Loft", text=f"\n{LOFT}\n")
    through_twine = trip.export().replace(',"mood":"grim"', ',"size":"100,100"').replace("Main [", "StoryScript [")
    trip.merge(through_twine.replace(f"\n\n{LOFT}", f"\n{LOFT}").replace("Hens", "Geese"))
    assert passages(skein, store)["Hall"]["twine:mood"] == "grim"
    assert trip.texts() == {"Hall": HALL, "Loft": f"\n{LOFT}\n", "Yard": "Geese scatter."}
    assert ":: Main [script]" in trip.export()


def test_a_dry_run_writes_nothing(trip):
    assert trip.merge(STORY + "\n:: Pond\n[[Hall]]", "--dry-run")["edges_added"] == 1
    assert "Pond" not in trip.texts()


def test_one_file_of_a_yarn_project_stands_only_for_itself(skein, store, tmp_path):
    def node(title, text, when=""):
        return f"title: {title}\n" + f"when: {when}\n" * bool(when) + f"---\n{text}\n===\n"

    (game := tmp_path / "game").mkdir()
    (game / "a.yarn").write_text(node("Start", "<<detour Bark>>") + node("Bark", "One.", "once"))
    (game / "b.yarn").write_text(node("Bark", "Two.", "always") + node("Bark", "Three.", "$x") + node("End", "Bye."))
    skein.run("import", game, "--into", store)

    def nodes():
        found = (line for line in skein.dump(store) if line["kind"] == "node")
        return {line["props"]["text"]: (line["id"], line["props"]["file"]) for line in found}

    before = nodes()
    (tmp_path / "b (1).yarn").write_text(node("Bark", "Three!", "$x") + node("End", "Bye."))
    skein.run("import", tmp_path / "b (1).yarn", "--into", store)
    del before["Two."]
    before["Three!"] = before.pop("Three.")
    assert nodes() == before
    (game / "a.yarn").write_text(node("Start", "<<detour Bark>>") + node("Bark", "One.", "once") + node("End", "Bye."))
    (game / "b.yarn").write_text(node("Bark", "Three!", "$x"))
    skein.run("import", game, "--into", store)
    assert nodes() == before | {"Bye.": (before["Bye."][0], "a.yarn")}


def test_two_writers_who_changed_the_same_word_clash(trip):
    trip.merge(STORY.replace("cold", "warm"), name="ana.twee")
    result = trip.merge(STORY.replace("cold", "dark"), name="ben.twee")
    assert [clash["passage"] for clash in result["clashes"]] == ["Hall"]
    assert "warm" in trip.texts()["Hall"] and "dark" in trip.texts()["Hall"]


def test_a_card_that_is_moved_again_follows_the_latest_import(trip):
    for place in ("100,0", "200,0"):
        trip.merge(STORY.replace("0,0", place))
    assert '"position":"200,0"' in trip.export()


def test_a_clean_copy_of_a_story_is_still_one(trip, skein, store, tmp_path):
    copy = tmp_path / "copy"
    skein.run("share", store, copy)
    assert texts(skein, copy) == trip.texts()
    put_passage(skein, copy, "Loft", text="[[Yard]]")
    assert sum(line["kind"] == "edge" for line in skein.dump(copy)) == 3
    skein.run("export", copy, tmp_path / "copy.twee")
    written = (tmp_path / "copy.twee").read_text()
    assert all(part in written for part in ("Mill", '"start": "Hall"', "SugarCube", "one();"))
