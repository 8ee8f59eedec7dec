import json
import random
import shutil

import pytest
from random_edits import EDGES, NODES, VALUES, canonical, random_edits

RELEASES = ["0.1.1", "0.1.2"]


def deliver(source, target, writer_files):
    """Mirrors the files that `source` made itself, as a sync client would."""
    for name in writer_files:
        if (source / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, target / name)
        else:
            (target / name).unlink(missing_ok=True)


def names_in(root):
    return {path.relative_to(root) for path in root.rglob("*.json*")}


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("seed", range(3))
def test_both_read_a_history_that_both_wrote(release, seed, device, library, tmp_path):
    chance = random.Random(seed)
    writers = {
        "py1": library(release, "py1"),
        "py2": library(release, "py2"),
        "sk1": device("sk1"),
        "sk2": device("sk2"),
    }
    if seed % 2:
        writers["py1"].run("new", tmp_path / "cloud")
    else:
        writers["sk1"].run("new", tmp_path / "cloud", "--format-version", 2 if release == "0.1.1" else 4)
    own = {name: set() for name in writers}
    for name in writers:
        shutil.copytree(tmp_path / "cloud", tmp_path / name)

    for turn in range(16):
        name = list(writers)[turn % 4] if turn < 4 else chance.choice(list(writers))
        folder, other = tmp_path / name, chance.choice([one for one in writers if one != name])
        deliver(tmp_path / other, folder, own[other])
        before = names_in(folder)
        if name.startswith("py"):
            writers[name].run("edit", folder, chance.randrange(10**6))
        else:
            writers[name].apply(folder, *random_edits(chance, writers[name].dump(folder)))
        own[name] |= names_in(folder) - before

    for name in writers:
        deliver(tmp_path / name, tmp_path / "cloud", own[name])
    ours = device("reader").dump(tmp_path / "cloud")
    assert len(ours) > 5
    assert canonical(ours) == canonical(library(release).run("dump", tmp_path / "cloud"))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("seed", range(4))
def test_both_break_ties_alike(release, seed, skein, library, tmp_path):
    chance = random.Random(seed)
    folder = tmp_path / "case"
    library(release).run("new", folder)
    for _ in range(150):
        kind = chance.choice(["node", "edge"])
        name = chance.choice(NODES if kind == "node" else EDGES)
        time = chance.choice(["2026-01-01T10:00:00.000000Z", "2026-01-01T11:00:00+01:00", "2026-01-01T10:00:00Z"])
        record = {"id": name, "v": 1, "updated_at": time, "updated_by": chance.choice(["a", "é"])}
        if chance.random() < 0.7 * (seed % 2):
            record |= {"writer": "w" + chance.choice("ab") * 16, "counter": chance.choice([9, 10])}
        copy = chance.choice(["", "-LAPTOP", " (conflicted copy)"])
        path = folder / f"{kind}s/{name[:2]}{copy}.jsonl"
        if chance.random() < 0.03:
            record["kind"], path = kind, folder / "meta/deleted.jsonl"
        elif kind == "node":
            record |= {"labels": chance.sample("AB", 1), "props": {"x": chance.choice(VALUES)}}
        else:
            record |= {"type": "R", "from": chance.choice(NODES), "to": chance.choice(NODES), "props": {}}
        path.parent.mkdir(exist_ok=True)
        with path.open("a") as out:
            out.write(json.dumps(record) + "\n")
    ours = skein.dump(folder)
    assert len(ours) > 5
    assert canonical(ours) == canonical(library(release).run("dump", folder))


def test_the_shared_folder_matches_its_export(skein, shared):
    rows = (shared / "stores/folder-miserables.export.jsonl").read_text().splitlines()[1:]
    expected = {(row["type"], row["record"]["id"]): row["record"].get("props") for row in map(json.loads, rows)}
    ours = skein.dump(shared / "stores/folder-miserables")
    assert {(one["kind"], one["id"]): one.get("props") for one in ours} == expected
