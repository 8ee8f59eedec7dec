"""Every feature on graphs of odd shapes. `SHAPES=hub,chain` and `FEATURES=info,diff` choose among them.

The shape `huge` takes long, so it runs only if it is named.
"""

import json
import os
import random
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import graphs
from graphs import community_edges, write_shape
from harness import CLI, WORK, fresh, made, report, report_window, run

TIME_OUT = int(os.environ.get("TIME_OUT", "60"))
WINDOW_PARTS = ("canvas", "tables", "history", "views")
Command = list[str | Path]


def many_properties(number: int) -> str:
    fields = (f'"field {n}":' + (f'"value {(number + n) % 997}"' if n % 2 else str(number * n)) for n in range(198))
    return ",".join([graphs.person(number), *fields])


def long_text(number: int) -> str:
    words = random.Random(number).choices([f"word{n:05}" for n in range(20_000)], k=100_000)
    return f'{graphs.person(number)},"notes":"{" ".join(words)}"'


@dataclass
class Shape:
    write: Callable[[Path], None]
    lines: int  # Of its nodes or its edges, whichever has more.
    far_node: int  # Where a path from the first node leads.


FIFTY = [(f"w{n:016x}", f"writer {n}") for n in range(1, 51)]
SHAPES = {
    "small": Shape(lambda root: graphs.write_folder(root, 1000, 5000), 5000, 999),
    "large": Shape(lambda root: graphs.write_folder(root, 100_000, 10**6), 10**6, 999),
    "huge": Shape(lambda root: graphs.write_folder(root, 10**6, 10**7), 10**7, 999),
    "hub": Shape(lambda root: write_shape(root, 100_001, ((0, n % 100_000 + 1) for n in range(10**6))), 10**6, 999),
    "chain": Shape(lambda root: write_shape(root, 200_000, ((n, n + 1) for n in range(199_999))), 200_000, 199_999),
    "components": Shape(
        lambda root: write_shape(root, 300_000, ((n, n + 1) for n in range(300_000) if n % 3 < 2)), 300_000, 2
    ),
    "properties": Shape(
        lambda root: write_shape(root, 20_000, community_edges(20_000, 40_000), properties=many_properties), 40_000, 999
    ),
    "texts": Shape(lambda root: write_shape(root, 200, community_edges(200, 1000), properties=long_text), 200, 199),
    "writers": Shape(
        lambda root: write_shape(root, 20_000, community_edges(20_000, 200_000), writers=FIFTY, lines_a_file=100),
        200_000,
        19_999,
    ),
    "versions": Shape(lambda root: write_shape(root, 200, community_edges(200, 1000), rewrites=10**6), 10**6, 199),
}


def is_chosen(variable: str, name: str) -> bool:
    return name in os.environ[variable].split(",") if variable in os.environ else name != "huge"


def store_of(name: str) -> Path:
    return made(name if name in ("large", "huge") else f"shape-{name}", SHAPES[name].write)


def stores() -> dict[str, Path]:
    return {name: store_of(name) for name in SHAPES if is_chosen("SHAPES", name)}


def features(shape: Shape, store: Path) -> Iterator[tuple[str, Callable[[], list[Command]]]]:
    """Each feature with what makes its commands, which are timed one by one."""
    with min((store / "nodes").iterdir()).open() as lines:
        first = json.loads(lines.readline())["id"]

    def only(*command: str | Path) -> Callable[[], list[Command]]:
        return lambda: [[command[0], store, *command[1:]]]

    def edit() -> list[Command]:
        change = WORK / "edit.jsonl"
        change.write_text(json.dumps({"kind": "node", "id": first, "props": {"name": "Changed"}}))
        return [["apply", shutil.copytree(store, fresh("copy")), change]]

    def convert(kind: str) -> Callable[[], list[Command]]:
        def commands() -> list[Command]:
            fresh("converted").mkdir()
            target = WORK / "converted" / f"store.{kind}"
            return [["convert", store, target, "--format", kind, "--allow-loss"], ["info", target]]

        return commands

    yield "info", only("info")
    yield "doctor", only("doctor")
    yield "history", only("history")
    yield "node-history", only("history", first)
    yield "conflicts", only("conflicts")
    yield "diff", only("diff", graphs.time_of(shape.lines // 2), "now")
    yield "edit", edit
    yield "search", only("search", "person 19")
    yield "path", only("path", first, f"Person {shape.far_node}")
    for measure in ("pagerank", "betweenness", "component", "community"):
        yield measure, only("analyse", measure)
    yield "layout", only("layout")
    yield "duplicates", only("duplicates")
    yield "export", only("export", WORK / "exported.graphml")
    for kind in ("folder", "crystal", "mgraph", "fgraph"):
        yield f"to-{kind}", convert(kind)


def cell(commands: Iterable[Command]) -> str:
    times: list[str] = []
    for command in commands:
        try:
            seconds = run("timeout", str(TIME_OUT), CLI, *command).seconds
        except SystemExit as failure:
            report("Failed", failure)
            return "failed"
        if seconds >= TIME_OUT:
            return "+".join([*times, f">{TIME_OUT}"])
        times.append(f"{seconds:.2f}")
    return "+".join(times)


def bench_shapes(_: bool) -> None:
    columns = {name: dict(features(SHAPES[name], store)) for name, store in stores().items()}
    print(f"{'Seconds':<13}" + "".join(f"{name:>11}" for name in columns))
    for feature in next(iter(columns.values())):
        if is_chosen("FEATURES", feature):
            cells = (cell(column[feature]()) for column in columns.values())
            print(f"{feature:<13}" + "".join(f"{text:>11}" for text in cells), flush=True)
    print("A conversion's second figure is for opening its result.")


def bench_window(_: bool) -> None:
    for name, store in stores().items():
        report_window(name.capitalize(), shutil.copytree(store, fresh("copy")), *WINDOW_PARTS)
