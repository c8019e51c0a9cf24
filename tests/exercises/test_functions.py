"""The table of functions: each row is true, a new one is enough, and what has no row is refused."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest
import sympy
from gmpy2 import mpq
from sympy.core.symbol import Str

import exercises
from exercises.checker import Spec, check, read_expression
from exercises.checker.budget import Budget, Undecided
from exercises.checker.evaluation import evaluate, value_within
from exercises.maths import intervals
from exercises.maths.arithmetic import Arithmetic, Gap, rational_near
from exercises.maths.functions import BY_NODE, TABLE, Kink
from exercises.maths.nodes import Greatest, Over
from exercises.solver import Problem, UnsettledError
from exercises.solver.formula import tasks
from exercises.solver.formula.bounds import enclose, exactly

POINTS = [sympy.Rational(point) for point in ("-40", "-7/3", "-1", "-1e-30", "0", "1e-30", "1/2", "1", "7/3", "40")]
PRIMITIVES = pytest.mark.parametrize("row", BY_NODE.values(), ids=lambda row: row.spellings)
H = sympy.Symbol("h", real=True)


def domain_of(row):
    return [point for point in POINTS if point > 0 or row.kink is not Kink.EDGE]


def test_no_two_rows_share_a_spelling():
    spellings = [spelling for row in TABLE for spelling in row.spellings.split()]
    assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize("row", TABLE, ids=lambda row: row.spellings)
def test_each_spelling_has_the_value_that_sympy_gives_and_reads_back_from_its_display(row):
    expected = row.formula(sympy.Rational(3, 7)).replace(Greatest, sympy.Max).evalf(60)
    for spelling in row.spellings.split():
        assert abs(evaluate(f"{spelling}(h)", {"h": Fraction(3, 7)}) - expected) < 1e-50
        spec = Spec.of({"kind": "expression", "symbols": {"h": "positive"}, "key": f"{spelling}(h)"})
        assert check(spec, check(spec, spec.key).read_as).verdict == "correct"


@PRIMITIVES
def test_values_zeros_signs_and_kinks_are_as_the_row_says(row):
    for point in POINTS:
        value, expected = row.value(Arithmetic(2048), mpq(point.p, point.q)), row.node(point).evalf(120)
        if point not in domain_of(row):
            assert type(value) is Gap
            assert not expected.is_real
            continue
        assert abs(sympy.Rational(str(rational_near(value))) - expected) <= abs(expected) * 1e-100
        assert row.zeros is None or expected.is_zero == (point in row.zeros)
        assert row.sign * expected >= 0
        if row.kink in (Kink.CORNER, Kink.JUMP):
            assert row.node(point) == (abs(point) if row.kink is Kink.CORNER else row.node(sympy.sign(point)))
    if row.kink is None:
        assert sympy.series(row.node(H), H, 0, 4, dir="+") == sympy.series(row.node(H), H, 0, 4, dir="-")


@PRIMITIVES
def test_bounds_hold_every_value_in_an_interval(row):
    assert (row.bounds is None) == (row.kink is Kink.JUMP or row.zeros is None)
    points = domain_of(row) if row.bounds else []
    for start in range(len(points)):
        for inside in (points[start : start + 1], points[start : start + 4]):
            with intervals.precision(20):
                bounds = row.bounds(mpmath.iv.mpf([intervals.around(inside[0]).a, intervals.around(inside[-1]).b]))
                low, high = exactly(intervals.low(bounds)), exactly(intervals.high(bounds))
            assert all(low <= sympy.Rational(row.node(x).evalf(150)) <= high for x in inside)


ARSINH = """
    Primitive(
        "arsinh asinh",
        sympy.asinh,
        lambda arithmetic, x: arithmetic.increasing("asinh", x),
        lambda x: intervals.log(x + intervals.iv.sqrt(1 + x**2)),
        zeros=(0,),
    ),
"""
LOGSIGMOID = '\n    Composite("logsigmoid", lambda x: negate(call("ln", add(S.One, call("exp", negate(x)))))),\n'
ASK = """
import json, sys
from exercises.checker import Spec, check
from exercises.solver import Problem
from exercises.solver.formula.tasks import derive, minimise

loss, cases = json.load(sys.stdin)
results = [check(Spec.of({"kind": kind, "symbols": {"h": "real"}, "key": key}), text) for kind, key, text, _ in cases]
minimum = minimise(Problem("constant", loss, [0, 1, 1]))
risk = derive("constant", loss, "real", ()).steps[0].formula
print(json.dumps([[each.verdict for each in results], results[0].read_as, float(minimum.best[0][0]), risk]))
"""


def test_a_function_is_added_by_one_row(tmp_path):
    copy = shutil.copytree(Path(exercises.__file__).parent, tmp_path / "exercises")
    table, last_row = copy / "maths" / "functions.py", '\n    Composite("sigmoid'
    table.write_text(table.read_text("utf-8").replace(last_row, ARSINH + LOGSIGMOID + last_row), "utf-8")
    cases = [
        ("number", "ln(2)", "asinh(3/4)", "correct"),
        ("expression", "arsinh(h)", "-arsinh(-h)", "correct"),
        ("expression", "arsinh(h)", "tanh(h)", "incorrect"),
        ("expression", "arsinh(sinh(h))", "h", "correct"),
        ("expression", "|arsinh(h - 1e9)|", "arsinh(1e9 - h)", "incorrect"),
        ("equation", "arsinh(h) = ln(2)", "h = 3/4", "correct"),
        ("expression", "logsigmoid(h) - logsigmoid(-h)", "h", "correct"),
    ]
    asked = json.dumps(["-logsigmoid(y - h) + (h - arsinh(y))^2 + arsinh(h)", cases])
    done = subprocess.run([sys.executable, "-c", ASK], cwd=tmp_path, input=asked, capture_output=True, text=True)
    assert not done.stderr
    verdicts, read_as, best, risk = json.loads(done.stdout)
    assert verdicts == [case[-1] for case in cases]
    assert read_as == r"\operatorname{arsinh}\left(\frac{3}{4}\right)"
    assert "arsinh(h)" in risk

    def slope(h):
        return sum(1 / (1 + mpmath.exp(y - h)) + 2 * (h - mpmath.asinh(y)) + (1 + h * h) ** -0.5 for y in (0, 1, 1))

    assert best == pytest.approx(float(mpmath.findroot(slope, 0)), abs=1e-12)


@pytest.mark.parametrize(
    "node",
    [
        sympy.cot(H),
        1 + sympy.exp(sympy.floor(H)),
        sympy.Max(H, 1),
        sympy.Function("sinh")(H),
        sympy.log(H, 2, evaluate=False),
        sympy.Float(0.5),
        sympy.oo,
        sympy.I,
        Over(Str("mode"), H, sympy.Dummy(), sympy.S.One, sympy.Integer(2)),
    ],
    ids=str,
)
def test_the_checker_refuses_a_node_that_it_does_not_know(node):
    with pytest.raises(Undecided, match="does not know"):
        value_within(Budget(), node, {"h": 1})


def test_the_solver_refuses_a_node_that_it_does_not_know():
    with pytest.raises(UnsettledError, match="cannot bound sin "):
        enclose(sympy.sin(H), mpmath.iv.mpf(1))


def test_a_name_without_a_row_is_not_read_as_one_that_starts_like_it():
    with pytest.raises(ValueError, match="`arcsin` is not a name or function"):
        read_expression("arcsin(h)", {"h": "real"})


@pytest.mark.parametrize("huge", ["exp(y)", "sinh(y)", "y^60"])
def test_a_huge_term_does_not_make_two_minima_look_tied(huge):
    ((best,),) = tasks.minimise(Problem("constant", f"(h^2 - 1)^2 + h/10 + {huge}", [400])).best
    assert best < -1
