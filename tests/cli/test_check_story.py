"""check-story on the shared stories, whose links and routes were counted without Skein."""

import pytest


@pytest.fixture
def check(skein, tmp_path, shared):
    def imported(*patterns):
        files = sorted(path for pattern in patterns for path in shared.glob(pattern))
        store = tmp_path / files[0].stem
        skein.run("import", *files, "--into", store)
        result = skein.json("check-story", store, status=(0, 3))
        assert skein.json("info", store)["edges"] == result["links"]
        return result

    return imported


def blamed(result, code, field="passage"):
    return sorted(finding[field] for finding in result["findings"] if finding["code"] == code)


def test_escaped_names_are_found(check):
    result = check("inputs/14-escapes.twee")
    assert (result["passages"], result["links"]) == (4, 2)
    assert blamed(result, "broken-link") == []
    assert blamed(result, "unreachable") == ["Notes [draft] a\\b"]


def test_harlowe_macros_are_links(check):
    result = check("inputs/15-harlowe-macros.twee")
    assert (result["passages"], result["links"]) == (6, 4)
    assert (blamed(result, "broken-link"), blamed(result, "broken-link", "target")) == (["Alley"], ["Rooftop"])
    assert blamed(result, "computed-jump") == ["Stall"]
    assert blamed(result, "unreachable") == ["Cellar"]
    assert "1 computed jump" in blamed(result, "unreachable", "advice")[0]
    assert blamed(result, "computed-jump", "line") == [2]
    assert blamed(result, "dead-end") == ["Teahouse"]
    assert blamed(result, "unset-variable", "variable") == ["$nextScene"]


def test_addresses_previous_and_special_passages_are_not_blamed(check, skein, tmp_path):
    result = check("inputs/16-sugarcube-rename.twee")
    assert (result["passages"], result["links"], result["findings"]) == (4, 5, [])
    assert skein.run("check-story", tmp_path / "16-sugarcube-rename").stdout == "Nothing is wrong.\n"


def test_a_yarn_group_is_no_duplicate(check):
    result = check("inputs/18-*.yarn")
    assert (result["passages"], result["links"]) == (5, 2)
    assert blamed(result, "broken-link", "target") == ["Epilogue"]
    assert blamed(result, "unreachable") == ["Attic"]
    assert blamed(result, "duplicate-name") == []


def test_storylets_lack_only_a_start(check):
    result = check("data/yarn3-storylets/*.yarn")
    assert (result["passages"], result["links"]) == (49, 10)
    assert [finding["code"] for finding in result["findings"]] == ["no-start"]


def test_what_august_cut_off_in_ha_fogo(check):
    july, august = (check(f"data/twine-html-ha-fogo/story-2026-{month}-*.html") for month in ("07", "08"))
    assert (july["passages"], july["links"], july["reachable"]) == (45, 100, 42)
    assert (august["passages"], august["links"], august["reachable"]) == (46, 103, 38)
    assert blamed(july, "broken-link") == blamed(august, "broken-link") == []
    assert blamed(july, "unreachable") == ["2", "Resultado 112"]
    assert blamed(august, "unreachable") == ["16", "18", "19", "2", "32", "Resultado 112", "fim4"]


def test_applied_text_gets_its_edges_and_marks_end_the_findings(skein, store, tmp_path):
    assert "no story" in skein.run("check-story", store, status=1).stderr
    (tmp_path / "tale.twee").write_text(":: Start\nHello.\n")
    skein.run("import", tmp_path / "tale.twee", "--into", store)
    assert "dead-end" in skein.run("check-story", store, status=3).stdout
    (start,) = skein.dump(store)
    start["props"]["text"] = "[[End]] (goto: $x)(set: $x to 1)"
    skein.apply(
        store, start, {"kind": "node", "id": "e", "labels": ["Passage"], "props": {"name": "End", "ending": True}}
    )
    assert [(edge["type"], edge["to"]) for edge in skein.dump(store) if edge["kind"] == "edge"] == [("leads to", "e")]
    assert [finding["severity"] for finding in skein.json("check-story", store)["findings"]] == ["note"]
