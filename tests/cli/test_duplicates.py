import febrl
import pytest
from conftest import need


def suggested(skein, store, *names):
    skein.apply(store, *({"kind": "node", "id": name, "props": {"name": name}} for name in names))
    return {frozenset((pair["first"], pair["second"])): pair["reasons"] for pair in skein.json("duplicates", store)}


def test_spellings_of_one_name_are_suggested_with_a_reason_and_others_are_not(skein, store):
    same = [
        ("Zoë Østergaard", "ZOE OSTERGAARD", "case, accents"),
        ("Marsk, Ingrid", "Ingrid Marsk", "word order"),
        ("Tobias Quennell", "Tobais Quennell", "a typing slip"),
        ("Hale & Pike Ltd.", "Hale and Pike Limited", "company suffix"),
        ("Norrel S.A.", "Norrel", "company suffix"),
        ("Dr. Ife O'Brien", "Ife OBrien", "title"),
        ("Blue Water Haulage", "Bluewater Haulage", "case, accents"),
        ("P. Vantongeren", "Pieter Vantongeren", "an initial"),
        ("Rosa Maria Delgado", "Rosa Delgado", "an extra word"),
        ("Дмитрий Волков", "Дмитрий Волкав", "a typing slip"),
    ]
    others = ["Flat 12", "Flat 13", "Fund A", "Fund B", "Ann Marsk", "Ada", "Ida", "1.23", "12.3", "王小明", "王小朋", "Ltd", "!"]
    found = suggested(skein, store, *(name for row in same for name in row[:2]), *others)
    assert set(found) == {frozenset(row[:2]) for row in same}
    assert all(reason in found[frozenset(names)] for *names, reason in same)


def test_one_name_for_very_many_nodes_gives_no_more_pairs_than_nodes(skein, store):
    skein.apply(store, *({"kind": "node", "id": f"n{n}", "props": {"name": "Unknown donor"}} for n in range(3000)))
    assert 2999 <= len(skein.json("duplicates", store)) < 2 * 3000


@pytest.mark.parametrize("number", ["3", "4"])
def test_febrl_people_are_found(skein, store, number):
    need(febrl.DATA, "the FEBRL records")
    lines, true = febrl.nodes(number, names_only=False)
    skein.apply(store, *lines)
    found = ((pair["first"], pair["second"]) for pair in skein.json("duplicates", store))
    precision, recall = febrl.precision_and_recall(found, true)
    assert precision > 0.97 and recall > 0.95
