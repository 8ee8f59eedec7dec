"""The benchmark's graphs, made from a seed, and the measure of a layout."""

import bisect
import contextlib
import csv
import itertools
import json
import math
import random
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

COMMUNITY = 200
WRITERS = [("w1111111111111111", "ana"), ("w2222222222222222", "ben"), ("w3333333333333333", "cy")]
Point = tuple[float, float]


def community_edges(nodes: int, edges: int) -> Iterator[tuple[int, int]]:
    """Nine in ten stay inside a community; the others lead anywhere."""
    chance = random.Random(1)
    for _ in range(edges):
        start = chance.randrange(nodes)
        inside = chance.random() < 0.9
        yield start, start - start % COMMUNITY + chance.randrange(COMMUNITY) if inside else chance.randrange(nodes)


def write_csv(path: Path, nodes: int, edges: int) -> None:
    with path.open("w") as out:
        out.write("Source,Target,Weight\n")
        out.writelines(f"{a},{b},{(a + b) % 9 + 1}\n" for a, b in community_edges(nodes, edges))


def write_gexf(path: Path, nodes: int, edges: int) -> None:
    with path.open("w") as out:
        out.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
            '<graph defaultedgetype="directed">\n'
            '<attributes class="node"><attribute id="0" title="age" type="integer"/></attributes>\n'
            '<attributes class="edge"><attribute id="0" title="calls" type="integer"/></attributes>\n<nodes>\n'
        )
        value = '<attvalues><attvalue for="0" value="{}"/></attvalues>'
        out.writelines(f'<node id="n{n}" label="Person {n}">{value.format(n % 80)}</node>\n' for n in range(nodes))
        out.write("</nodes>\n<edges>\n")
        out.writelines(
            f'<edge id="e{n}" source="n{a}" target="n{b}" label="KNOWS">{value.format((a + b) % 9)}</edge>\n'
            for n, (a, b) in enumerate(community_edges(nodes, edges))
        )
        out.write("</edges>\n</graph>\n</gexf>\n")


def write_graphml(path: Path, nodes: int, edges: int) -> None:
    keys = [("node", "name", "string"), ("node", "age", "int"), ("edge", "label", "string"), ("edge", "calls", "int")]
    with path.open("w") as out:
        out.write('<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        out.writelines(f'<key id="{key}" for="{of}" attr.name="{key}" attr.type="{kind}"/>\n' for of, key, kind in keys)
        out.write('<graph edgedefault="directed">\n')
        out.writelines(
            f'<node id="n{n}"><data key="name">Person {n}</data><data key="age">{n % 80}</data></node>\n'
            for n in range(nodes)
        )
        out.writelines(
            f'<edge id="e{n}" source="n{a}" target="n{b}">'
            f'<data key="label">KNOWS</data><data key="calls">{(a + b) % 9}</data></edge>\n'
            for n, (a, b) in enumerate(community_edges(nodes, edges))
        )
        out.write("</graph>\n</graphml>\n")


def time_of(number: int) -> str:
    """When a folder's node or edge line with this number was written."""
    second, micro = divmod(number * 137, 1_000_000)
    return f"2026-03-01T10:{second // 60 % 60:02}:{second % 60:02}.{micro:06}Z"


def person(number: int) -> str:
    return f'"name":"Person {number}","age":{number % 80}'


def write_folder(root: Path, nodes: int, edges: int, lines_a_file: int = 10**9) -> None:
    write_shape(root, nodes, community_edges(nodes, edges), lines_a_file=lines_a_file)


def write_shape(
    root: Path,
    nodes: int,
    edges: Iterable[tuple[int, int]],
    *,
    properties: Callable[[int], str] = person,
    writers: Sequence[tuple[str, str]] = WRITERS,
    rewrites: int = 0,
    lines_a_file: int = 10**9,
) -> None:
    """A version 4 folder, spelt as the Python library spells it. The first node is written `rewrites` more times."""
    chance = random.Random(2)

    def new_id() -> str:
        return str(uuid.UUID(int=chance.getrandbits(128), version=4))

    def head(number: int, element: str) -> str:
        writer, author = writers[number % len(writers)]
        return (
            f'{{"id":"{element}","v":1,"updated_at":"{time_of(number)}","updated_by":"{author}",'
            f'"writer":"{writer}","counter":0'
        )

    def write(directory: str, lines: Iterator[str]) -> None:
        (root / directory).mkdir(parents=True)
        for sequence, first in enumerate(lines, 1):
            with contextlib.ExitStack() as stack:
                names = (root / directory / f"{writer}.{sequence:06}.jsonl" for writer, _ in writers)
                files = [stack.enter_context(name.open("w")) for name in names]
                others = itertools.islice(lines, len(writers) * lines_a_file - 1)
                for number, line in enumerate(itertools.chain([first], others)):
                    files[number % len(writers)].write(line)

    ids = [new_id() for _ in range(nodes)]
    firsts = (f'{head(n, ids[n])},"labels":["Person"],"props":{{{properties(n)}}}}}\n' for n in range(nodes))
    later = (
        f'{head(nodes + n, ids[0])},"labels":["Person"],"props":{{{properties(0)},"visits":{n}}}}}\n'
        for n in range(rewrites)
    )
    write("nodes", itertools.chain(firsts, later))
    write(
        "edges",
        (
            f'{head(n, new_id())},"type":"KNOWS","from":"{ids[a]}","to":"{ids[b]}",'
            f'"props":{{"weight":{chance.randrange(1, 100)}}}}}\n'
            for n, (a, b) in enumerate(edges)
        ),
    )
    created = "2026-03-01T10:00:00.000000Z"
    (root / "meta/writers").mkdir(parents=True)
    for writer, _ in writers:
        registration = {"writer": writer, "format_version": 4, "created_at": created}
        (root / f"meta/writers/{writer}.json").write_text(json.dumps(registration) + "\n")
    manifest = {"format": "graph-ted-db", "format_version": 4, "layout": "bundles", "id": new_id()}
    (root / "graph.json").write_text(
        json.dumps(manifest | {"name": root.name, "created_at": created, "shard_fanout": 256}) + "\n"
    )


def read_edges(path: Path) -> list[tuple[str, str]]:
    with path.open(newline="") as source:
        return [(row[0], row[1]) for row in csv.reader(source)][1:]


def separation(edges: list[tuple[str, str]], positions: dict[str, Point], samples: int = 200_000) -> float:
    """The chance that a random edge is shorter than the distance between two random nodes."""
    chance = random.Random(3)
    points = list(positions.values())
    distances = sorted(math.dist(chance.choice(points), chance.choice(points)) for _ in range(samples))
    lengths = (math.dist(positions[a], positions[b]) for a, b in chance.choices(edges, k=samples))
    return sum(samples - bisect.bisect_right(distances, length) for length in lengths) / samples**2
