import io
import tracemalloc
from fractions import Fraction as F

import openpyxl
import pytest

from lossquiz.core.tables import AmbiguousNumberError, Limits, heading, read_numbers, read_sheets, text_as_sheet
from lossquiz.core.tables.readings import find_readings
from lossquiz.core.tables.text import decode, other_guesses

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
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", ",,\n\n", "\n---\n", ";\n")),
        *(("sep=;\n" * (mark == ";") + "\n".join(map(mark.join, ROSTER))).encode() for mark in (";", "\t", " | ")),
        TEXT.replace("é", "e\N{COMBINING ACUTE ACCENT}").encode(),
    ],
)
def test_a_text_file_reads_the_same_however_it_was_saved(content):
    [sheet] = read_sheets(content)
    assert [row.cells for row in sheet.rows] == ROSTER


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Łukasz Żółciński\nPaweł Świętochowicz", "cp1250"),
        ("Jiří Dvořák\nŠárka Černá", "cp1250"),
        ("Ayşe Yılmaz\nÇağrı Öztürk", "cp1254"),
        ("Иван Петров\nАнна Смирнова", "cp1251"),
        ("山田太郎\n佐藤花子", "cp932"),
    ],
)
def test_names_in_other_alphabets_are_guessed_rightly(names, encoding):
    assert decode(f"Name\n{names}\n".encode(encoding)).text == f"Name\n{names}\n"


@pytest.mark.parametrize(
    ("headings", "encoding"),
    [("Größe;Gewicht", "cp1252"), ("Délka;Šířka", "cp1250"), ("Sıcaklık;Süre", "cp1254"), ("Größe;Maß", "utf-16-le")],
)
@pytest.mark.parametrize("rows", [4, 200])
def test_readings_do_not_outweigh_their_headings(headings, encoding, rows):
    text = f"{headings}\r\n" + "".join(f"{150 + row};{row * 7 % 90}\r\n" for row in range(rows))
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("text", [TEXT, "Größe;Gewicht\n170;65\n", "x,y\n1,£3\n"])
def test_whatever_the_guess_the_right_spelling_is_offered_once(text, encoding):
    content = text.encode(encoding)
    offered = other_guesses(content, guess := decode(content).guess)
    assert offered[0] == guess
    assert [decode(content, each.encoding).text for each in offered].count(text) == 1
    assert decode(text.encode()).guess is None


@pytest.mark.parametrize(("name", "cause"), [("utf-8", "not text in"), ("zlib", "not an"), ("punycode", "not an")])
def test_an_encoding_that_does_not_fit_is_refused(name, cause):
    with pytest.raises(ValueError, match=cause):
        decode(b"Zo\xeb", name)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\n" * 1_000_000, "Too long"),
        (b"a,b\r" * 500_000, "Too long"),
        (b"---\n" * 500_000, "Too long"),
        (b'"\n",' * 500_000, "cells"),
        (b"ab," * 40_000, "columns"),
    ],
    ids=range(5),
)
def test_reading_stops_at_a_limit(content, cause):
    decode(b"a")  # the library loads its models once
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        read_sheets(
            content, Limits(rows=100, columns=50, cells=100_000 if cause == "cells" else 10**6, too_long="Too long")
        )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(content) + 4 * 10**6


def test_blank_rows_and_other_sheets_do_not_count_towards_a_limit():
    limits, book = Limits(rows=2, too_long="Too long"), openpyxl.Workbook()
    assert len(read_sheets(b"a,b\n1,2\n" + b",\n" * 50, limits)[0].rows) == 2
    book.active["B2"], book.active["C9"], long = 1, 2, book.create_sheet("Long")
    for number in range(3):
        long.append([number])
    assert read_sheets(saved(book), limits, only="sheet")[0].rows == [(2, ["", "1"]), (9, ["", "", "2"])]
    with pytest.raises(ValueError, match="Too long"):
        read_sheets(saved(book), limits)


def found(text, names, mark=None):
    columns = find_readings([text_as_sheet(text)], dict.fromkeys(names), mark).columns
    return [[float(value) for value in column] for column in columns.values()]


@pytest.mark.parametrize(
    "text",
    [
        "2, 3, 5",
        "2 3 5",
        "2,3,5",
        "2; 3; 5;",
        "[2, 3, 5]",
        "(2, 3, 5)",
        "y = 2, 3, 5",
        "marks\n2 3 5",
        "2,0 3 5",
        "y,\n2,\n3,\n5,",
    ],
)
def test_one_column_as_people_type_it(text):
    assert found(text, "y") == [[2, 3, 5]]


@pytest.mark.parametrize(
    "text",
    [
        "(1, 200)\n(3, 400)",
        "[(1, 200), (3,400)]",
        "x, y\n(1,0; 200) (3; 400)",
        "1 200\n3   400",
        "x (s) y (cm)\n1,0 200\n3 400",
        "1,200\n3,400",
        "x,y;\n1,200;\n3,400;",
        "y: 200 400\nx = 1, 3",
    ],
)
def test_pairs_as_people_type_them(text):
    assert found(text, "xy") == [[1, 3], [200, 400]]


@pytest.mark.parametrize("text", ["32,000\n45,500", "pay\n32,000\n45,500", "32,000, 45,500", "$32,000\n$45,500"])
def test_a_thousands_comma_does_not_make_two_columns(text):
    assert found(text, "y", "point") == [[32_000, 45_500]]
    with pytest.raises(ValueError, match="point or a comma"):
        found(text, "y")
    with pytest.raises(ValueError, match=r"Cannot tell|point or a comma"):
        found(text, "xy")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2, 3,5", "one number or two"),
        ("1 2\n3 4 5", "Row 2 has 3"),
        ("x: 1 2\ny: 1 2 3", "length"),
        ("2 1/2", "Row 1"),
    ],
)
def test_a_doubtful_list_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        found(text, "y")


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
        read_sheets(saved(book), Limits(bytes=20_000))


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
