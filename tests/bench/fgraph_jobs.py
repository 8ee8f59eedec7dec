"""Measures `skein-cli fgraph` beside Python fgraph, each command as a whole process."""

import json
import random
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness import CLI, ROOT, Run, best, fresh, made, report, report_window, run

Words = list[str | Path]

OURS: Words = [CLI, "fgraph"]
PEER = ROOT / "build/reference/fgraph/bin/fgraph"
DIMENSIONS = 128
JOIN = {"find": ["?name"], "where": [["?e", "person/age", 42], ["?e", "person/name", "?name"]]}


def people(count: int) -> Iterator[object]:
    chance = random.Random(1)
    for number in range(count):
        note = " ".join(f"word{chance.randrange(2000)}" for _ in range(5))
        yield {"id": f"p{number}", "person/name": f"Person {number}", "person/age": number % 100, "person/note": note}


def vector(seed: int) -> list[float]:
    chance = random.Random(seed)
    return [round(chance.uniform(-1, 1), 3) for _ in range(DIMENSIONS)]


def write_lines(path: Path, values: Iterable[object]) -> None:
    with path.open("w") as out:
        out.writelines(json.dumps(value) + "\n" for value in values)


def new_file(name: str) -> Path:
    folder = fresh(name)
    folder.mkdir()
    return folder / "facts.fgraph"


def loaded(name: str, values: Iterable[object]) -> Path:
    def load(folder: Path) -> None:
        folder.mkdir()
        write_lines(folder / "input", values)
        run(*OURS, "--db", folder / "facts.fgraph", "add", f"@{folder / 'input'}", "--batch-size", "500")

    return made(name, load) / "facts.fgraph"


def measure(title: str, target: int, store: Path | None, words: Words, with_peers: bool) -> Run:
    """Without a store, each run gets a new file."""

    def attempt(program: Words) -> Run:
        return run(*program, "--db", store or new_file("fgraph-new"), "--json", *words)

    ours = best(lambda: attempt(OURS))
    result = f"{ours.seconds:.3f} s, {ours.megabytes:.0f} MB"
    if with_peers:
        theirs = attempt([PEER])
        if theirs.seconds < 15:
            theirs = min(theirs, best(lambda: attempt([PEER]), 2), key=lambda one: one.seconds)
        if theirs.output != ours.output:
            sys.exit(f"{title}: the two implementations disagree")
        result += f"; Python {theirs}; {theirs.seconds / ours.seconds:.1f} times (target {target})"
    report(title, result)
    return ours


def bench_commands(count: int, with_peers: bool) -> None:
    store = loaded(f"fgraph-{count}", people(count))
    embedded = ({"id": f"v{number}", "doc/vector": {"vector": vector(number)}} for number in range(count))
    vectors = loaded(f"fgraph-vectors-{count}", embedded)

    def job(name: str, target: int, file: Path | None, *words: str | Path) -> Run:
        return measure(f"fgraph, {count:,}: {name}", target, file, list(words), with_peers)

    job("add", 3, None, "add", f"@{store.with_name('input')}", "--batch-size", "500")
    for writer, reader in (("tail", "apply"), ("snapshot", "restore")):
        stream = store.with_name(writer)
        stream.write_text(job(writer, 3, store, writer).output)
        job(reader, 3, None, reader, stream)
    job("doctor", 3, store, "doctor")
    job("get", 5, store, "get", "p77")
    job("q", 5, store, "q", json.dumps(JOIN))
    job("search", 5, store, "search", "--text", "word7")
    job("vector search", 5, vectors, "search", "--vector", json.dumps(vector(-1)), "--vector-attribute", "doc/vector")


def linked_people(count: int) -> Iterator[object]:
    chance = random.Random(2)
    yield {"id": "person/knows", "fgraph/type": "ref", "fgraph/many": True}
    for number in range(count):
        known = [{"ref": f"p{other}"} for other in chance.sample(range(count), 10)]
        yield {"id": f"p{number}", "person/name": f"Person {number}", "person/knows": known}


def bench_store(_: bool) -> None:
    file = loaded("fgraph-refs", linked_people(100_000))
    report("fgraph: open a million refs", best(lambda: run(CLI, "info", file)))
    report_window("fgraph, a million refs", Path(shutil.copy(file, new_file("copy"))), "history")


def bench_fgraph(with_peers: bool) -> None:
    if with_peers and not PEER.exists():
        report("Python fgraph", "skipped: it could not be installed")
    for count in (20_000, 100_000):
        bench_commands(count, with_peers and PEER.exists())
