import random

import networkx as nx
import pytest
from networkx.algorithms.link_analysis.pagerank_alg import _pagerank_python


@pytest.fixture
def graph(skein, store):
    chance = random.Random(4)
    made = nx.MultiDiGraph()
    made.add_nodes_from(f"n{n}" for n in range(95))
    lines = [{"kind": "node", "id": name} for name in [*made, "gone"]]
    for number in range(320):
        start = chance.randrange(90)
        end = start - start % 15 + chance.randrange(15) if number % 12 else start - start % 45 + chance.randrange(45)
        made.add_edge(f"n{start}", f"n{end}")
        lines.append({"kind": "edge", "id": f"e{number}", "type": "T", "from": f"n{start}", "to": f"n{end}"})
    skein.apply(store, *lines)
    skein.apply(store, {"kind": "node", "id": "gone", "delete": True})
    return made


def groups(skein, store, measure):
    numbers = skein.json("analyse", store, measure)
    return [{name for name in numbers if numbers[name] == one} for one in sorted(set(numbers.values()))]


def test_the_values_are_those_of_networkx(skein, store, graph):
    simple = nx.Graph(graph)
    simple.remove_edges_from(list(nx.selfloop_edges(simple)))
    assert skein.json("analyse", store, "degree") == dict(graph.degree)
    assert skein.json("analyse", store, "pagerank") == pytest.approx(
        _pagerank_python(graph, tol=1e-12, max_iter=500), abs=1e-8
    )
    assert skein.json("analyse", store, "betweenness") == pytest.approx(nx.betweenness_centrality(simple))
    components = groups(skein, store, "component")
    assert sorted(map(sorted, components)) == sorted(map(sorted, nx.connected_components(simple)))
    assert list(map(len, components)) == sorted(map(len, components), reverse=True)
    theirs = nx.community.modularity(simple, nx.community.louvain_communities(simple, seed=1))
    assert nx.community.modularity(simple, groups(skein, store, "community")) > 0.97 * theirs


def test_betweenness_of_a_large_graph_is_estimated_and_says_so(skein, store):
    leaves = range(1, 9000)
    edges = ({"kind": "edge", "id": f"e{n}", "type": "T", "from": "0", "to": str(n)} for n in leaves)
    skein.apply(store, *({"kind": "node", "id": str(n)} for n in [0, *leaves]), *edges)
    done = skein.run("analyse", store, "betweenness")
    values = dict(line.split(",") for line in done.stdout.split())
    assert "Estimated from" in done.stderr and float(values["0"]) == pytest.approx(1, abs=0.01) and values["7"] == "0.0"


def apply_edges(skein, store, edges):
    nodes = ({"kind": "node", "id": node} for node in {end for edge in edges for end in edge})
    skein.apply(store, *nodes, *({"kind": "edge", "id": f"{a}>{b}", "type": "T", "from": a, "to": b} for a, b in edges))


def test_betweenness_in_many_small_components_is_exact(skein, store):
    count = 4000
    apply_edges(skein, store, [(f"{end}{n}", f"middle{n}") for n in range(count) for end in "ab"])
    share = 2 / (3 * count - 1) / (3 * count - 2)
    values = skein.json("analyse", store, "betweenness")
    assert [values[f"middle{n}"] for n in range(count)] == pytest.approx([share] * count)


def test_betweenness_copes_with_more_paths_than_a_double_counts(skein, store):
    count = 1040
    apply_edges(
        skein, store, [(f"{side}{n}", f"j{n + step}") for n in range(count) for side in "ab" for step in (0, 1)]
    )
    assert skein.json("analyse", store, "betweenness")[f"j{count // 2}"] == pytest.approx(0.5, abs=0.01)
