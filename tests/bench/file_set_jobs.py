"""Crystal and mGraphDB. Neither program can be installed, so the peers' figures are the published ones."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import crystal_format
import graphs
import mgraph_format
from crystal_format import Entity
from harness import CLI, best, fresh, made, report, report_window, run
from mgraph_format import NONE, Node


def vertex(n: int) -> Entity:
    properties = {"name": f"Person {n}", "age": n % 80, "city": f"City {n % 500}", "active": n % 2 == 0}
    return {"id": f"v{n}", "type": "Person", "labels": [], "properties": properties}


def edge(n: int, start: int, end: int) -> Entity:
    ends = {"id": f"e{n}", "source": f"v{start}", "target": f"v{end}", "type": "KNOWS"}
    return ends | {"properties": {"since": 1990 + n % 35, "strength": n % 100 / 100}, "directed": True}


def write_crystal(root: Path, nodes: int) -> None:
    root.mkdir()
    spell = json.JSONEncoder(separators=(",", ":")).encode
    with (root / "graph.json").open("w") as out:
        out.write('{"magic":"crystal-snapshot","format_version":1,"vertices":[')
        out.writelines("," * (n > 0) + spell(vertex(n)) for n in range(nodes))
        out.write('],"edges":[')
        out.writelines(
            "," * (n > 0) + spell(edge(n, *ends)) for n, ends in enumerate(graphs.community_edges(nodes, 10 * nodes))
        )
        out.write("]}")
    (root / "wal.bin").write_bytes(crystal_format.header())


def write_log(root: Path) -> None:
    nodes = 40_000
    root.mkdir()
    with (root / "wal.bin").open("wb") as out:
        out.write(crystal_format.header())
        out.writelines(crystal_format.record(n + 1, vertex(n)) for n in range(nodes))
        for n, ends in enumerate(graphs.community_edges(nodes, 10**9)):
            if out.tell() >= 64 << 20:
                break
            out.write(crystal_format.record(nodes + n + 1, edge(n, *ends)))


def write_mgraph(root: Path, count: int) -> None:
    nodes = [Node(NONE, [mgraph_format.text(NONE, word)]) for word in ("Person", "name", "age", "knows")]
    nodes += [
        Node(0, [mgraph_format.text(1, f"Person number {n}"), mgraph_format.number(2, n % 80)]) for n in range(count)
    ]
    for start, end in graphs.community_edges(count, 10 * count):
        nodes[4 + start].records.append(mgraph_format.edge(3, 4 + end))
    mgraph_format.write(root, nodes)


def bench_format(title: str, write: Callable[[Path, int], None], targets: tuple[str, str]) -> None:
    large = made(f"{title}-large", lambda path: write(path, 100_000))
    report(f"Open {title}, large", f"{best(lambda: run(CLI, 'info', large))} (target {targets[0]})")
    copy, home = shutil.copytree(large, fresh("copy")), fresh("home")
    for number, job in enumerate(("a first edit, which keeps its history", "a later edit")):
        (home.parent / "edit.jsonl").write_text(json.dumps({"kind": "node", "id": f"new{number}"}))
        report(f"{title}: {job}", run(CLI, "apply", copy, home.parent / "edit.jsonl", home=home))
    report(f"Open {title} with its history", best(partial(run, CLI, "info", copy, home=home)))
    report(f"Convert {title} to a folder", run(CLI, "convert", large, fresh("converted"), "--format", "folder"))
    report_window(title, shutil.copytree(large, fresh("copy")), "tables")
    huge = made(f"{title}-huge", lambda path: write(path, 1_000_000))
    report(f"Open {title}, ten times large", f"{best(lambda: run(CLI, 'info', huge), 2)} (target {targets[1]})")


def bench_crystal(_: bool) -> None:
    log = made("Crystal-log", write_log)
    report("Replay a 64 MiB log", f"{best(lambda: run(CLI, 'info', log))} (target 0.25 s)")
    bench_format("Crystal", write_crystal, ("0.6 s, 250 MB", "2 GB"))


def bench_mgraph(_: bool) -> None:
    bench_format("mGraphDB", write_mgraph, ("0.10 s, 76 MB", "1.55 s, 770 MB"))
