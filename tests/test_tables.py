import io
from fractions import Fraction as F

import openpyxl
import pytest

from lossquiz.tables import AmbiguousNumberError, heading, read_numbers, read_sheets

ROSTER = [["Name", "Email"], ["Müller, Zoë", "zoe@example.edu"], ["José Peña", "jose@example.edu"]]
TEXT = 'Name,Email\n"Müller, Zoë",zoe@example.edu\nJosé Peña,jose@example.edu\n'


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def numbers(cells, separator="\t", mark=None):
    [sheet] = read_sheets("".join(f'k{separator}"{cell}"\n' for cell in cells).encode())
    return read_numbers(sheet, {"y": 1}, mark)["y"]


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", ",,\n\n", "\n---\n")),
        *(("sep=;\n" * (mark == ";") + "\n".join(map(mark.join, ROSTER))).encode() for mark in (";", "\t", " | ")),
        TEXT.replace("é", "e\N{COMBINING ACUTE ACCENT}").encode(),
    ],
)
def test_a_text_file_reads_the_same_however_it_was_saved(content):
    [sheet] = read_sheets(content)
    assert [row.cells for row in sheet.rows] == ROSTER


def test_a_workbook_gives_its_visible_sheets_as_they_are_shown():
    book = openpyxl.Workbook()
    book.active.title = "Marks"
    book.active.append([])
    book.active.append(["007", 3, 0.1 + 0.2, None, "#DIV/0!"])
    book.create_sheet("Empty")
    hidden = book.create_sheet("Hidden")
    hidden.append([1])
    hidden.sheet_state = "hidden"
    [sheet] = read_sheets(saved(book))
    assert (sheet.name, sheet.rows) == ("Marks", [(2, ["007", "3", "0.3", "", "#DIV/0!"])])


@pytest.mark.parametrize("cells", [["ZZ900000"], ["A1", "XFD1048576"]])
def test_a_stray_cell_far_away_is_refused(cells):
    book = openpyxl.Workbook()
    for cell in cells:
        book.active[cell] = 1
    with pytest.raises(ValueError, match="stray cell"):
        read_sheets(saved(book))


def test_a_workbook_is_measured_unpacked():
    book = openpyxl.Workbook()
    book.active["A1"] = "a" * 30_000
    with pytest.raises(ValueError, match="unpacks"):
        read_sheets(saved(book), most_bytes=20_000)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n\n", "empty"),
        (b"PK\x03\x04 cut short", "not a spreadsheet"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "neither text"),
    ],
)
def test_an_unreadable_file_names_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_sheets(content)


def test_headings_match_whatever_their_case_spacing_or_unit():
    assert {heading(cell) for cell in ("First Name", "first_name", " FIRSTNAME (legal)", "Ｆirst-name")} == {
        "firstname"
    }


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000"], ["1234.5", "2000"]),
        (["1.234,5", "2.000"], ["1234.5", "2000"]),
        (["1,250", "0,125"], ["1.25", "0.125"]),
        (["1 234,5", "1'000"], ["1234.5", "1000"]),
        (["1.234"], ["1.234"]),
        (["−1", "(2)", "3-", "+4", "１２"], ["-1", "-2", "-3", "4", "12"]),
        (["$3", "-$4", "($5)"], ["3", "-4", "-5"]),
        (["5 km/h", "6.5km/h"], ["5", "6.5"]),
        (["25%", "1.5 %"], ["0.25", "0.015"]),
        (["1.5E-03", "1/3"], ["0.0015", "1/3"]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert numbers(cells) == list(map(F, values))


@pytest.mark.parametrize(("cell", "separator"), [("1,500", ","), ("1,500", "\t"), ("1.500", ";")])
def test_a_doubtful_mark_is_not_guessed(cell, separator):
    with pytest.raises(AmbiguousNumberError, match=r"Row 2.*1500"):
        numbers(["7", cell], separator)
    assert {numbers([cell], separator, mark)[0] for mark in ("point", "comma")} == {F(3, 2), 1500}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["1", ""], "Row 2: y is blank"),
        (["1", "n/a"], "Row 2: “n/a”"),
        (["1", "2024-01-05"], "Row 2: “2024-01-05”"),
        (["1", "2 1/2"], "Row 2: “2 1/2”"),
        (["1", "1/0"], "Row 2: “1/0”"),
        (["1.5", "2,5"], "Row 2.*decimal point"),
        (["1 kg", "500 g"], "Row 2.*unit"),
    ],
)
def test_a_faulty_cell_is_named(cells, cause):
    with pytest.raises(ValueError, match=cause):
        numbers(cells)
