import datetime
import struct
import zipfile

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from test_import import claims

SHEET = "xl/worksheets/sheet1.xml"
EDGES = [["Source", "Target"], ["a", "b"]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


@pytest.fixture
def imported(skein, path, tmp_path):
    def run(book, *options):
        if book:
            book.save(path)
        report = skein.json("import", path, "--into", tmp_path / "store", *options)
        return report, claims(skein.dump(tmp_path / "store"))

    return run


def replace_part(path, name, text):
    with zipfile.ZipFile(path) as old:
        parts = {part: old.read(part) for part in old.namelist()} | {name: text}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for part, content in parts.items():
            new.writestr(part, content)


@pytest.mark.parametrize("from_1904", [False, True])
def test_cells_read_as_their_author_saw_them(imported, from_1904):
    cells = {
        "day": (datetime.date(2024, 1, 31), None, {"$date": "2024-01-31"}),
        "month": (datetime.date(2020, 6, 1), "mmm yyyy", {"$date": "2020-06"}),
        "moment": (datetime.datetime(2024, 1, 31, 9, 30), None, {"$instant": "2024-01-31T09:30:00"}),
        "hour": (datetime.time(9, 30), None, "09:30:00"),
        "money": (1200.5, '[Red]#,##0.00 "days"', {"$decimal": "1200.50"}),
        "noise": (0.1 + 0.2, None, {"$decimal": "0.3"}),
        "code": (42, "00000", "00042"),
        "flag": (True, None, True),
        "text": ("0042 <é>", None, "0042 <é>"),
    }
    book = workbook(Sheet=[["Ledger"], [], ["Source", "Target", *cells], [7, "b", *(one[0] for one in cells.values())]])
    book.active.merge_cells("A1:D1")
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    for cell, (_, number_format, _) in zip(book.active[4][2:], cells.values(), strict=True):
        cell.number_format = number_format or cell.number_format
    report, elements = imported(book)
    assert (elements[-1]["from"], report["blank_rows"]) == ("7", 1)
    assert elements[-1]["props"] == {title: cell[2] for title, cell in cells.items()}


def test_sheets_are_joined_and_notes_left_out(imported):
    book = workbook(Notes=[["Made by", "Ada"]], Links=[*EDGES, ["a", None, None]], People=[["Name", "Age"], ["a", 30]])
    report, elements = imported(book)
    assert {"name": "a", "Age": 30} in [one["props"] for one in elements] and len(elements) == 3
    assert [(row["file"], row["line"]) for row in report["rejected"]] == [("book.xlsx [Links]", 3)]
    assert "“book.xlsx [Notes]” was left out" in report["warnings"][0]


def test_one_sheet_can_be_chosen(skein, imported, path):
    _, elements = imported(workbook(May=EDGES, June=[EDGES[0], ["c", "d"]]), "--sheet", "june")
    assert (elements[-1]["from"], len(elements)) == ("c", 3)
    assert "May, June" in skein.run("import", path, "--into", "x", "--sheet", "July", status=1).stderr


def test_merged_cells_and_what_a_spreadsheet_has_lost_are_pointed_out(imported):
    titles = [["Source", "Target", "Sums"], [None, None, "In", "Out"]]
    book = workbook(Sheet=[*titles, ["a", 1.2345678901234567e17, 1, "=1+1"], [None, "c", 2, 3]])
    for cells in ("A1:A2", "B1:B2", "C1:D1", "A3:A4"):
        book.active.merge_cells(cells)
    report, elements = imported(book)
    edges = {one["to"]: (one["from"], one["props"]) for one in elements if "from" in one}
    assert edges["c"] == ("a", {"In": 2, "Out": 3}) and len(edges) == 2
    assert all(cause in " ".join(report["warnings"]) for cause in ("B3 have more digits", "D3 were saved", "merged"))


def test_rich_text_and_cells_without_names(imported, path):
    workbook(Sheet=EDGES).save(path)
    cell = '<c t="inlineStr"><is>{}</is></c>'.format
    rows = [cell("<t>From</t>") + cell("<t>To</t>"), cell("<r><t>A</t></r><r><t>da</t></r><rPh><t>x</t></rPh>") * 2]
    replace_part(path, SHEET, "<worksheet><sheetData><row>{}</row><row>{}</row></sheetData></worksheet>".format(*rows))
    assert imported(None)[1][-1]["to"] == "Ada"


def declare_size(path, size):
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.rindex(SHEET.encode()) - 22, size)
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:900]), "damaged"),
        (lambda path: declare_size(path, 3 << 30), "limit of 2 GiB"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: declare_size(path, 10), "is damaged"),
        (lambda path: replace_part(path, SHEET, " " * (20 << 20)), "200 times"),
        (lambda path: replace_part(path, SHEET, '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'), "entity"),
        (lambda path: replace_part(path, SHEET, "<a>" * 1000), "nested"),
        (lambda path: replace_part(path, SHEET, "<a>\n<row>"), "sheet1.xml, line 2"),
        (lambda path: replace_part(path, SHEET, '<row><c r="ZZZZZZ1"><v>1</v></c></row>'), "16384 columns"),
        (lambda path: replace_part(path, SHEET, '<row><c r="A1" t="s"><v>99</v></c></row>'), "A1 is missing"),
        (lambda path: replace_part(path, SHEET, "<a/>"), "no rows"),
    ],
)
def test_a_bad_workbook_is_refused_without_a_trace(skein, path, tmp_path, spoil, cause):
    workbook(Sheet=EDGES).save(path)
    spoil(path)
    message = skein.run("import", path, "--into", tmp_path / "store", status=1).stderr
    assert "book.xlsx" in message and cause in message
    assert not (tmp_path / "store").exists()


def test_shared_text_as_excel_saves_it(imported, path):
    workbook(Sheet=EDGES).save(path)
    relation = '<Relationship Id="{}" Type="http://example.org/relationships/{}" Target="{}"/>'.format
    relations = relation("rId1", "worksheet", "worksheets/sheet1.xml") + relation(
        "x", "sharedStrings", "../xl/text.xml"
    )
    replace_part(path, "xl/_rels/workbook.xml.rels", f"<Relationships>{relations}</Relationships>")
    texts = ["<t>From</t>", "<t/>", "<t>To</t>", "<r><t>R&amp;</t></r><r><t>D_x0008_</t></r>", "<t>007</t>"]
    replace_part(path, "xl/text.xml", "<sst>" + "".join(f"<si>{text}</si>" for text in texts) + "</sst>")
    row = '<row r="{0}"><c r="B{0}" t="s"><v>{1}</v></c><c r="D{0}" t="s"><v>{2}</v></c></row>'.format
    replace_part(path, SHEET, f"<worksheet><sheetData>{row(1, 0, 2)}{row(2, 3, 4)}</sheetData></worksheet>")
    edge = imported(None)[1][-1]
    assert (edge["from"], edge["to"]) == ("R&D\b", "007")
