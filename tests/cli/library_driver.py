"""Runs under graph-ted-db: `new FOLDER`, `edit FOLDER SEED`, `put FOLDER ID TURN`, `dump FOLDER`,
`import FOLDER FILE` or `export FOLDER FILE`."""

import base64
import json
import random
import shutil
import struct
import sys
import tempfile
from pathlib import Path

from graph_ted_db import GraphStore, init_graph
from random_edits import random_edits


def dump(root):
    # Opening may write to the folder.
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(root, Path(scratch, "copy"))
        GraphStore.open(copy, data_dir=Path(scratch, "data")).export(Path(scratch, "export"))
        rows = [json.loads(line) for line in Path(scratch, "export").read_text().split("\n")[1:] if line]
    owners = {row["record"]["id"] for row in rows if row["type"] != "vector"}
    elements = []
    for row in rows:
        record = row["record"]
        fields = ("id", "labels", "type", "from", "to", "props", "property")
        element = {"kind": row["type"]} | {field: record[field] for field in fields if field in record}
        if row["type"] == "vector":
            element["values"] = [value for (value,) in struct.iter_unpack("<f", base64.b64decode(record["vec"]))]
        if record["id"] in owners:
            elements.append(element)
    return elements


def edit(root, seed):
    from graph_ted_db.store.records import VectorRecord

    store = GraphStore.open(root)
    live = [{"kind": "node", "id": node.id} for node in store.iter_nodes()]
    for change in random_edits(random.Random(seed), live):
        kind, name = change["kind"], change["id"]
        if change.get("delete"):
            (store.delete_node if kind == "node" else store.delete_edge)(name, updated_by="py")
        elif kind == "node":
            written = store.make_node(labels=change["labels"], props=change["props"], record_id=name, updated_by="py")
        elif kind == "edge":
            ends = {"from_id": change["from"], "to_id": change["to"]}
            store.make_edge(type=change["type"], props=change["props"], record_id=name, updated_by="py", **ends)
        else:
            fields = {"property": change["property"], "values": change["values"], "updated_at": written.updated_at}
            store.put_vector(VectorRecord.from_floats(id=name, updated_by="py", **fields))
    if hasattr(store, "close"):
        store.close()


if __name__ == "__main__":
    command, folder = sys.argv[1], Path(sys.argv[2])
    if command == "new":
        init_graph(folder, name="case")
    elif command == "put":
        store = GraphStore.open(folder)
        store.make_node(labels=[], props={"turn": int(sys.argv[4])}, record_id=sys.argv[3])
        store.close()
    elif command == "import":
        from graph_ted_db.store.graph import import_export

        import_export(sys.argv[3], folder).close()
    elif command == "export":
        GraphStore.open(folder).export(sys.argv[3])
    elif command == "edit":
        edit(folder, int(sys.argv[3]))
    else:
        print(json.dumps(dump(folder)))
