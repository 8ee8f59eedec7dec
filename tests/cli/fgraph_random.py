"""Seeded steps over a small world, so that they collide often. Some are deliberately wrong."""

import random

NAMES = ["ada", "bo", "cy", "dee", "émile", "team/one", "😀"]
WORDS = ["red", "green", "ship", "harbour", "café", "CAFE", "tide_table", "霧波", "1815", 'a"b', "\u2028", "\x01"]
DECLARED = {
    "p/name": {"type": "text"},
    "p/email": {"type": "text", "unique": True},
    "p/knows": {"type": "ref", "many": True},
    "p/boss": {"type": "ref"},
    "p/tag": {"many": True},
    "p/secret": {"nohistory": True},
}
ATTRIBUTES = [*DECLARED, "p/age", "p/any", "p/vector"]
FLOATS = [0.5, 1.0, -2.25, 1e20, 1e-7, 1.5e-6, 123456789.125, 2.0**63, -(2.0**63), 1e300, 5e-324, 0.1]


class World:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def chance(self, odds):
        return self.random.random() < odds

    def some(self, make, most):
        return [make() for _ in range(self.random.randint(1, most))]

    def subset(self, items, most):
        return self.random.sample(items, self.random.randint(0, most))

    def options(self, odds, **choices):
        return {key: value for key, value in choices.items() if self.chance(odds)}

    def number(self):
        return self.random.randint(60, 160)

    def text(self):
        return " ".join(self.some(lambda: self.pick(WORDS), 3))

    def email(self):
        return f"{self.random.randrange(5)}@example.test"

    def vector(self):
        return [self.random.randint(-2, 3) / 2 for _ in range(2 if self.chance(0.03) else 3)]

    def entity(self):
        if self.chance(0.85):
            return self.pick(NAMES)
        return self.pick([self.number(), ["p/email", self.email()], {"tmp": self.pick("xy")}])

    def scalar(self):
        return self.pick(
            [
                self.text(),
                self.random.randint(-2, 3),
                self.pick([2**63 - 1, -(2**63), 2**53 + 1, True, False, ""]),
                self.pick(FLOATS),
                {"instant": self.pick([0, -1, "2026-08-24T10:00:00.1234567+02:00", "0001-01-01T00:00:00Z"])},
                {"bytes": self.pick(["", "AAEC", "QUJD" * 100])},
                {"json": self.pick([None, {"b": [1.0, self.pick(FLOATS)], "a": self.text()}])},
                {"ref": self.pick(NAMES)},
            ]
        )

    def wrong(self):
        return self.pick(
            [None, [], {}, {"a": 1}, {"bytes": "A"}, {"instant": "2026-02-30T00:00:00Z"}, {"vector": [1e39]}, 7]
        )

    def value(self, attribute):
        if self.chance(0.02):
            return self.wrong()
        makers = {
            "p/name": lambda: self.text() + " sea" * self.pick([0, 0, 0, 80]),
            "p/email": self.email,
            "p/knows": lambda: {"ref": self.entity()},
            "p/boss": lambda: {"ref": self.entity()},
            "p/age": lambda: self.pick([1, 2, 2.0, 2.5, 40]),
            "p/vector": lambda: {"vector": self.vector()},
        }
        return makers.get(attribute, self.scalar)()

    def record(self):
        record = {"id": self.entity()} if self.chance(0.8) else {}
        for attribute in self.subset(ATTRIBUTES, 3):
            many = attribute in ("p/knows", "p/tag") and self.chance(0.5)
            record[attribute] = [self.value(attribute) for _ in range(3)] if many else self.value(attribute)
        return record | self.options(0.04, **{"p/boss": {"p/age": 1}, "fgraph/shape": {"ref": "shape/p"}})

    def item(self):
        entity, attribute = self.entity(), self.pick(ATTRIBUTES)
        fact = [entity, attribute, self.value(attribute)]
        if self.chance(0.55):
            return self.record()
        if self.chance(0.1):
            old, new = (self.pick([{"missing": True}, self.value("p/age")]) for _ in range(2))
            return ["cas", entity, "p/age", old, new]
        return ["assert", *fact] if self.chance(0.5) else ["retract", *fact[: self.pick([1, 2, 2, 3, 3])]]

    def shape(self):
        lists = {"required": self.subset(ATTRIBUTES, 1), "allowed": self.subset(ATTRIBUTES, 9)}
        return {"name": "shape/p", "closed": self.chance(0.3), **lists}

    def manifest(self):
        attributes = [{"name": name, "declared": fields} for name, fields in DECLARED.items()]
        attributes.append({"name": "p/vector", "declared": {"type": "vector", "dims": 3}})
        return {"fgraph": "schema/1", "attributes": attributes, "shapes": self.subset([self.shape()], 1)}

    def write(self):
        if self.chance(0.82):
            guards = self.options(0.05, operation_id=f"op{self.random.randrange(6)}", if_basis_tx=self.number())
            facts = {"run/note": self.scalar()}
            options = self.options(0.15, by="ines", source=self.text(), meta={"n": 1.0}, tx=facts) | guards
            return {"tx": self.some(self.item, 4) if self.chance(0.7) else self.item(), "options": options}
        fields = self.options(
            0.25, many=self.chance(0.5), unique=self.chance(0.5), nohistory=self.chance(0.5), doc="A note", dims=3
        )
        undo = {"undo": {"target": self.number()}}
        return self.pick(
            [
                {"declare": {"attr": self.pick(["p/tag", "p/any", "p/name", "p/vector"]), **fields}},
                {"shape": self.shape()},
                {"schema_apply": {"manifest": self.manifest()}},
                undo,
                undo,
            ]
        )

    def pattern(self):
        attribute = self.pick(ATTRIBUTES)
        value = "?f" if attribute in ("p/knows", "p/boss") else "?n" if attribute == "p/age" else "?v"
        return [
            self.pick(["?e", "?e", "?e", "?f", "_", self.pick(NAMES)]),
            self.pick([attribute] * 8 + ["?a"]),
            self.pick([value] * 5 + ["_", self.value(attribute)]),
            *self.pick([[], [], [], ["?t"], ["?t", self.pick(["?added", True, False])]]),
        ]

    def query(self):
        where = [["?e", self.pick(ATTRIBUTES), "?x"], *self.subset([self.pattern(), self.pattern()], 2)]
        comparison = [self.pick(["<", ">=", "=", "!="]), "?n", self.pick([2, 2.25])]
        where += self.pick(
            [
                [],
                [],
                [{"not": [["?e", self.pick(ATTRIBUTES), "_"]]}],
                [{"or": [[["?e", "p/knows", "?g"]], [["?g", "p/boss", "?e"]]]}],
                [["?e", "p/age", "?n"], comparison],
                [["?e", "p/name", "?s"], [self.pick(["contains", "starts-with"]), "?s", self.pick(WORDS)]],
                [{"rule": ["reach", self.pick(["?e", "ada"]), "?r"]}],
            ]
        )
        terms = (term for clause in where if isinstance(clause, list) for term in clause)
        variables = sorted({term for term in terms if isinstance(term, str) and term.startswith("?")})
        aggregate = [self.pick(["count", "count-distinct", "sum", "avg", "min", "max"]), self.pick(variables)]
        pulled = ["pull", "?e", self.pick([["*"], ["p/name", "p/_knows", {"p/boss": ["p/age"]}]])]
        find = self.some(lambda: self.pick(variables), 2) + self.pick([[], [], [aggregate], [pulled]])
        order = [[self.pick(variables), self.pick(["asc", "desc"])] for _ in range(2)]
        query = {"find": find, "where": where} | self.options(0.25, order=order, limit=5, offset=1, source="history")
        if "rule" in where[-1]:
            query["rules"] = [
                {"head": ["reach", "?a", "?b"], "body": [["?a", "p/knows", "?b"]]},
                {"head": ["reach", "?a", "?b"], "body": [["?a", "p/knows", "?c"], {"rule": ["reach", "?c", "?b"]}]},
            ]
        return query

    def search(self):
        signals = [{"text": self.text()}, {"vector": self.vector(), "vector_attribute": "p/vector"}]
        limits = self.options(0.3, k=2, expand=self.pick([1, 3]), filters=[["p/age", 1]], text_attributes=["p/name"])
        return self.pick([*signals, signals[0] | signals[1]]) | limits

    def datoms(self):
        name, attribute = self.pick(NAMES), self.pick(ATTRIBUTES)
        prefixes = {"eavt": [name, attribute], "avet": [attribute, self.value(attribute)], "vaet": [name, "p/knows"]}
        index = self.pick(list(prefixes))
        source = self.pick(["current", "history"])
        return {"index": index, "components": prefixes[index][: self.pick([0, 1, 1, 2])], "source": source, "limit": 4}

    def read(self):
        subject = self.pick([*NAMES, self.number()])
        about = [subject, *self.subset(ATTRIBUTES, 1)]
        step = self.pick(
            [
                *({"q": self.query()} for _ in range(6)),
                *({"search": self.search()} for _ in range(2)),
                {"explain": self.query()},
                {"datoms": self.datoms()},
                {"entity": subject, "depth": self.random.randrange(4)},
                {"pull": [subject, ["p/_boss", {"p/knows": ["*"]}]]},
                self.pick([{"history": about}, {"why": about}, {"validate": subject}, {"receipt": self.number()}]),
                {"diff": [1767225600000000 + self.random.randrange(40) * 10**6 for _ in range(2)]},
                self.pick([{"schema": {}}, {"attributes": {"prefix": "p/"}}, {"schema_check": self.manifest()}]),
            ]
        )
        return step | self.options(0.2, views=[1767225600000000 + self.random.randrange(60) * 10**6])


def random_steps(seed, count):
    world = World(seed)
    steps = [{"declare": {"attr": name, **fields}} for name, fields in DECLARED.items()]
    return steps + [world.write() if world.chance(0.5) else world.read() for _ in range(count)]
