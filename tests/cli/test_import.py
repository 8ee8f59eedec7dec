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
