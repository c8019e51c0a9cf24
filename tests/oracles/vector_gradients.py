"""Gradients by differences at random points, written as whichever sum of candidate terms fits them all."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
from numpy.linalg import inv, norm

SIZE = 4


def gradient(f, w):
    """By a complex step, which loses no digits."""
    return np.array([f(w + 1e-20j * unit).imag / 1e-20 for unit in np.eye(SIZE)])


def flat_point(f):
    """Of a quadratic, whose gradient is linear."""
    at_0 = gradient(f, np.zeros(SIZE))
    return -inv(np.array([gradient(f, unit) - at_0 for unit in np.eye(SIZE)]).T) @ at_0


def fitted(wanted, candidates):
    chance = np.random.default_rng(0)
    shapes = {"w": SIZE, "a": SIZE, "A": (SIZE, SIZE), "X": (6, SIZE), "y": 6}
    points = [SimpleNamespace(**{name: chance.normal(size=shape) for name, shape in shapes.items()}) for _ in range(8)]
    *columns, target = (np.hstack([each(v) for v in points]) for each in [*candidates.values(), wanted])
    weights, (misfit,), *_ = np.linalg.lstsq(np.array(columns).T, target)
    assert misfit < 1e-10
    exact = (Fraction(weight).limit_denominator(100) for weight in weights)
    return " + ".join(f"({weight}) {term}" for weight, term in zip(exact, candidates, strict=True) if weight)


def vector_gradient(question):
    ids = [each["id"] for each in question["parts"]]
    of = {id: {} for id in ids}
    for name, value in question["given"].items():
        id, letter = name.split("-")
        of[id][letter] = int(value)
    if "function" in ids:
        makers = {"function": antiderivative, "distance": of_distance, "solve": penalised}
        return {id: make(**of[id]) for id, make in makers.items()}
    p, q = of["gradient"]["p"], of["gradient"]["q"]
    is_plain = "chain" in ids

    def f(v):
        return lambda w: p * w @ (w if is_plain else v.A @ w) + q * v.a @ w

    linear = {"w": lambda v: v.w, "a": lambda v: v.a, "A w": lambda v: v.A @ v.w, "A^T w": lambda v: v.A.T @ v.w}
    solved = {"a": lambda v: v.a, "inv(A) a": lambda v: inv(v.A) @ v.a}
    solved["inv(A + A^T) a"] = lambda v: inv(v.A + v.A.T) @ v.a
    return {
        "gradient": fitted(lambda v: gradient(f(v), v.w), linear),
        "zero": fitted(lambda v: flat_point(f(v)), solved),
        "chain": is_plain and of_dot_product(**of["chain"]),
    }


def of_dot_product(p, k, power):
    powers = {f"(w^T a)^{j} a" if j else "a": lambda v, j=j: (v.a @ v.w) ** j * v.a for j in range(4)}
    return fitted(lambda v: gradient(lambda w: p * (v.a @ w - k) ** power, v.w), powers)


def of_distance(p, k):
    tops = {"A^T A w": lambda v: v.A.T @ v.A @ v.w, "A^T a": lambda v: v.A.T @ v.a, "A a": lambda v: v.A @ v.a}

    def scaled(v):
        return gradient(lambda w: p * np.sqrt(sum((v.A @ w + k * v.a) ** 2)), v.w) * norm(v.A @ v.w + k * v.a)

    return f"({fitted(scaled, tops)})/norm(A w + ({k}) a)"


def antiderivative(p, q, k):
    def integral(v):
        """Along the line from 0, on which the gradient is linear, so that its value halfway is its mean."""
        half = v.w / 2
        return k + v.w @ (p * (v.a @ half) * v.a + q * (v.A + v.A.T) @ half + v.a)

    terms = {"(1)": lambda v: 1, "w^T a": lambda v: v.a @ v.w, "(w^T a)^2": lambda v: (v.a @ v.w) ** 2}
    return fitted(integral, {**terms, "w^T A w": lambda v: v.w @ v.A @ v.w})


def penalised(p, k):
    """A working of two lines: the gradient at 0, and its solution."""

    def f(v):
        return lambda w: sum((v.X @ w - v.y) ** 2) + p * sum((w - k * v.a) ** 2)

    known = {"X^T y": lambda v: v.X.T @ v.y, "a": lambda v: v.a}
    flat = fitted(lambda v: gradient(f(v), v.w), {"X^T X w": lambda v: v.X.T @ v.X @ v.w, "w": lambda v: v.w, **known})
    right = fitted(lambda v: (v.X.T @ v.X + p * np.eye(SIZE)) @ flat_point(f(v)), known)
    return f"{flat} = 0\nw = inv(X^T X + {p} I) ({right})"
