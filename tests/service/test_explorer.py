import gzip
import io
import random
import re
import statistics
from fractions import Fraction
from html import unescape

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from exercises.exploring import comparison
from exercises.exploring.examples import EXAMPLES
from tests.support.files import brought, encoding_that_spells, hidden_fields

POINTS = "x,y\n1,1\n2,3\n3,5\n4,5\n"
pytestmark = pytest.mark.django_db


@pytest.fixture
def fit(client):
    def post(readings=POINTS, model="origin", loss=("squared",), file=None, **fields):
        upload = {"file": SimpleUploadedFile("data", file)} if file else {}
        return client.post("/explore/", {"readings": readings, "model": model, "loss": loss, **upload, **fields})

    return post


def found(pattern, page):
    return [unescape(text).replace("−", "-") for text in re.findall(pattern, page.text, re.DOTALL)]


def best(page):
    return found(r"data-best>(.*?)<", page)


def error(page):
    return found(r'role="alert">(.*?)<', page)[0]


def link(page):
    return found(r'data-link="(.*?)"', page)[0]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the experiment"])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def cloud(count, places):
    draw = random.Random(count)
    return "".join(f"{draw.uniform(0, 99):.{places}f},{draw.uniform(0, 99):.{places}f}\n" for _ in range(count))


def test_each_loss_gets_its_exact_minimiser_and_three_pictures(fit):
    page = fit(loss=["squared", "absolute"])
    assert best(page) == ["w = 7/5 (1.4)", "every w from 5/4 (1.25) to 3/2 (1.5)"]
    assert found(r"data-risk>(.*?)<", page) == ["3/10 (0.3)", "1/2 (0.5)"]
    assert page.text.count("<figure>") == 6


def test_each_fit_is_judged_by_every_loss(fit):
    table = fit("1\n2\n9\n", "constant", ["squared", "absolute", "max"]).context["view"].comparison.table
    assert [[score.risk for score in row.scores] for row in table] == [
        ["12.667", "3.3333", "5"],
        ["16.667", "2.6667", "7"],
        ["13.667", "3.6667", "4"],
    ]
    assert [[score.is_least for score in row.scores].index(True) for row in table] == [0, 1, 2]


def test_the_best_constants_are_the_usual_summaries(client):
    y = [int(text) for text in EXAMPLES["commute"].readings.split()[1:]]
    expected = [statistics.mean(y), statistics.median(y), (min(y) + max(y)) / 2, statistics.mode(y)]
    assert [Fraction(text.split()[2]) for text in best(client.get("/explore/?example=commute"))] == expected


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_has_a_fit_for_each_of_its_losses(client, name):
    assert len(best(client.get("/explore/", {"example": name}))) == len(EXAMPLES[name].losses)


def test_the_curve_of_zero_one_loss_is_level_between_hits(fit):
    (panel,) = fit("1\n1\n4\n6\n", "constant", ["zero-one"]).context["view"].comparison.panels.values()
    points = panel.fit.figures[1]["curves"][0]["points"]
    assert [point for point in points if point[1] < 1] == [[1, 0.5], [4, 0.75], [6, 0.75]]
    assert points.count([4, 1]) == 2


@pytest.mark.parametrize(
    ("readings", "fields"),
    [
        ("name;Zeit (s);Höhe\nAda;1;1,5\nBo;2;-3,25\nCy;3;1/3\n", {}),
        ("x,y\n1,0.000000000000123\n2,1.500\n3,123456789012.3456789012345\n", {}),
        ("x,y\n1,1\n2,3\n4,4\n", {"x": "y", "y": "x"}),
        ("n,a,b\n3,1,1\n1,2,3\n2,4,4\n", {"weights": "n"}),
        ('"a;b","c;d"\n1,1\n2,3\n4,4\n', {}),
        ("id,mark\n90210,1\n90211,3\n", {"model": "constant"}),
        ('height\n"1,5"\n2\n7\n', {"model": "constant"}),
    ],
)
def test_a_link_shows_the_same_view_to_anybody_and_leaves_other_columns_out(client, fit, readings, fields):
    page = fit(readings, loss=["squared", "pinball"], tau="1/3", **{"model": "line", **fields})
    shared, projected = (
        client.get(link(page).replace("/explore/", path)) for path in ("/explore/", "/explore/projected/")
    )
    assert best(page) == best(shared) == best(projected)
    assert len(best(page)) == 2
    assert not re.search("Ada|90210", shared.text)


@pytest.mark.parametrize("readings", ["3\n1\n4\n", "mark\n3\n1\n4\n"])
def test_one_column_under_a_line_points_to_the_constant(fit, readings):
    assert "choose “A constant”" in error(fit(readings, "line"))


def test_a_rounded_fit_says_so_and_large_values_are_written_out(fit):
    page = fit("pay\n31000\n45000\n90000\n", "constant", ["squared", "absolute"])
    assert found(r'scope="row">\w+<span>(.*?)<', page) == ["h ≈ 55333.3", "h = 45000"]
    assert found(r"<td>(?:<strong>)?(.*?)<", page) == ["633555555.6", "23111.1", "740333333.3", "19666.7"]


def test_a_link_that_was_cut_short_says_so(client, fit):
    assert "damaged" in error(client.get(link(fit())[:-5]))


def test_readings_too_long_for_a_link_are_still_fitted_on_a_light_page(fit):
    page = fit(cloud(500, 15), "line", ["squared", "absolute", "huber", "max"])
    assert (len(best(page)), link(page)) == (4, "")
    assert len(gzip.compress(page.content)) < 60_000
    assert link(fit(cloud(500, 2), "line"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"readings": "x,y\n1,1\n2,oops\n3,5\n"}, "Row 3: “oops”"),
        ({"readings": "\n\nx,y\n1,1\n2,\n3,5\n"}, "Row 5: y is blank"),
        ({"readings": "1,1\n2,1e16\n"}, "Row 2: y is beyond"),
        ({"readings": "1,1\n2,1\n1e-41,1\n"}, "Row 3: x is finer"),
        ({"readings": "x,y,n\n1,1,1\n2,3,-1\n", "weights": "n"}, "Row 3: a weight"),
        ({"readings": "a,b,c\n1,2,3\n"}, "Columns and decimal mark"),
        ({"readings": "x;y\n1;1.500\n"}, "point or a comma"),
        ({"readings": " "}, "Paste some readings"),
        ({"readings": "1,2\n" * 501}, "501 readings"),
        ({"readings": "1,2\n" * 5000}, "5,000 rows"),
        ({"readings": "1" * 100_001}, "100,000 characters"),
        ({"file": b"1,2\n" * 60_000}, "larger than 200 kB"),
        ({"file": b"1,2\n" * 6000}, "6,000 rows"),
        ({"file": workbook(Wide=[[1]] * 400 + [{"ZZ": 1}])}, "100,000 cells"),
        ({"loss": []}, "at least one"),
        ({"loss": ["(y - h)^2"]}, "listed losses"),
        ({"loss": ["squared", "absolute", "max", "lp", "huber"]}, "at most 4"),
        ({"loss": ["lp"], "p": "9999"}, "For p, give a number from 0.1 to 20"),
        ({"loss": ["pinball"], "tau": "most"}, "For τ, “most”"),
        ({"model": "cubic"}, "three models"),
    ],
)
def test_bad_input_names_its_cause_and_stays_in_the_box(fit, fields, cause):
    page = fit(**fields)
    assert page.status_code == 422
    assert cause in error(page)
    assert found(r"<textarea.*?>\n(.*?)</textarea>", page) == [fields.get("readings", POINTS)]


def test_a_loss_without_a_fit_says_why_and_leaves_the_others(fit):
    page = fit(cloud(101, 0), "line", ["squared", "lp", "zero-one"], p="0.5")
    assert len(best(page)) == 1
    assert [re.search(r"is (\d+) readings", text)[1] for text in found(r'"caution">(.*?)<', page)] == ["40", "100"]
    assert "every x is the same" in fit("1,1\n1,2\n", "line").text


def test_a_search_that_runs_out_of_time_leaves_the_other_fits(fit, monkeypatch):
    monkeypatch.setattr(comparison, "_SECONDS", -1)
    page = fit("1,1\n2,3\n3,7\n", loss=["squared", "lp"], p="1.001")
    assert best(page) == ["w = 2"]
    assert "the search took more than" in page.text


def test_a_file_lands_in_the_box_with_its_rows_where_they_were(fit):
    page = fit(file=workbook(Run=[["Springs"], [], ["x", "y"], [1, 0.5], [2, "?"]]))
    assert error(page).startswith("Row 5: “?”")
    (text,) = found(r"<textarea.*?>\n(.*?)</textarea>", page)
    assert text.splitlines()[4] == "2\t?"
    assert best(fit(text.replace("?", "1"))) == ["w = 1/2 (0.5)"]


def test_one_of_several_sheets_must_be_chosen(fit):
    file = workbook(Monday=[[1, 2]], Tuesday=[[1, 3]])
    assert "“Monday”, “Tuesday”" in error(fit(file=file))
    assert best(fit(file=file, sheet="tuesday")) == ["w = 3"]


def box(page):
    return found(r"<textarea.*?>\n(.*?)</textarea>", page)[0]


def test_another_sheet_can_be_chosen_without_the_file_and_edits_are_kept(fit):
    asked = fit(file=workbook(Monday=[[1, 2]], Tuesday=[[1, 3]]))
    assert best(fit("1,7", **hidden_fields(asked))) == ["w = 7"]
    monday = fit(sheet="Monday", **hidden_fields(asked))
    tuesday = fit(box(monday), sheet="Tuesday", **hidden_fields(monday))
    edited = fit("1,4", sheet="Tuesday", **hidden_fields(tuesday))
    assert [best(page) for page in (monday, tuesday, edited)] == [["w = 2"], ["w = 3"], ["w = 4"]]


@pytest.mark.parametrize(
    ("readings", "model"),
    [("2, 3, 5\n7, 8", "constant"), ("2\n3, 4\n5\n6", "constant"), ("1,900\n2,950\n3,1,050", "line")],
)
def test_no_number_is_passed_over_in_rows_of_unlike_length(fit, readings, model):
    assert "Cannot tell which column" in error(fit(readings, model))


@pytest.mark.parametrize("readings", ["2, 3 and 7", "2, 3, and 7", "2 3 and 7", "2; 3 and 7", "1 and 7"])
def test_a_list_may_end_with_and(fit, readings):
    assert best(fit(readings, "constant")) == ["h = 4"]


def test_a_guessed_encoding_can_be_changed(fit):
    page = fit(file=brought("groesse-1252.csv"))
    page = fit(box(page), encoding=encoding_that_spells(page, "Größe"), **hidden_fields(page))
    assert box(page).startswith("Größe;Gewicht")


@pytest.mark.parametrize(
    "source",
    [
        {"file": brought("salaries.csv")},
        {"file": workbook(Pay=[["32,000"], ["45,500"], ["51,250"], ["120,000"]])},
        {"readings": "32,000\n45,500\n51,250\n120,000"},
    ],
    ids=["csv", "xlsx", "typed"],
)
def test_salaries_are_one_column(fit, source):
    page = fit(model="constant", **source)
    assert "point or a comma" in error(page)
    assert best(fit(box(page), "constant", decimal="point", **hidden_fields(page))) == ["h = 124375/2 (62187.5)"]
    assert "needs two columns" in error(fit(box(page), "line"))


def test_settings_stay_with_their_readings(fit):
    page = fit("a,b\n1,2\n", x="2", y="1")
    carried = hidden_fields(page) | {"x": "2", "y": "1"}
    assert "<details open" in page.text
    assert best(fit("a,b\n1,4\n", **carried)) == ["w = 1/4 (0.25)"]
    assert best(fit("c,d\n1,4\n", **carried)) == best(fit(file=b"a,b\n1,4\n", **carried)) == ["w = 4"]


def test_headings_stay_text(fit):
    page = fit("<b>x</b>,$<script>$\n1,1\n2,3\n", loss=["squared", "max"])
    assert len(best(page)) == 2
    assert "<b>" not in page.text
    assert "<script>" not in page.text


def test_an_administrator_can_close_it(client, student, settings):
    settings.OPEN_TO_VISITORS = False
    assert (client.get("/explore/").status_code, student.get("/explore/").status_code) == (302, 200)
