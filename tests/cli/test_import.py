import csv
import json
import re
from collections import Counter
from decimal import Decimal

import pytest

CLEAN = "Source,Target,Amount,Date\nAda,Bo,1200.50,2024-01-31\nBo,Zoë,3.25,2024-02-01\n"
SAVED_OTHERWISE = {
    "semicolons": "Source;Target;Amount;Date\r\nAda;Bo;1.200,50;31.01.2024\r\nBo;Zoë;3,25;01.02.2024\r\n".encode(),
    "title": ("Payments 2024,,,\n,,,\n" + CLEAN + ",,,\n\n").encode(),
    "composed otherwise": CLEAN.replace("ë", "e\u0308").replace("Bo", "Bo\xa0").replace("3.25", "３.２５").encode(),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "american": 'TARGET,SOURCE,Amount,Date\nBo, Ada ,"1,200.50",1/31/2024\nZoë,Bo,3.25,2/1/2024'.encode("utf-8-sig"),
}


def claims(elements):
    """The elements without their provenance."""
    provenance = ("$source", "$row", "$imported", "$updates")
    return [one | {"props": {k: v for k, v in one["props"].items() if k not in provenance}} for one in elements]


@pytest.fixture
def imported(skein, tmp_path):
    def run(content, *options, into="store"):
        (tmp_path / "rows.csv").write_bytes(content)
        report = skein.json("import", tmp_path / "rows.csv", "--into", tmp_path / into, *options)
        return report, claims(skein.dump(tmp_path / into))

    return run


@pytest.mark.parametrize("form", SAVED_OTHERWISE)
def test_files_as_people_save_them_give_the_same_graph(imported, form):
    _, clean = imported(CLEAN.encode(), into="clean")
    assert {"Amount": {"$decimal": "1200.50"}, "Date": {"$date": "2024-01-31"}} in [one["props"] for one in clean]
    assert imported(SAVED_OTHERWISE[form])[1] == clean


def test_ambiguous_dates_stay_text_with_the_cause(imported):
    report, elements = imported(b"Source,Target,Date\na,b,01/02/2024\n")
    assert "line 2" in report["warnings"][0] and "month first" in report["warnings"][0]
    assert elements[-1]["props"] == {"Date": "01/02/2024"}


def test_named_columns_and_a_second_import(imported):
    rows = b"Note,Payer,Payee\nrent,007,7\n"
    _, elements = imported(rows, "--from", "payee", "--to", "Payer")
    assert (elements[-1]["from"], elements[-1]["to"], elements[-1]["props"]) == ("7", "007", {"Note": "rent"})
    report, again = imported(rows, "--from", "payee", "--to", "Payer")
    assert (report["edges_added"], again) == (0, elements)


def test_an_open_quote_costs_one_row(imported):
    report, _ = imported(b'Source,Target\na,"b\nc,d\ne,f\n')
    assert (report["rows"], report["edges_added"], [row["line"] for row in report["rejected"]]) == (3, 2, [2])


def test_a_file_that_is_not_utf8_is_refused_without_a_trace(skein, tmp_path):
    (tmp_path / "old.csv").write_bytes(CLEAN.encode("latin-1"))
    message = skein.run("import", tmp_path / "old.csv", "--into", tmp_path / "store", status=1).stderr
    assert "old.csv, line 3" in message and "UTF-8" in message
    assert not (tmp_path / "store").exists()


@pytest.mark.parametrize(
    ("prefix", "nodes", "edges", "rejected"),
    [("01", 3, 3, []), ("02", 4, 4, []), ("04", 4, 3, [5]), ("06", 2, 5, []), ("07", 8, 5, []), ("10", 3, 2, [])],
)
def test_shared_inputs(imported, shared, prefix, nodes, edges, rejected):
    report, _ = imported(next((shared / "inputs").glob(prefix + "*.csv")).read_bytes())
    assert (report["nodes_added"], report["edges_added"]) == (nodes, edges)
    assert [row["line"] for row in report["rejected"]] == rejected
    assert report["rows"] == edges + len(rejected)


def test_shared_inputs_keep_their_values(imported, shared):
    def elements(prefix):
        report, found = imported(next((shared / "inputs").glob(prefix + "*.csv")).read_bytes(), into=prefix)
        return report, {one["id"] for one in found if one["kind"] == "node"}, [one for one in found if "from" in one]

    _, names, edges = elements("01")
    assert "Zoë Marsk" in names and sum(edge["props"]["Weight"] for edge in edges) == 7
    assert 'Marn "Ledger" Osk' in elements("02")[1]
    report, names, edges = elements("04")
    assert "target" in report["rejected"][0]["reason"] and report["blank_rows"] == 1 and "" not in names
    assert {"Note": "met twice,\nboth times at the quay"} in [edge["props"] for edge in edges]
    report, _, edges = elements("06")
    sums = Counter()
    for edge in edges:
        sums[edge["from"][0] + edge["to"][0]] += Decimal(edge["props"]["Amount"]["$decimal"])
    assert {pair: str(total) for pair, total in sums.items()} == {"NP": "450.40", "PN": "40.00", "PP": "5.00"}
    assert "identical" in report["warnings"][0]
    assert elements("07")[1] == {"0042", "42", "42.0", "12e3", "12000", "NA", "9007199254740993", "9007199254740992"}
    assert elements("10")[1] == {"Moss\bGrove", 'R&D <north> "annex"', "Lantern 🏮 Club"}


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", [("nodes", "edges"), ("edges", "nodes")])
def test_a_table_of_nodes_without_ids_is_joined_by_label(skein, store, shared, order, together):
    files = [shared / f"inputs/05-no-id-{part}.csv" for part in order]
    for some in [files] if together else [[file] for file in files]:
        skein.run("import", *some, "--into", store)
    elements = skein.dump(store)
    flags = {one["id"]: one["props"]["Flagged"] for one in elements if one["kind"] == "node"}
    assert flags == {"10": "no", "20": "yes", "30": "yes", "40": "no"}
    assert sorted((one["from"], one["to"]) for one in elements if "from" in one) == [("10", "20"), ("20", "30")]


def test_clashing_ids_are_told_and_kept_apart(skein, store, shared):
    first, second = (shared / f"inputs/08-append-{part}.gexf" for part in "ab")
    skein.run("import", first, "--into", store)
    before = skein.dump(store)
    clashes = skein.json("import", second, "--into", store, "--dry-run")["clashes"]
    assert clashes[0] == {"id": "0", "in_store": "Hale Works", "in_file": "Juniper Foods"} and len(clashes) == 2
    assert skein.json("import", second, "--into", store, "--dry-run", "--same-ids")["nodes_added"] == 0
    assert skein.dump(store) == before
    for _ in range(2):
        skein.run("import", second, "--into", store)
        assert Counter(one["kind"] for one in skein.dump(store)) == {"node": 4, "edge": 2}
    assert all(one in skein.dump(store) for one in before)


def test_github_followers(skein, store, shared):
    report = skein.json("import", shared / "data/github-followers/git_edges.csv", "--into", store)
    assert (report["nodes_added"], report["edges_added"], report["warnings"]) == (37_700, 289_003, [])
    ends = re.findall(r'"from":"(\d+)","to":"(\d+)"', skein.run("dump", store).stdout)
    assert len(set(ends)) == 289_003 and all(start != end for start, end in ends)
    assert Counter(node for pair in ends for node in pair).most_common(1) == [("31890", 9_458)]


def test_enron_email(skein, store, shared):
    rows = shared / "data/enron-email/enron-edges.csv"
    done = skein.run("import", rows, "--into", store)
    assert "125,409 edges and 184 new nodes" in done.stdout
    assert f"{125_409 - 46_445:,} rows are identical" in done.stderr
    told = int(re.search(r"writes about (\d+) MB", done.stderr)[1])
    assert told == pytest.approx(sum(file.stat().st_size for file in store.rglob("*.jsonl")) / 1e6, rel=0.15)
    pattern = r'"from":"(\d+)","to":"(\d+)","props":{"time":{"\$instant":"(\d{4})[^}]*},"reciptype":"(\w+)"'
    starts, ends, years, kinds = zip(*re.findall(pattern, skein.run("dump", store).stdout), strict=True)
    pairs = Counter(zip(starts, ends, strict=True))
    assert (len(pairs), pairs["178", "178"], sum(n for (a, b), n in pairs.items() if a == b)) == (3_129, 10_082, 16_483)
    assert Counter(kinds) == {"to": 81_023, "cc": 22_193, "bcc": 22_193}
    assert Counter(map(int, years)) == {1979: 174, 1998: 82, 1999: 3_715, 2000: 44_059, 2001: 68_888, 2002: 8_491}
    assert skein.json("import", rows, "--into", store)["edges_already_there"] == 125_409


@pytest.mark.parametrize(
    ("title", "cells", "options", "values"),
    [
        ("Date", ["01/02/2024"], ["--dates", "month-first"], [{"$date": "2024-01-02"}]),
        ("Date", ["31/01/2024"], ["--dates", "month-first"], [{"$date": "2024-01-31"}]),
        ("Date", ["Mar 25, 2015", "25-Mar-15", "3/25/15"], [], [{"$date": "2015-03-25"}] * 3),
        ("Since", ["2018"] * 4 + ["2020-06"], [], [{"$date": "2018"}] * 4 + [{"$date": "2020-06"}]),
        ("StartDate", ["45000", "45000.5"], [], [{"$date": "2023-03-15"}, {"$instant": "2023-03-15T12:00:00"}]),
        ("end_date", ["20240131", "1999"], [], [{"$date": "2024-01-31"}, {"$date": "1999"}]),
        ("Updates", ["45000"], [], [45000]),
        ("Version", ["1.2.10"], [], ["1.2.10"]),
        ("Sum", ["1.234"], ["--decimal", "comma"], [1234]),
        (
            "Sum",
            ["-$1,200.50", "($3.00)", "USD 1.2E+03"],
            [],
            [{"$decimal": n} for n in ("-1200.50", "-3.00", "1.2E+03")],
        ),
        ("Sum", ["1 200,50 kr"], [], [{"$decimal": "1200.50"}]),
        ("Sum", ["17.10-"], [], [{"$decimal": "-17.10"}]),
        ("Born", ["26076"], [], [{"$date": "1971-05-23"}]),
        ("Sum", ["5 kg", "7%"], [], ["5 kg", "7%"]),
    ],
)
def test_spellings(imported, title, cells, options, values):
    rows = "".join(f"{number};b;{cell}\n" for number, cell in enumerate(cells))
    _, elements = imported(f"Source;Target;{title}\n{rows}".encode(), *options)
    edges = sorted((one for one in elements if one["kind"] == "edge"), key=lambda edge: edge["from"])
    assert [edge["props"][title] for edge in edges] == values


def test_currencies_are_kept_and_a_mix_is_pointed_out(imported):
    report, elements = imported("Source,Target,Sum\na,b,€5\na,c,6 GBP\n".encode())
    assert {one["props"].get("Sum currency") for one in elements} == {None, "€", "GBP"}
    assert "mixes currencies" in report["warnings"][0]


def test_an_older_encoding_is_offered_with_examples(skein, imported, tmp_path):
    (tmp_path / "old.csv").write_bytes(CLEAN.encode("cp1252"))
    assert "windows-1252 gives “Zoë”" in skein.run("import", tmp_path / "old.csv", "--into", "x", status=1).stderr
    assert imported(CLEAN.encode("cp1252"), "--encoding", "windows-1252")[1] == imported(CLEAN.encode(), into="b")[1]


def test_rejected_rows_are_saved_whole(imported, tmp_path):
    imported(b'Source,Target,Note\na,,"=1+1, twice"\nb,c,\n', "--rejected", tmp_path / "left.csv")
    titles, row = csv.reader((tmp_path / "left.csv").read_text("utf-8-sig").splitlines())
    assert titles == ["File", "Line", "Reason", "Source", "Target", "Note"]
    assert (row[:2], row[3:]) == (["rows.csv", "2"], ["a", "", "'=1+1, twice"]) and "no target" in row[2]


def test_gephi_tables_are_joined_by_id_or_name(skein, store, tmp_path):
    (tmp_path / "n.csv").write_text("Id,Label,Type\n1,Ada,Person\n2,Hale,Firm\n")
    (tmp_path / "e.csv").write_text("Source,Target,Type\n1,Hale,Undirected\n2,Cy,Directed\n")
    report = skein.json("import", tmp_path / "e.csv", tmp_path / "n.csv", "--into", store)
    elements = claims(skein.dump(store))
    assert {"kind": "node", "id": "2", "labels": ["Firm"], "props": {"name": "Hale"}} in elements
    edges = {(one["from"], one["to"]): one["props"] for one in elements if "from" in one}
    assert edges == {("1", "2"): {"$directed": False}, ("2", "Cy"): {}}
    assert "line 3, matches no single row" in report["warnings"][0]


def test_a_table_of_nodes_is_known_in_any_order_and_its_totals_are_no_node(imported):
    report, elements = imported(b"Staff,Name,Id\n5,Hale,007\n6,Iris,8\nTotal,,11\n")
    assert sorted(one["id"] for one in elements) == ["007", "8"] and report["rejected"][0]["line"] == 4


MAPPING = {
    "columns": [
        {"name": "Owner", "use": "node-key", "label": "Person"},
        {"name": "Firm no", "use": "node-key", "label": "Company"},
        {"name": "Firm", "use": "node-name", "node": "Firm no"},
        {"name": "Agent", "use": "node-key"},
        {"name": "Share", "use": "edge-property", "edge": 1, "holds": "text"},
        {"name": "Secret", "use": "left-out"},
    ],
    "edges": [
        {"from": "Owner", "to": "Firm no", "type": "OWNS", "directed": True},
        {"from": "Agent", "to": "Firm no", "type": "SERVES", "directed": False},
    ],
}


def test_a_mapping_makes_several_nodes_and_edges_of_a_row(imported, tmp_path):
    (tmp_path / "map.json").write_text(json.dumps({"skein_mapping": 1, "tables": [MAPPING]}))
    rows = b"Agent,SHARE,Firm,Firm no,Owner,Secret,New\nLex,60,Hale,007,Ada,x,1\n,40,,007,Bo,y,\n"
    report, elements = imported(rows, "--mapping", tmp_path / "map.json", "--save-mapping", tmp_path / "again.json")
    assert {"kind": "node", "id": "007", "labels": ["Company"], "props": {"name": "Hale"}} in elements
    assert {one["from"]: (one["type"], one["props"]) for one in elements if "from" in one} == {
        "Ada": ("OWNS", {"Share": "60", "New": 1}),
        "Bo": ("OWNS", {"Share": "40"}),
        "Lex": ("SERVES", {"New": 1, "$directed": False}),
    }
    assert report["rejected"] == [] and "line 3, lacks an end" in report["warnings"][0]
    assert imported(rows, "--mapping", tmp_path / "again.json", into="other")[1] == elements


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"skein_mapping": 2, "tables": [MAPPING]}, "newer version"),
        ({"skein_mapping": 1, "tables": [MAPPING]}, "needs a column “Owner”"),
        ({"skein_mapping": 1, "tables": [MAPPING | {"edges": []}]}, "edge that is not listed"),
        ({"skein_mapping": 1, "tables": [{"edges": [{"from": "Source"}]}]}, "“Source” is not a column"),
        ({"skein_mapping": 1, "tables": [{"columns": [7]}]}, "unknown"),
        ([], "not a mapping"),
    ],
)
def test_a_mapping_that_does_not_fit_is_refused(skein, tmp_path, mapping, cause):
    (tmp_path / "map.json").write_text(json.dumps(mapping))
    (tmp_path / "a.csv").write_text(CLEAN)
    arguments = [tmp_path / "a.csv", "--into", tmp_path / "store", "--mapping", tmp_path / "map.json"]
    assert cause in skein.run("import", *arguments, status=1).stderr
    assert not (tmp_path / "store").exists()


@pytest.mark.parametrize("store_format", ["folder", "fgraph"])
def test_an_update_from_the_command_line(skein, imported, tmp_path, store_format):
    skein.run("new", tmp_path / "store", "--format", store_format)
    imported(b"Source,Target\na,b\nb,c\n")
    skein.apply(tmp_path / "store", {"kind": "node", "id": "a", "delete": True})
    report, elements = imported(b"Source,Target\na,b\nb,d\n", "--update")
    assert (report["edges_added"], report["edges_removed"], report["nodes_removed"]) == (1, 1, 1)
    assert sorted(one["id"] for one in elements if one["kind"] == "node") == ["b", "d"]
    assert imported(b"Source,Target\na,b\nb,c\n", "--update")[0]["edges_added"] == 1


def test_an_xml_file_may_be_longer_than_one_tag_may(skein, store, tmp_path):
    padding = f"<!--{'x' * 1000}-->" * 70_000
    (tmp_path / "long.graphml").write_text(f'<graphml><graph>{padding}<node id="a"/></graph></graphml>')
    assert skein.json("import", tmp_path / "long.graphml", "--into", store)["nodes_added"] == 1
