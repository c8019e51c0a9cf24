import re
from fractions import Fraction
from random import Random

import pytest
import sympy

from exercises.checker import Spec, check
from tests.exercises.checker import oracle

SEEDS = range(120)


def spec_of(key, symbols=oracle.SYMBOLS):
    return Spec.of({"kind": "expression", "key": key, "symbols": symbols})


def drawn(seed):
    """A formula with a value at most points."""
    random = Random(seed)
    while True:
        tree = oracle.formula(random, 3, data=seed % 2 == 0)
        if oracle.differ(tree, ("+", tree, oracle.ONE), random):
            return tree, random


def example_in(message):
    settings = dict(re.findall(r"`(\w+) [=≈] ([^`]*)`", message))
    readings = [Fraction(one) for one in settings.get("y", "0").split(", ") if one != "…"]
    size = int(settings.get("n", len(readings)))
    parameters = {name: Fraction(settings.get(name, 0)) for name in "ah"}
    return parameters | {"y": (readings + readings[-1:] * size)[:size]}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_formula_rewritten_by_identities_stays_correct(seed):
    tree, random = drawn(seed)
    response = oracle.typed(oracle.rewritten(tree, random), latex=seed % 3 == 0)
    result = check(spec_of(oracle.typed(tree)), response)
    # Only kinks under a median, or many of them, can use up the work allowed.
    is_intricate = "median" in response or len(re.findall("abs|sign|min|max", response)) >= 8
    assert result.verdict == "correct" or (is_intricate and "too intricate" in result.message)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mutated_formula_gets_the_verdict_of_the_oracle(seed):
    tree, random = drawn(seed)
    slip = oracle.mutated(tree, random)
    result = check(spec_of(oracle.typed(tree)), oracle.typed(slip))
    if result.verdict == "correct":
        assert not oracle.differ(tree, slip, random)
    elif result.verdict == "invalid":
        assert "has none" in result.message or "no value" in result.message
    elif "no value" in result.message:
        with pytest.raises(ZeroDivisionError):
            oracle.value(slip, example_in(result.message))
    else:
        assert oracle.differ_at(tree, slip, example_in(result.message))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_displayed_key_typed_back_is_correct(seed):
    key = oracle.typed(drawn(seed)[0], latex=seed % 3 == 0)
    shown = check(spec_of(key), key).read_as
    typed_back = check(spec_of(key), shown)
    assert (typed_back.verdict, typed_back.read_as) == ("correct", shown)


def positive_formula(random, depth):
    if depth == 0:
        return random.choice([*sympy.symbols("x z", positive=True), sympy.Rational(random.randint(2, 12), 2)])
    u, v = positive_formula(random, depth - 1), positive_formula(random, depth - 1)
    return random.choice([u + v, u + v, u * v, u / v, u**3, sympy.sqrt(u), sympy.cbrt(u), sympy.log(1 + u), 2**-u + v])


@pytest.mark.parametrize("seed", range(40))
def test_radicals_and_logarithms_rearranged_by_sympy_stay_correct_until_nudged(seed):
    random = Random(seed)
    key = positive_formula(random, 3)
    rearranged = random.choice([sympy.expand, sympy.together, sympy.radsimp])(key)
    spec = spec_of(str(key), {"x": "positive", "z": "positive"})
    assert check(spec, sympy.latex(rearranged)).verdict == "correct"
    assert check(spec, f"({rearranged}) (1 + 1e-60)").verdict == "incorrect"
