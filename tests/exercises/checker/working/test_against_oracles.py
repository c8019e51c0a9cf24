"""Random steps, judged beside evaluators that share no code with the checker."""

import operator
from fractions import Fraction
from random import Random

import sympy

from exercises.checker.working import Mark, Task, check_working
from tests.exercises.checker import oracle

SIGNS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
ROUNDS = 60


def mark_of(symbols, start, line):
    return check_working(Task.of({"symbols": symbols, "start": start}), line).rows[0].mark


def test_no_step_is_proved_between_formulas_that_differ():
    random, marks = Random(1), []
    for _ in range(ROUNDS):
        tree = oracle.formula(random, 3)
        other = random.choice([tree, oracle.mutated(tree, random)])
        if len(line := oracle.typed(oracle.rewritten(other, random))) < 400:
            marks.append(mark_of(oracle.SYMBOLS, oracle.typed(tree), line))
            if marks[-1] in (Mark.PROVED, Mark.HOLDS):
                assert not oracle.differ(tree, other, random), (oracle.typed(tree), oracle.typed(other))
    assert marks.count(Mark.PROVED) > ROUNDS // 6 < marks.count(Mark.FALSE)


def relation(random):
    """A relation whose truth changes only where `x` or `a` is -1, 0 or 1, or where `x = a`."""
    factors = ["x", "(x - 1)", "(x + 1)", "(x - a)", "a", "(a - 1)", "abs(x - 1)", "(abs(x) - 1)", "(-2)", "(x**2 + 1)"]
    text = random.choice(factors)
    for _ in range(random.randint(0, 2)):
        text += random.choice("**/") + random.choice(factors)
    return text, random.choice(list(SIGNS))


def solutions(relations, joint):
    def holds(text, sign, x, a):
        try:
            return SIGNS[sign](eval(text, {"x": x, "a": a}), 0)
        except ZeroDivisionError:
            return False

    grid = [Fraction(top, 4) for top in range(-7, 8)]
    combine = all if joint == "and" else any
    return {(x, a) for x in grid for a in grid if combine(holds(*each, x, a) for each in relations)}


def test_a_step_of_a_solution_holds_just_when_the_same_values_satisfy_both_lines():
    random, truths = Random(2), []
    for _ in range(ROUNDS):
        joint, before = random.choice(["and", "or"]), [relation(random) for _ in range(random.randint(1, 2))]
        text, sign = before[0]
        changed = f"{text}{random.choice('*/')}{random.choice(['a', '3', '(x**2 + 1)', '(x - 1)**2', '(x + 1)'])}"
        after = [(changed, random.choice([sign, sign, sign, *SIGNS][:4])), *before[1:]]
        lines = [f" {joint} ".join(f"{text} {sign} 0" for text, sign in each) for each in (before, after)]
        truths.append(solutions(before, joint) == solutions(after, joint))
        assert mark_of({"x": "real", "a": "real"}, *lines) in (
            (Mark.PROVED, Mark.HOLDS) if truths[-1] else (Mark.FALSE,)
        ), lines
    assert ROUNDS // 4 < sum(truths) < 3 * ROUNDS // 4


def test_derivatives_are_those_of_sympy():
    h = sympy.Symbol("h", positive=True)
    for formula in (
        h**h,
        sympy.tanh(h**2) / h,
        sympy.log(1 + sympy.exp(-3 * h)),
        sympy.sqrt(1 + h**2) * sympy.cosh(h),
        2 ** (1 / h) - sympy.sinh(h) ** 3,
    ):
        start, slope = f"d/dh [{formula}]", formula.diff(h)
        assert mark_of({"h": "positive"}, start, str(slope)) in (Mark.PROVED, Mark.HOLDS)
        assert mark_of({"h": "positive"}, start, str(slope * h)) is Mark.FALSE
