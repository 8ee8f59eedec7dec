"""fgraph's public conformance data, and a store that Python fgraph wrote."""

import hashlib
import json
import shutil

import pytest
from fgraph_support import Cli, core_rows, ndjson, records, run_steps


def matches(expected, actual):
    if isinstance(expected, dict):
        keys = expected.keys() - {"..."}
        return (
            isinstance(actual, dict)
            and (keys <= actual.keys() if expected.get("...") else keys == actual.keys())
            and all(matches(expected[key], actual[key]) for key in keys)
        )
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(expected) == len(actual)
            and all(map(matches, expected, actual, strict=True))
        )
    return expected == actual and isinstance(expected, bool) == isinstance(actual, bool)


def in_order_of(expected, rows):
    """The rows that match the expected ones, in their order, and then the others."""
    rows, ordered = list(rows), []
    for wanted in expected:
        index = next((index for index, row in enumerate(rows) if matches(wanted, row)), None)
        if index is not None:
            ordered.append(rows.pop(index))
    return ordered + rows


def flattened(steps, views=()):
    for step in steps:
        if "at" in step:
            yield {"views": [*views, step["at"]]} | ({"error": step["error"]} if "error" in step else {})
            yield from flattened(step.get("steps", []), [*views, step["at"]])
        else:
            yield step | {"views": views}


def test_every_step_of_every_case(shared):
    cases = sorted((shared / "fgraph-conformance/cases").glob("*/*.json"))
    assert len(cases) >= 36
    for case in cases:
        steps = list(flattened(json.loads(case.read_text())["steps"]))
        actions = [{key: value for key, value in step.items() if key not in ("expect", "error")} for step in steps]
        for step, answer in zip(steps, run_steps(actions), strict=True):
            context = (case.name, step, answer)
            assert answer.get("error") == step.get("error"), context
            if "expect" in step:
                result = answer["result"]
                if "q" in step and not step["q"].get("order") and "rows" in step["expect"]:
                    result["rows"] = in_order_of(step["expect"]["rows"], result["rows"])
                assert matches(step["expect"], result), context


def test_fixtures_byte_for_byte(shared, tmp_path):
    data = shared / "fgraph-conformance"
    events, snapshot, core = (
        (data / f"fixtures/format-v2.{name}").read_bytes().decode()
        for name in ("events.ndjson", "snapshot.ndjson", "core")
    )
    written, restored, applied = (Cli(tmp_path / name) for name in ("written", "restored", "applied"))
    written("add", f"@{data / 'crosscheck.ndjson'}")
    restored("restore", stdin=snapshot)
    for store in (written, restored):
        assert (store.text("tail"), store.text("snapshot"), core_rows(store.path)) == (events, snapshot, core)
    assert applied("apply", stdin=events)["applied"] == applied("apply", stdin=events)["already_applied"] == 11
    assert applied.text("tail") == events
    assert all(store("doctor")["ok"] for store in (written, restored, applied))


def mutate(name, lines):
    receipt = lines[1]["receipt"]
    if name == "receipt_created_mismatch":
        receipt["created"].append("receipt-only/ghost")
    elif name == "anonymous_attribute":
        lines[2]["fact"][1] = next(one for one in receipt["created"] if isinstance(one, dict))
    elif name == "operation_id_control":
        receipt |= {"operation_id": "\x80", "request_hash": "0" * 64}
    lines[-1]["sha256"] = hashlib.sha256(ndjson(lines[:-1]).encode()).hexdigest()
    return ndjson(lines)


def test_portable_boundaries(shared, tmp_path):
    boundaries = json.loads((shared / "fgraph-conformance/portable-boundaries.json").read_text())
    source, restored, applied, refusing = (Cli(tmp_path / name) for name in "abcd")
    for invalid in boundaries["invalid_json"]:
        assert source.error("add", invalid["wire"]) == invalid["error"]

    value = {"portable/value": boundaries["unicode_value"]}
    source("add", [{"id": "portable/unicode", **value}, {"portable/anonymous": True}])
    snapshot = source.text("snapshot")
    restored("restore", stdin=snapshot)
    applied("apply", stdin=source.text("tail"))
    assert restored("get", "portable/unicode") == applied("get", "portable/unicode") == value

    refusing("init")
    before = refusing("info")
    for mutation in boundaries["snapshot_mutations"]:
        assert refusing.error("restore", stdin=mutate(mutation["name"], records(snapshot))) == mutation["error"]
        assert refusing("info") == before


@pytest.mark.parametrize(
    ("command", "expected"), [("info", "info.json"), ("tail", "events.ndjson"), ("snapshot", "snapshot.ndjson")]
)
def test_reads_the_harbour_store(shared, tmp_path, command, expected):
    harbour = shared / "stores/fgraph-harbour"
    copy = Cli(shutil.copyfile(harbour / "harbour.fgraph", tmp_path / "harbour.fgraph"))
    assert copy.text(command) == (harbour / expected).read_bytes().decode()
    assert copy("doctor")["ok"]
    assert copy("search", "--text", "transponder")["hits"][0]["entity"] == "ship:petrel"
    assert copy.path.read_bytes() == (harbour / "harbour.fgraph").read_bytes()
