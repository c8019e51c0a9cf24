"""Vectors and matrices: random formulas against NumPy, feedback, and the limit on work."""

import cProfile
import pstats
from random import Random

import numpy as np
import pytest

from exercises.checker import Spec, check
from tests.exercises.checker.costly import ARRAY_FORMULAS, ARRAY_SYMBOLS
from tests.exercises.checker.test_budget import MOST_CALLS

SHAPES = {"X": "nd", "A": "dd", "B": "dd", "u": "d1", "w": "d1", "y": "n1", "c": "11"}
SYMBOLS = {"X": "matrix[n,d]", "A": "matrix[d,d]", "B": "matrix[d,d]", "u": "vector[d]", "w": "vector[d]"}
SYMBOLS |= {"y": "vector[n]", "c": "real"}
SPELLINGS = {
    "+": ["({} + {})"],
    "-": ["({} - {})", "(-{1} + {0})"],
    "@": ["({} {})", "({} * {})", r"\left({} {}\right)"],
    "T": ["({}^T)", "({}.T)", "({}ᵀ)", "({}')", r"({}^\top)", "transpose({})"],
    "ridge": ["inv({0}^T {0} + I)", "((I + {0}.T @ {0})^-1)"],
    "trace": ["trace({})", "np.trace({})"],
    "det": ["det({})"],
    "norm": ["(norm({})^2)", r"(\lVert {} \rVert_2^2)"],
}
NUMPY = {
    "+": np.add,
    "-": np.subtract,
    "@": np.matmul,
    "T": np.transpose,
    "ridge": lambda matrix: np.linalg.inv(matrix.T @ matrix + np.eye(matrix.shape[1])),
    "trace": np.trace,
    "det": np.linalg.det,
    "norm": lambda vector: np.sum(vector**2),
}


def formula(random, shape, depth):
    """A name, or a tuple of an operation and its operands."""
    (rows, columns), inner = shape, random.choice("nd")
    if depth <= 0:
        if names := [name for name in SHAPES if SHAPES[name] == shape]:
            return random.choice(names)
        return ("@", "X", ("T", "X")) if shape == "nn" else ("T", formula(random, shape[::-1], 0))
    ways = [
        ("+", shape, shape),
        ("-", shape, shape),
        ("@", "11", shape),
        *[("@", rows + inner, inner + columns)] * 3,
    ]
    ways += {"11": [("trace", "dd"), ("det", "dd"), ("norm", inner + "1")], "dd": [("ridge", inner + "d")]}.get(
        shape, []
    )
    operation, *shapes = random.choice(ways + [("T", shape[::-1])] * (shape != "11"))
    return operation, *[formula(random, each, depth - random.randint(1, 2)) for each in shapes]


def changed(random, tree):
    """The formula after a law of algebra or a slip, somewhere in it. Only NumPy says which it was."""
    match tree:
        case ("@", left, ("+" | "-" as sign, first, second)):
            return sign, ("@", left, first), random.choice([("@", left, second), ("@", second, left)])
        case ("T", ("@", left, right)) if "'c'" not in str(tree):  # a plain number has no transpose
            return "@", *random.sample([("T", left), ("T", right)], 2)
        case ("@" | "+" | "-" as operation, left, right) if random.random() < 0.4:
            return operation, right, left
        case (operation, *operands):
            place = random.randrange(len(operands))
            return operation, *operands[:place], changed(random, operands[place]), *operands[place + 1 :]
    return random.choice([tree, ("T", tree)]) if tree in "AB" else formula(random, SHAPES[tree], 0)


def text(random, tree):
    if isinstance(tree, str):
        return tree
    return random.choice(SPELLINGS[tree[0]]).format(*[text(random, operand) for operand in tree[1:]])


def value(tree, values):
    if isinstance(tree, str):
        return values[tree]
    operation, operands = tree[0], [value(operand, values) for operand in tree[1:]]
    if operation == "@" and (1, 1) in [operand.shape for operand in operands]:
        return np.multiply(*operands)
    is_square = operands[0].shape[0] == operands[0].shape[1]
    if (operation in "+-" and operands[0].shape != operands[1].shape) or (
        operation in ("trace", "det") and not is_square
    ):
        raise ValueError("The shapes do not fit.")
    return np.atleast_2d(NUMPY[operation](*operands))


def verdict_by_numpy(key, response, seed):
    sizes, draw = {"n": 9, "d": 6, "1": 1}, np.random.default_rng(seed).normal
    values = {name: draw(size=[sizes[size] for size in shape]) for name, shape in SHAPES.items()}
    try:
        right, mine = value(key, values), value(response, values)
    except ValueError:
        return "invalid"
    return "correct" if right.shape == mine.shape and np.allclose(right, mine, 1e-8, 1e-8) else "incorrect"


def compared(seed):
    random = Random(seed)
    key = formula(random, random.choice(["11", "d1", "n1", "dd", "1d"]), 3)
    response = changed(random, key)
    typed = text(random, key), text(random, response)
    return typed, checked(*typed).verdict, verdict_by_numpy(key, response, seed)


def checked(key, response, **fields):
    return check(Spec.of({"kind": "expression", "key": key, "symbols": SYMBOLS, **fields}), response)


def test_verdicts_agree_with_numpy_at_a_size_that_the_checker_does_not_try():
    results = [compared(seed) for seed in range(150)]
    assert [each for each in results if each[1] != each[2]] == []
    assert {verdict for _, verdict, _ in results} == {"correct", "incorrect", "invalid"}


@pytest.mark.parametrize(
    ("key", "response", "verdict", "hint"),
    [
        ("X^T y", "X^T", "incorrect", "That is `d × n`, and a gradient is `d × 1`."),
        ("X^T y", "y^T X", "incorrect", "the transpose of"),
        ("A B w", "B A w", "incorrect", "You swapped the order"),
        ("(A B)^T", "A^T B^T", "incorrect", "You swapped the order"),
        ("X^T X", "X X^T", "incorrect", "You swapped the order"),
        ("X w", "w X", "invalid", "`d × 1` cannot be multiplied by what is `n × d`"),
        ("A w", "w A", "invalid", "swapped the order"),
        ("X^T y", "X y", "invalid", "Is a transpose missing?"),
        ("A + c I", "A + c", "invalid", "Multiply it by `I`"),
        ("X^T y", "X^-1 y", "invalid", "Only a square matrix has an inverse, and this is `n × d`."),
        ("X^T y/n", "X^T y", "incorrect", "a factor of `n`"),
        ("(X^T X)^-1 X^T y", "X^T (X X^T)^-1 y", "incorrect", "singular matrix"),
    ],
)
def test_feedback_names_the_slip(key, response, verdict, hint):
    result = checked(key, response, label=r"\nabla R(w)")
    assert result.verdict == verdict
    assert hint in result.message


@pytest.mark.parametrize(
    ("response", "wrong", "hint"),
    [
        ("[1 2; 3 7/3]", (), ""),
        ("[1 2; 4 7/3]", ((2, 1),), "row 2, column 1"),
        ("[1 3; 2 7/3]", ((1, 2), (2, 1)), "wrong way round"),
        ("[1 2; 3 2.3]", ((2, 2),), "one more decimal place"),
        ("[1, 2, 3]", None, "not the right size"),
    ],
)
def test_a_written_out_matrix_has_feedback_by_entry_that_keeps_the_key_back(response, wrong, hint):
    result = check(Spec.of({"kind": "matrix", "key": "[[1, 2], [3, 7/3]]"}), response)
    assert result.wrong == wrong
    assert hint in result.message
    assert "7/3" not in result.message
    assert "2 × 2" not in result.message


@pytest.mark.parametrize("shape", ["powers of powers", "norms within norms", "pieces in conditions", "many inverses"])
def test_work_is_bounded(shape, caplog):
    with cProfile.Profile() as profile:
        result = checked("w", ARRAY_FORMULAS[shape], symbols=ARRAY_SYMBOLS)
    assert pstats.Stats(profile).total_calls < MOST_CALLS
    assert result.verdict != "incorrect"
    assert not caplog.records
