"""Seeded edits over so few ids that writers keep colliding."""

import json
import uuid

NODES = [str(uuid.uuid5(uuid.NAMESPACE_URL, f"node {n}")) for n in range(8)]
EDGES = [str(uuid.uuid5(uuid.NAMESPACE_URL, f"edge {n}")) for n in range(10)]
VALUES = [None, True, 0, -7, 2**70, 1.0, 1e-7, 1e22, "", 'Zoë "\\\n\u2028🙂', [1, [2.5]], {"$x": {"y": []}}]


def random_edits(chance, elements):
    """Puts first and deletions last, so that they are valid one by one and as one transaction."""

    def props():
        return {key: chance.choice(VALUES) for key in chance.sample(["name", "é", "n"], chance.randrange(4))}

    doomed = chance.sample(NODES, chance.randrange(2))
    fresh = [node for node in chance.sample(NODES, 3) if node not in doomed]
    ends = sorted({one["id"] for one in elements if one["kind"] == "node"}.difference(doomed).union(fresh))
    edits = [
        {"kind": "node", "id": n, "labels": chance.sample("ABC", chance.randrange(3)), "props": props()} for n in fresh
    ]
    edits.append({"kind": "vector", "id": fresh[0], "property": "v", "values": [chance.randrange(9) / 4, -1.0]})
    for edge in chance.sample(EDGES, 4):
        start, end = chance.choice(ends), chance.choice(ends)
        edits.append(
            {"kind": "edge", "id": edge, "type": chance.choice("RS"), "from": start, "to": end, "props": props()}
        )
    edits.append({"kind": "edge", "id": chance.choice(EDGES), "delete": True})
    return edits + [{"kind": "node", "id": node, "delete": True} for node in doomed]


def canonical(elements):
    """Comparable as text, which tells 1 from 1.0 and from true."""
    return sorted(json.dumps(one, sort_keys=True) for one in elements)
