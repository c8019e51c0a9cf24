import io
import json
import subprocess
import sysconfig
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from typer.testing import CliRunner

from exercises.checker import Spec, check
from lossquiz.ops.cli import app
from tests.support.files import brought

COMMAND = Path(sysconfig.get_path("scripts"), "lossquiz")
CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/solve.jsonl").read_text("utf-8").splitlines()]
POINTS = "x,y\n1,1\n2,3\n3,5\n4,5\n"


def solve(content, *arguments):
    return CliRunner().invoke(app, ["solve", *arguments], input=content)


@pytest.fixture(scope="module")
def replies():
    lines = "".join(json.dumps({name: case[name] for name in case if name != "expect"}) + "\n" for case in CASES)
    done = subprocess.run([COMMAND, "solve", "--jsonl"], input=lines, capture_output=True, text=True, check=True)
    return {case["id"]: json.loads(line) for case, line in zip(CASES, done.stdout.splitlines(), strict=True)}


def agrees(expected, got):
    """Fractions must be equal, and decimals equal to twelve digits."""
    if isinstance(expected, dict):
        return expected.keys() == got.keys() and all(agrees(expected[name], got[name]) for name in expected)
    if isinstance(expected, list):
        return len(expected) == len(got) and all(map(agrees, expected, got))
    if "." in str(expected):
        return abs(Fraction(got) / Fraction(expected) - 1) < 1e-12
    return expected == got


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_cases_through_the_installed_command(case, replies):
    expected, reply = case["expect"], replies[case["id"]]
    if "error" in expected:
        assert list(reply) == ["error"]
        assert "The work on this formula" not in reply["error"]
    elif "formula" in expected:
        for name, key in expected["formula"].items():
            spec = Spec.of({"kind": "expression", "key": key, "symbols": case["symbols"]})
            assert check(spec, reply["formula"][name]).verdict == "correct"
    else:
        assert agrees(expected, reply)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"model": None}, "“model” must be given"),
        ({"loss": 3}, "“loss” must be given, as text"),
        ({"y": "1 2"}, "list of numbers"),
        ({"y": [1, None]}, "In y"),
        ({"y": None}, "needs readings"),
        ({"at": {"w": 1}}, "a value for h"),
        ({"loss": "lp", "p": "much"}, "In p"),
        ({"loss": "(y - h)^2", "y": None, "symbols": []}, "“symbols” must be an object"),
    ],
)
def test_a_bad_request_gets_an_error_and_the_run_goes_on(fields, cause):
    good = {"model": "constant", "loss": "squared", "y": [1, 2]}
    output = solve(f"{json.dumps(good | fields)}\n{json.dumps(good)}\n", "--jsonl").stdout
    first, second = map(json.loads, output.splitlines())
    assert cause in first["error"]
    assert second["best"] == [{"h": "3/2"}]


def test_a_person_gets_the_answer_and_its_working():
    output = solve(POINTS, "-", "--model", "origin", "--loss", "absolute", "--at", "w=1").stdout
    assert "Best: every w from 5/4 (1.25) to 3/2 (1.5)\nLeast risk: 1/2 (0.5)\nRisk at w = 1: 1\n" in output
    assert "R'(w) = -2" in output
    assert ["3", "5", "3.75", "1.25", "1.25"] in [line.split() for line in output.splitlines()]


def test_a_formula_without_a_file_gets_its_closed_form():
    assert solve("", "--loss", "(y - h)^2 / y", "--positive", "y").stdout.startswith("Best: h = n/sum(1/y_i)\n")


@pytest.mark.parametrize(
    ("content", "arguments", "note"),
    [
        ("1,1\n2,3\n3,5\n4,5", [], "x is column 1."),
        ("Y (cm);X (s)\n1,0;1\n3,0;2\n5,0;3\n5,0;4\n", [], ""),
        ("Springs\nReadings,4\n\n" + POINTS, [], ""),
        ("name,hours,score\nAda,1,1\nBo,2,3\nCy,3,5\nDi,4,5\nTotal,10,14\n", [], "Row 6 is left out"),
        ("x,y\ns,cm\n1,1\n# checked twice\n2,3\n\n3,5\n4,5\nSource: the lab book\n", [], "Row 2 is left out"),
        ("id,score,hours\n7,1,1\n8,3,2\n9,5,3\n6,5,4\n", ["--x", "Hours", "--y", "2"], "x is column 3, “hours”."),
        ("x,y,count\n1,1,1\n2,3,1\n9,9,0\n3,5,1\n4,5,1\n", ["--weights", "count"], "weights is column 3"),
        ("x;y\n1;1.000\n2;3\n3;5\n4;5\n", ["--decimal", "point"], ""),
    ],
)
def test_the_readings_are_found_in_a_file_as_it_was_saved(content, arguments, note):
    result = solve(content, "-", "--model", "origin", *arguments)
    assert "Best: w = 7/5" in result.stdout
    assert note in result.stderr


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("height\n1\n\n3\n\n", "Row 3 has no reading and is left out."),
        ('y\n""\n1\n---\n3\n', "Row 2 has no reading and is left out, with 1 more like it."),
    ],
)
def test_a_gap_in_a_single_column_is_noted(content, note):
    result = solve(content, "-")
    assert "Best: h = 2\n" in result.stdout
    assert note in result.stderr


def test_one_column_may_have_bare_decimal_commas():
    assert "Best: h = 2\n" in solve("height\n1,5\n2\n2,5\n", "-").stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b\n1,2\n3,4\n", "with --y"),
        ("Y,Y\n1,2\n", "two columns"),
        ("height\nn/a\n2\n3\n", "Row 2: “n/a”"),
        ("height\n2\n3\nabout 4\n", "Row 4: “about 4”"),
        ("x,y\n1,1,5\n2,3\n", "Row 2 has more numbers than headings"),
        ("x;y\n1;1.000\n", "--decimal"),
        ("x,y\n", "no readings"),
        ("some words\n", "no numbers"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(content, cause):
    result = solve(content, "-")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_one_of_several_sheets_must_be_chosen():
    book = openpyxl.Workbook()
    book.active.append(["Notes on the experiment"])
    for name, readings in (("Monday", [1, 2]), ("Tuesday", [0.1, 0.2])):
        sheet = book.create_sheet(name)
        for cell in ("y", *readings):
            sheet.append([cell])
    book.save(file := io.BytesIO())
    assert "“Monday”, “Tuesday”" in solve(file.getvalue(), "-").stderr
    assert "Best: h = 3/20" in solve(file.getvalue(), "-", "--sheet", "tuesday").stdout


@pytest.mark.parametrize(
    ("model", "loss", "label", "dots"),
    [
        ("constant", "zero-one", "best: h = 5", 5),
        ("origin", "absolute", "best: w = 1.5", 6),
        ("line", "squared", "best: w0 = 0, w1 = 1.4", 5),
        ("origin", "(h - y log(h)) / x", "best: w ≈ 1.35417", 5),
    ],
)
def test_the_plot_shows_the_readings_and_the_lowest_points(tmp_path, model, loss, label, dots):
    (data := tmp_path / "points.csv").write_text(POINTS)
    assert solve("", str(data), "--model", model, "--loss", loss, "--plot", str(tmp_path / "fit.svg")).exit_code == 0
    picture = ElementTree.parse(tmp_path / "fit.svg")
    assert {label, "risk"} <= {text.text for text in picture.findall(".//{*}text")}
    assert len(picture.findall(".//{*}circle")) == dots


def test_a_guessed_encoding_is_told_and_can_be_given():
    content = brought("groesse-1252.csv")
    assert "--encoding" in solve(content, "-", "--y", "1").stderr
    assert "Best: h = 173\n" in solve(content, "-", "--y", "Größe").stdout
    assert "Best: h = 173\n" in solve(content, "-", "--y", "GrцЯe", "--encoding", "windows-1251").stdout
