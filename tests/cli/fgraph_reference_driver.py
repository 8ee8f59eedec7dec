"""Answers the same steps as tests/fgraph/driver.cpp, with Python fgraph."""

import json
import sys

import fgraph


def answer(db, step):
    for time in step.get("views", []):
        db = db.at(time)

    def without(options, *keys):
        return {key: value for key, value in options.items() if key not in keys}

    actions = {
        "tx": lambda data: db.transact(data, **step.get("options", {})),
        "declare": lambda given: db.declare(given["attr"], **without(given, "attr")),
        "shape": lambda given: db.declare_shape(**given),
        "undo": lambda given: db.undo(given["target"], **without(given, "target")),
        "schema_apply": lambda given: db.apply_schema_manifest(**given),
        "excise": db.excise,
        "schema_manifest": lambda _: db.schema_manifest(),
        "schema_check": db.check_schema_manifest,
        "schema": lambda given: db.schema(**given),
        "attributes": lambda given: db.attributes(**given),
        "validate": db.validate,
        "stats": lambda _: db.stats(),
        "receipt": db.receipt,
        "entity": lambda given: db.entity(given, step.get("depth", 1)),
        "pull": lambda given: db.pull(*given),
        "history": lambda given: db.history(*given),
        "why": lambda given: db.why(*given),
        "diff": lambda given: db.diff(*given),
        "q": lambda given: db.q(given, step.get("args")),
        "explain": lambda given: db.explain(given, step.get("args")),
        "datoms": lambda given: db.datoms(**given),
        "search": lambda given: db.search(**given),
        "doctor": lambda _: db.doctor(),
        "snapshot": lambda _: db.snapshot(),
    }
    name = next(name for name in actions if name in step)
    result = actions[name](step[name])
    return result.to_dict() if hasattr(result, "to_dict") else result


with fgraph.connect(sys.argv[1], query_budget=int(sys.argv[2])) as database:
    for line in sys.stdin:
        try:
            print(json.dumps({"result": answer(database, json.loads(line))}))
        except fgraph.FGraphError as error:
            print(json.dumps({"error": type(error).__name__, "message": str(error)}))
