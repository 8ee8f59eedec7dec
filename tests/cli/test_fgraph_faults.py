"""Kills, full disks, damaged files and input past the limits."""

import resource
import subprocess
import time

import pytest
from fgraph_support import ENV, Cli, ndjson, records

COUNT = {"find": [["count", "?e"]], "where": [["?e", "item/number", "_"]]}


def items(start, count):
    return [{"id": f"item{n}", "item/number": n, "item/text": f"text {n}"} for n in range(start, start + count)]


@pytest.fixture
def db(tmp_path):
    store = Cli(tmp_path / "facts.fgraph")
    store("add", [*items(0, 200), {"id": "long", "item/text": "word " * 100}])
    return store


def test_a_kill_loses_nothing_acknowledged(db):
    acknowledged = 0
    for attempt in range(12):
        calls = (
            {"name": "remember", "arguments": {"operation_id": f"batch{n}", "facts": items(200 + 20 * n, 20)}}
            for n in range(acknowledged, acknowledged + 150)
        )
        requests = db.path.with_name("requests")
        requests.write_text(ndjson({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": c} for c in calls))
        with (
            requests.open() as stdin,
            subprocess.Popen(db.words("mcp", "--write"), stdin=stdin, stdout=subprocess.PIPE, env=ENV) as server,
        ):
            answers = server.stdout.readline() + server.stdout.readline()
            time.sleep(attempt * 0.0004)
            server.kill()
            answers += server.stdout.read()
        complete = records(answers[: answers.rindex(b"\n")].decode())
        assert all(not answer["result"]["isError"] for answer in complete)
        acknowledged += len(complete)
        assert db("q", COUNT)["rows"][0][0] - 200 in (20 * acknowledged, 20 * (acknowledged + 1))
        assert db("doctor")["ok"]


@pytest.mark.parametrize("command", ["apply", "restore"])
def test_a_kill_in_mid_stream_leaves_nothing_of_it(db, tmp_path, command):
    db("add", "-", "--batch-size", 100, stdin=ndjson(items(200, 3000)))
    stream = db.text("tail" if command == "apply" else "snapshot").encode()
    target = Cli(tmp_path / "target")
    with subprocess.Popen(target.words(command), stdin=subprocess.PIPE, bufsize=0, env=ENV) as loader:
        loader.stdin.write(stream[:-1000])
        loader.kill()
    assert target("info")["transactions"] == 1
    target(command, stdin=stream.decode())
    assert target("q", COUNT)["rows"] == [[3200]]


@pytest.mark.parametrize("room", [40_000, 300_000, 900_000])
def test_a_full_disk_loses_nothing_acknowledged(db, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    stored = 200
    while (done := db.run("add", items(stored, 300), preexec_fn=limit)).returncode == 0:
        stored += 300
    assert done.stderr.startswith("FormatError: The database could not be read or written")
    assert db.error("backup", db.path.with_name("copy"), preexec_fn=limit) == "FormatError"
    assert not [path for path in db.path.parent.iterdir() if not path.name.startswith("facts.fgraph")]
    assert db("q", COUNT)["rows"] == [[stored]]
    assert db("add", items(stored, 300))["status"] == "applied"
    assert db("doctor")["ok"]


SPOILERS = {
    "text": lambda db: db.path.write_text("name,age\n" * 500),
    "one byte": lambda db: db.path.write_text("x"),
    "foreign": lambda db: (db.path.unlink(), db.sql("CREATE TABLE notes (text)")),
    "half": lambda db: db.path.write_bytes(db.path.read_bytes()[:65536]),
    "last page cut": lambda db: db.path.write_bytes(db.path.read_bytes()[:-100]),
    "first page": lambda db: db.path.write_bytes((data := db.path.read_bytes())[:100] + b"\xff" * 900 + data[1000:]),
    "newer": lambda db: db.sql("PRAGMA user_version=3"),
    "extra table": lambda db: db.sql("CREATE TABLE notes (text)"),
    "missing index": lambda db: db.sql("DROP INDEX fgraph_hist"),
    "other index": lambda db: db.sql("DROP INDEX fgraph_avet; CREATE INDEX fgraph_avet ON fgraph_facts (a, v, e)"),
}


@pytest.mark.parametrize("damage", SPOILERS)
def test_a_foreign_or_damaged_file_is_refused_untouched(db, damage):
    SPOILERS[damage](db)
    before = db.path.read_bytes()
    for command in (["init"], ["info"], ["add", {"a/b": 1}], ["doctor", "--repair"], ["snapshot"]):
        assert db.error(*command) == "FormatError"
    assert db.path.read_bytes() == before


def test_any_damaged_page_is_noticed(db):
    original = db.path.read_bytes()
    for start in range(4096, len(original), 4096):
        db.path.write_bytes(damaged := original[:start] + b"\xff" * 4096 + original[start + 4096 :])
        done = db.run("doctor")
        assert done.stderr.startswith("FormatError") or not records(done.stdout)[0]["ok"], start
        assert db.error("doctor", "--repair") == "FormatError"
        assert db.path.read_bytes() == damaged


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE fgraph_blobs SET data = data || '!'",
        "DELETE FROM fgraph_blobs",
        "UPDATE fgraph_events SET event_data = replace(event_data, 'text 7', 'text 8')",
        "UPDATE fgraph_events SET event_data = NULL WHERE tx > 64",
        "DELETE FROM fgraph_events WHERE tx > 64",
        "UPDATE fgraph_facts SET v = 'seven' WHERE t = 2 AND v = 7",
        "UPDATE fgraph_facts SET e = 65 WHERE t = 2 AND v = 7",
        "UPDATE fgraph_facts SET tx = 66 WHERE t = 2 AND v = 7",
        "UPDATE fgraph_facts SET v = 'float' WHERE id = 3",
        "DELETE FROM fgraph_ids WHERE name = 'item7'",
        "UPDATE fgraph_meta SET value = 70 WHERE key = 'next_id'",
    ],
)
def test_doctor_finds_altered_rows_and_does_not_hide_them(db, tampering):
    db.sql(tampering)
    assert not db("doctor")["ok"]
    assert db.error("doctor", "--repair") == db.error("backup", db.path.with_name("copy")) == "FormatError"


def test_repair_rebuilds_what_is_derived(db):
    db.sql("DELETE FROM fgraph_fts WHERE rowid > 100; INSERT INTO fgraph_blobs VALUES (x'00', 'left over')")
    assert db("doctor")["repair_needed"]
    assert db("search", "--text", "word")["hits"] == []
    repaired = db("doctor", "--repair")
    assert (repaired["ok"], repaired["orphaned_blobs_removed"]) == (True, 1)
    assert db("search", "--text", "word")["hits"][0]["entity"] == "long"


def test_a_bad_stream_is_rolled_back_whole(db, tmp_path):
    target = Cli(tmp_path / "target")
    events, snapshot = db.text("tail"), db.text("snapshot")
    assert target.error("apply", stdin=events + events[:-20]) == "TypeError"
    assert target.error("apply", stdin=events + events.replace("text 7", "text 8")) == "Conflict"
    assert target.error("apply", stdin=events + "x" * 8_454_145) == "TooLarge"
    assert target.error("restore", stdin=snapshot[: snapshot.rindex("{")]) == "TypeError"
    assert target.error("restore", stdin=snapshot.replace("text 7", "text 8")) == "Conflict"
    assert target("info")["transactions"] == 1
    assert db.error("restore", stdin=snapshot) == "Conflict"


def test_limits(db):
    most = "x" * 2**20
    with open("/dev/zero") as endless:
        done = subprocess.run(db.words("restore"), stdin=endless, capture_output=True, timeout=20)
    assert done.stderr.startswith(b"TooLarge")
    assert db("add", "-", stdin=ndjson([{"id": "n" * 512, "a/b": most}]))["status"] == "applied"
    before = db("info")
    assert db.error("add", "-", stdin=ndjson([{"a/b": most + "x"}])) == "TooLarge"
    assert db.error("add", "-", stdin=ndjson([[{"a/b": most}] * 9])) == "TooLarge"
    assert db.error("add", "-", stdin="[" * 100_000 + "]" * 100_000) == "TooLarge"
    assert db.error("add", {"id": "n" * 513, "a/b": 1}) == "TypeError"
    assert db("info") == before


@pytest.mark.parametrize(
    "text",
    ["", "{},{}", "{}],[{}", "{}]", '{"a/b":01}', '{"a/b":1.}', '{"a/b":NaN}', '{"a/b":1e999}', "[nul]", "[{},]"],
)
def test_malformed_json(db, text):
    assert db.error("add", text) == "TypeError"
