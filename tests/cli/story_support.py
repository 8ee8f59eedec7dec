"""Reads and edits a store's passages by name."""


def passage_lines(skein, store):
    return {line["props"]["name"]: line for line in skein.dump(store) if "Passage" in line.get("labels", [])}


def passages(skein, store):
    return {name: line["props"] for name, line in passage_lines(skein, store).items()}


def texts(skein, store):
    return {name: props.get("text", "") for name, props in passages(skein, store).items()}


def put_passage(skein, store, passage, **props):
    new = {"kind": "node", "id": passage, "labels": ["Passage"], "props": {"name": passage}}
    line = passage_lines(skein, store).get(passage, new)
    skein.apply(store, line | {"props": line["props"] | props})


def delete_passage(skein, store, passage):
    skein.apply(store, {"kind": "node", "id": passage_lines(skein, store)[passage]["id"], "delete": True})
