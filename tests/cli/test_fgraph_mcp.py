"""The MCP server, as the official client sees it."""

import base64
import hashlib
import json
import subprocess
import sys

from fgraph_support import ENV, HERE, Cli, ndjson, records, reference, their_cli

NAMES = {"find": ["?name"], "where": [["_", "person/name", "?name"]]}


def converse(db, requests, *options):
    command = [reference("python"), HERE / "fgraph_mcp_client.py", *db.words("mcp", *options)]
    done = subprocess.run(command, input=json.dumps(requests), env=ENV, capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_tool_and_resource_answers_as_the_reference_does(tmp_path):
    wide = {"id": "wide"} | {f"wide/a{number}": number for number in range(130)}
    working = [
        "tools",
        "templates",
        ["remember", {"operation_id": "1", "facts": {"id": "ada", "person/name": "Ada"}, "source": "letter"}],
        ["remember", {"operation_id": "1", "facts": {"id": "ada", "person/name": "Ada"}, "source": "letter"}],
        ["remember", {"operation_id": "2", "text": "Ada likes engines", "key": "note", "if_basis_tx": 67}],
        ["remember", {"operation_id": "3", "facts": [wide]}],
        ["recall", {"query": "engines", "k": 3, "expand": 1}],
        ["about", {"entity": "wide"}],
        ["why", {"entity": "wide", "limit": 2}],
        ["query", {"q": NAMES}],
        ["explain", {"q": NAMES}],
        ["datoms", {"components": ["wide"], "limit": 3}],
        ["receipt", {"tx": 67}],
        ["schema", {"prefix": "wide/", "limit": 5}],
        ["forget", {"entity": "ada", "attribute": "person/name", "operation_id": "4", "if_basis_tx": 203}],
        ["undo", {"tx": 204, "operation_id": "5", "if_basis_tx": 204}],
        ["history", {"entity": "ada", "attribute": "person/name"}],
        "fgraph://schema",
        "fgraph://schema?prefix=person%2F",
        "fgraph://entity/wide",
        "fgraph://entity/ada?at=67",
        "fgraph://tx/205",
        "fgraph://changes?since=67",
    ]
    failing = [
        ["remember", {"operation_id": "6"}],
        ["remember", {"text": "no id"}],
        ["forget", {"entity": "ada", "operation_id": "7", "if_basis_tx": 64}],
        ["recall", {"query": "engines", "k": 21}],
        ["about", {"entity": "67"}],
        ["query", {"q": NAMES | {"limit": 1001}}],
        ["schema", {"cursor": "e30"}],
        ["excise", {"entity": "ada"}],
        "fgraph://tx/65",
        "fgraph://changes?since=1",
        "fgraph://nothing",
    ]
    embedder = [sys.executable, "-c", "print([len(input()), 0.5])"]
    ours, theirs = (
        converse(db, working + failing, "--write", "--embed-cmd", embedder)
        for db in (Cli(tmp_path / "ours"), their_cli(tmp_path / "theirs"))
    )
    for request, our, their in zip(working + failing, ours, theirs, strict=True):
        assert our == their, request
        assert (our == "error") == (request in failing), request


def test_read_only_by_default_and_bounded(tmp_path):
    db = Cli(tmp_path / "facts.fgraph")
    db(
        "add",
        "-",
        stdin=ndjson([*({"a/n": n} for n in range(120)), {"id": "big", "a/text": "é" * 150_000}, {"a/n": 0}]),
    )
    before = db.path.read_bytes()
    requests = ["tools", ["remember", {"operation_id": "1", "text": "x"}], ["about", {"entity": "big"}]]
    tools, remembered, too_large, pages = converse(db, [*requests, "fgraph://changes"])
    assert len(tools) == 9
    assert remembered == too_large == "error"
    assert [len(page["events"]) for page in pages] == [100, 20, 0, 1]
    payload = b"".join(base64.b64decode(chunk["data"]) for chunk in pages[2]["chunks"])
    assert len(pages[2]["chunks"]) == 3
    assert hashlib.sha256(payload).hexdigest() == pages[2]["oversized_event"]["event_hash"]
    assert db.path.read_bytes() == before


def test_a_bad_message_does_not_end_the_session(tmp_path):
    lines = 'nonsense\n[]\n{"method":"notifications/initialized"}\n{"id":1,"method":"x"}\n{"id":2,"method":"ping"}\n'
    answers = records(Cli(tmp_path / "facts.fgraph").text("mcp", "--write", stdin=lines))
    assert [answer.get("error", {}).get("code") for answer in answers] == [-32700, -32600, -32601, None]
