"""Past each limit in docs/limits.md, the refusal names the limit and comes within a cap on memory and time."""

import json
import os
import resource
import shutil
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest
from conftest import BIN, ROOT

MIB, GIB = 1 << 20, 1 << 30
MOST_MEMORY = GIB
MOST_PROCESSOR_SECONDS = 10
DEEP = "[" * 100_000 + "]" * 100_000


class Bench:
    """Each method makes something in the test's directory, and returns the command that meets it."""

    def __init__(self, skein, root):
        self.skein, self.root = skein, root

    def file(self, name, content, size=None):
        """Zeros make up `size`, and take no room on the disk."""
        path = self.root / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if size:
            os.truncate(path, size)
        return path

    def store(self, kind="folder", *options):
        self.skein.run("new", self.root / "case", "--format", kind, *options)
        return self.root / "case"

    def store_with(self, kind, *file):
        store = self.store(kind)
        self.file(f"case/{file[0]}", *file[1:])
        return ["info", store]

    def imported(self, *file):
        return ["import", self.file(*file), "--into", self.root / "new"]

    def applied(self, *file, kind="folder"):
        return ["apply", self.store(kind), self.file("lines.jsonl", *file)]

    def exported(self, name, props):
        store = self.store()
        self.skein.apply(store, {"kind": "node", "id": "a", "props": props})
        return ["export", store, self.root / name]

    def workbook(self, sheet, packing=zipfile.ZIP_DEFLATED, claimed_size=None):
        parts = ROOT / "tests/fuzz/seeds/xlsx/book"
        with zipfile.ZipFile(self.root / "book.xlsx", "w", packing, compresslevel=1) as book:
            for part in parts.rglob("*"):
                if part.is_file() and part.name != "sheet1.xml":
                    book.write(part, part.relative_to(parts))
            book.writestr("xl/sheet1.xml", sheet)
            if claimed_size:
                book.getinfo("xl/sheet1.xml").file_size = claimed_size
        return ["import", self.root / "book.xlsx", "--into", self.root / "new"]

    def packed_strings(self, blocks, claimed_size):
        """An mGraphDB store whose blocks of one string each claim that size unpacked."""
        store = self.store("mgraph", "--compression", "zstd")
        header = (store / "strings.seg").read_bytes()[:-44]
        stored = struct.pack("<I", claimed_size) + bytes(1 << 17)
        block = stored + struct.pack("<II", 0, 1)
        rows = (struct.pack("<QII", len(header) + at * len(block), len(stored), 1) for at in range(blocks))
        directory = struct.pack("<I", blocks) + b"".join(rows)
        start = len(header) + blocks * len(block)
        footer = struct.pack("<QIIQQI", start, len(directory), blocks, blocks, 0, zlib.crc32(directory)) + b"SSUF"
        self.file("case/strings.seg", header + block * blocks + directory + footer)
        return ["info", store]

    def fgraph(self, *words):
        self.skein.run("fgraph", "add", '[{"p/n":1},{"p/n":2},{"p/n":3}]', "--db", self.root / "facts.fgraph")
        return ["fgraph", *words, "--db", self.root / "facts.fgraph"]

    def facts(self, *file):
        return self.fgraph("add", f"@{self.file('facts.json', *file)}")

    def crowded_folder(self, count):
        """Links are quicker to make than files, and one file may have only so many."""
        (self.root / "story").mkdir()
        for at in range(count):
            if at % 1000 == 0:
                original = self.file(f"story/{at}", "")
            else:
                os.link(original, f"{self.root}/story/{at}")
        return ["import", self.root / "story", "--into", self.root / "new"]

    def asked(self, records, *words):
        self.skein.run(*self.facts(json.dumps(records)))
        return self.fgraph(*words)

    def tool_call(self, records, name, **arguments):
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        return [*self.asked(records, "mcp"), self.file("stdin", json.dumps(call) + "\n")]

    def search(self, *options):
        return self.fgraph("search", "--text", "a", *options)


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def crystal_snapshot(bench, vertex, size=None):
    return bench.store_with("crystal", "graph.json", '{"version":1,"vertices":[' + vertex, size)


SHARD = "nodes/00.w0123456789abcdef.jsonl"
NODE = '{"kind":"node","id":"a","props":{"p":%s}}\n'
RECORD = '{"id":"00000000-0000-4000-8000-000000000000","props":{"p":%s}}\n'
PERSON = '{"id":"a","schema":"Person"}\n'
LONG_TEXT = "x" * (65 * MIB)
JOIN = json.dumps({"find": ["?a0"], "where": [[f"?a{at}", "p/n", f"?n{at}"] for at in range(30)]})
FIELDS = json.dumps({f"f{at}": 1 for at in range(17_000)})
HEADERS = "".join(f"f{at}: 1\n" for at in range(17_000))
ATTRIBUTES = " ".join(f'f{at}="1"' for at in range(17_000))
CHAIN = [{"id": f"e{at}", "p/next": {"ref": f"e{at + 1}"}} for at in range(90)]
ENDLESS = json.dumps([sys.executable, "-c", "while True: print('1' * 1000)"])

CASES = {
    "folder line": (lambda b: b.store_with("folder", SHARD, "{", 200 * MIB), "64 MiB"),
    "apply line": (lambda b: b.applied(NODE % 1, 4 * GIB), "line 2: The line is longer than the limit of 64 MiB"),
    "csv line": (lambda b: b.imported("a.csv", "a,b\n" * 100_000, 4 * GIB), "line 100001: The line is longer"),
    "ftm line": (lambda b: b.imported("a.ijson", PERSON, 4 * GIB), "line 2: The line is longer"),
    "folder nesting": (lambda b: b.store_with("folder", SHARD, RECORD % DEEP), "200 levels"),
    "apply nesting": (lambda b: b.applied(NODE % DEEP), "200 levels"),
    "ftm nesting": (lambda b: b.imported("a.ijson", PERSON + RECORD % DEEP), "200 levels"),
    "canvas nesting": (lambda b: b.imported("a.canvas", RECORD % DEEP), "200 levels"),
    "crystal nesting": (lambda b: crystal_snapshot(b, f'{{"id":"a","properties":{{"p":{DEEP}}}}}]}}'), "200 levels"),
    "manifest nesting": (lambda b: b.store_with("folder", "graph.json", RECORD % DEEP), "graph.json"),
    "manifest": (lambda b: b.store_with("folder", "graph.json", "{", 4 * GIB), "16 MiB"),
    "schema": (lambda b: b.store_with("crystal", "schema.json", "{", 4 * GIB), "16 MiB"),
    "mapping": (lambda b: [*b.imported("a.csv", "a,b\n1,2"), "--mapping", b.file("m", "{", 4 * GIB)], "16 MiB"),
    "crystal vertex": (lambda b: crystal_snapshot(b, '{"id":"', 300 * MIB), "64 MiB"),
    "crystal log": (lambda b: b.store_with("crystal", "wal.bin", b"\xcf\xa1WL\1", 500 * GIB), "8 GiB"),
    "crystal stream": (lambda b: ["crystal", "follow", b.root / "copy", b.file("stdin", "{", 4 * GIB)], "256 MiB"),
    "mgraph file": (lambda b: b.store_with("mgraph", "props.seg", "MGPS", 500 * GIB), "8 GiB"),
    "mgraph strings": (lambda b: b.packed_strings(33, 256 * MIB), "8 GiB"),
    "mgraph block": (lambda b: b.packed_strings(1, 3 * GIB), "cannot be unpacked"),
    "graphml nesting": (lambda b: b.imported("a.graphml", "<graphml>" + "<node><graph>" * 100_000), "256 levels"),
    "gexf nesting": (lambda b: b.imported("a.gexf", "<gexf>" + "<nodes>" * 100_000), "256 levels"),
    "xml tag": (lambda b: b.imported("a.gexf", f'<gexf a="{LONG_TEXT}{LONG_TEXT}"/>'), "64 MiB"),
    "canvas file": (lambda b: b.imported("a.canvas", ("{" * 1000 + "\n") * 64_000, 4 * GIB), "60 MiB"),
    "csv file": (lambda b: b.imported("a.csv", "a,b\n", 9 * GIB), "8 GiB"),
    "graph file": (lambda b: b.imported("a.gexf", "<gexf>", 9 * GIB), "8 GiB"),
    "story": (lambda b: b.imported("a.twee", ":: A\n", 2 * GIB), "1 GiB"),
    "story folder": (lambda b: b.crowded_folder(200_001), "200,000 files"),
    "twee fields": (lambda b: b.imported("a.twee", f":: A\n:: B {FIELDS}"), "line 2: There are more fields"),
    "story fields": (lambda b: b.imported("a.twee", f":: StoryData\n{FIELDS}"), "16,384"),
    "yarn fields": (lambda b: b.imported("a.yarn", f"title: A\n{HEADERS}---\n===\n"), "16,384"),
    "html fields": (lambda b: b.imported("a.html", f"<tw-storydata><tw-passagedata {ATTRIBUTES}>"), "16,384"),
    "apply file": (lambda b: b.applied("", 9 * GIB), "8 GiB"),
    "csv columns": (lambda b: b.imported("a.csv", "a,b\n" + "," * (60 * MIB)), "16384 columns"),
    "xlsx columns": (lambda b: b.workbook("<row>" + "<c><v>1</v></c>" * 20_000 + "</row>"), "16384 columns"),
    "xlsx part": (lambda b: b.workbook("<a/>", claimed_size=3 * GIB), "2 GiB"),
    "xlsx packing": (lambda b: b.workbook("<a/>", claimed_size=GIB), "200 times"),
    "xlsx cell": (lambda b: b.workbook(f"<row><c><v>{LONG_TEXT}</v></c></row>", zipfile.ZIP_STORED), "64 MiB"),
    "exported cell": (lambda b: b.exported("a.xlsx", {"p": "x" * 40_000}), "32,767"),
    "exported columns": (lambda b: b.exported("a.xlsx", {f"p{at}": 1 for at in range(17_000)}), "16,384"),
    "picture": (lambda b: [b.store(), "--export", b.root / "a.png", "--size", "90000x90000"], "12"),
    "fgraph name": (lambda b: b.facts(json.dumps({"id": "x" * 513, "p/n": 1})), "512 bytes"),
    "fgraph value": (lambda b: b.facts(json.dumps({"p/t": "x" * 2 * MIB})), "1048576 bytes"),
    "fgraph value nesting": (lambda b: b.facts(json.dumps({"p/j": {"json": nested(70)}})), "64"),
    "fgraph input nesting": (lambda b: b.facts(DEEP), "80"),
    "fgraph event": (lambda b: b.facts(json.dumps([{"p/t": str(at) * MIB} for at in range(9)])), "8454144"),
    "fgraph input": (lambda b: b.facts("[", 4 * GIB), "256 MiB"),
    "fgraph snapshot": (lambda b: ["fgraph", "restore", b.file("s", "{", 4 * GIB), "--db", b.root / "f"], "16973824"),
    "mcp message": (lambda b: [*b.fgraph("mcp"), b.file("stdin", "{", 4 * GIB)], "16973824"),
    "query": (lambda b: b.fgraph("q", JOIN), "100000"),
    "search hits": (lambda b: b.search("--k", "101"), "1 to 100"),
    "search hops": (lambda b: b.search("--expand", "4"), "0 to 3"),
    "search filters": (lambda b: b.search(*["--filter", '["p/n",1]'] * 17), "16 filters"),
    "search attributes": (lambda b: b.search(*["--text-attribute", "p/t"] * 17), "16 text attributes"),
    "search work": (lambda b: b.asked([{"p/t": "a"}] * 3, "--query-budget=2", "search", "--text", "a"), "budget of 2"),
    "embedding": (lambda b: b.search("--vector-attribute", "p/v", "--embed-cmd", ENDLESS), "1 MiB"),
    "operation id": (lambda b: b.fgraph("add", '{"p/n":4}', "--operation-id", "x" * 513), "512 bytes"),
    "pull depth": (lambda b: b.asked(CHAIN, "get", "e0", "--depth", "90"), "80 entities"),
    "mcp answer": (lambda b: b.tool_call({"id": "a", "p/t": "x" * 300_000}, "about", entity="a"), "256 KiB"),
}
# The store still opens, without the line or read-only.
REPORTED = {"folder line", "folder nesting", "schema"}
# The server goes on, and the refusal is its answer.
ANSWERED = {"mcp answer"}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_PROCESSOR_SECONDS, MOST_PROCESSOR_SECONDS))


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit(skein, tmp_path, name):
    make, cause = CASES[name]
    words = make(Bench(skein, tmp_path))
    source = words.pop() if words[-1] == tmp_path / "stdin" else os.devnull
    command = [BIN / ("skein" if name == "picture" else "skein-cli"), *words]
    with open(source, "rb") as stdin:
        done = subprocess.run(command, stdin=stdin, env=skein.env, capture_output=True, preexec_fn=cap, timeout=300)
    shutil.rmtree(tmp_path / "story", ignore_errors=True)
    for path in tmp_path.rglob("*"):
        if path.is_file() and path.stat().st_size > MIB:
            path.unlink()
    assert done.returncode in ([0] if name in REPORTED | ANSWERED else [1, 2]), done.stderr
    assert cause in (done.stdout if name in ANSWERED else done.stderr).decode()
    assert not (tmp_path / "new").exists()


def test_search_results_are_cut_to_their_limit(skein, tmp_path):
    records = [{"p/t": "a", "p/long": f"{at}" + "x" * 300_000} for at in range(6)]
    printed = skein.run(*Bench(skein, tmp_path).asked(records, "search", "--text", "a", "--json")).stdout
    result = json.loads(printed)
    assert len(printed) <= MIB
    assert result["truncated"]
    assert len(result["hits"]) == 3
