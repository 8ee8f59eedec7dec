import shutil


def node(name, **props):
    return {"kind": "node", "id": name, "labels": [], "props": props}


def test_history_diff_and_dump_at(skein, store):
    skein.apply(store, node("a", n=1), node("b"), by="Ana")
    skein.apply(store, node("a", n=2), node("c"), by="Ben")
    skein.apply(store, {"kind": "node", "id": "b", "delete": True})
    first, second, third = history = skein.json("history", store)
    assert [one["by"] for one in history] == ["Ana", "Ben", ""]
    assert skein.json("history", store, "b") == [first, third]
    assert skein.json("diff", store, first["revision"], third["revision"]) == {
        "added": [{"kind": "node", "id": "c"}],
        "removed": [{"kind": "node", "id": "b"}],
        "changed": [{"kind": "node", "id": "a"}],
    }
    assert node("a", n=1) in skein.dump(store, "--at", first["revision"])
    assert len(skein.dump(store, "--at", second["time"])) == 3
    assert skein.dump(store, "--at", "2000-01-01T00:00:00+01:00") == []
    assert "“soon” is not a revision" in skein.run("dump", store, "--at", "soon", status=1).stderr


def test_the_next_write_puts_an_overwritten_edit_back(skein, store, device, tmp_path):
    skein.apply(store, node("a"))
    theirs = shutil.copytree(store, tmp_path / "theirs")
    skein.apply(store, node("a", x=1), by="Ana")
    device("other").apply(theirs, node("a", y=2), by="Ben")
    shutil.copytree(theirs, store, dirs_exist_ok=True)
    assert skein.dump(store) == [node("a", y=2)]
    assert [one["lost"]["by"] for one in device("third").json("conflicts", store)] == ["Ana"]
    assert "written again" in skein.run("apply", store).stderr
    assert skein.dump(store) == [node("a", x=1, y=2)]
    assert device("third").json("conflicts", store) == []


def test_versions_outlive_the_librarys_rewrites(skein, store, library, device):
    states = {}
    for seed in range(8):
        library("0.1.2").run("edit", store, seed)
        states[skein.json("history", store)[-1]["revision"]] = skein.dump(store)
    assert len(device("fresh").json("history", store)) < len(skein.json("history", store))
    assert {revision: skein.dump(store, "--at", revision) for revision in states} == states
    assert skein.dump(store) == device("fresh").dump(store)
    assert skein.json("info", store)["complete"]
