import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F

import pytest

from exercises.solver import NoMinimumError, Problem, Rounded, UnsettledError, formula, minimise


def test_results_and_errors_come_back_to_threads():
    with ThreadPoolExecutor() as pool:
        root = pool.submit(minimise, Problem("constant", "(y - h^2)^2", [2], domain="positive"))
        plunge = pool.submit(minimise, Problem("constant", "y - h", [1]))
    [(h,)] = root.result().best
    assert (float(h), type(h)) == (2**0.5, Rounded)
    assert isinstance(plunge.exception(), NoMinimumError)


def test_a_daemonic_process_can_solve_a_formula():
    with multiprocessing.get_context("spawn").Pool(1) as daemons:
        assert daemons.apply(minimise, [Problem("constant", "(y - h)^2 / y", [2, 3, 6])]).risk == F(2, 3)


def test_the_time_limit_ends_the_work(monkeypatch):
    monkeypatch.setattr(formula, "SECONDS", 0.01)
    with pytest.raises(UnsettledError, match="did not finish"):
        minimise(Problem("constant", "(y - h)^4", [1, 2, 6]))


def test_named_losses_need_no_sympy():
    code = "import sys, exercises.solver as r; r.minimise(r.Problem('constant', 'lp', [1, 2, 6], p=3))"
    code += "; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "exercises.solver" in loaded
    assert not {"sympy", "mpmath", "numpy"} & set(loaded)
