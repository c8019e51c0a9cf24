"""Losses given as formulas. SymPy's work on them is open-ended, so it runs in a process with a time limit.

This module is the caller's side, and imports no SymPy. `tasks` is the other side.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, cast

from exercises.maths.numbers import Number
from exercises.solver.minimum import Minimum, UnsettledError
from exercises.solver.models import check_model
from exercises.solver.named.deadline import seconds_allowed
from exercises.solver.steps import Derivation

if TYPE_CHECKING:
    from exercises.solver.problem import Problem

SECONDS = 30


def minimise(problem: "Problem") -> Minimum:
    return cast(Minimum, _run("minimise", problem))


def minima(problems: Sequence["Problem"], seconds: float) -> list[Minimum | ValueError]:
    """The minima of as many problems as one process starts on within these seconds, and at least of the first."""
    return cast(list[Minimum | ValueError], _run("minima", problems, seconds))


def risk(problem: "Problem", parameters: Sequence[Number]) -> Fraction:
    return cast(Fraction, _run("risk", problem, parameters))


def risks(problem: "Problem", fits: Sequence[Sequence[Number]]) -> list[Fraction | None]:
    """The risk of many fits for the cost of one process, with None where it is undefined."""
    return cast(list[Fraction | None], _run("risks", problem, fits))


def losses(problem: "Problem", parameters: Sequence[Number]) -> list[Fraction]:
    return cast(list[Fraction], _run("losses", problem, parameters))


def derive(model: str, loss: str, domain: str = "real", symbols: Mapping[str, str] | None = None) -> Derivation:
    """Minimise the risk of a formula for any data. `symbols` says whether x and y are `data` or `positive-data`."""
    check_model(model, domain)
    kinds = {name: (symbols or {}).get(name, "data") for name in ("x", "y")}
    for name, kind in kinds.items():
        if kind not in ("data", "positive-data"):
            raise ValueError(f"The symbol {name} must be data or positive-data.")
    return cast(Derivation, _run("derive", model, loss, domain, {name for name in kinds if kinds[name] != "data"}))


def _run(task: str, *arguments: object) -> Any:
    seconds = seconds_allowed(SECONDS)
    # Not multiprocessing: forking is unsafe in a threaded server, and a daemonic Celery child may not use it at all.
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "exercises.solver.formula.tasks"],
            input=pickle.dumps((task, arguments)),
            capture_output=True,
            timeout=seconds,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise UnsettledError(f"The work on this formula did not finish within {seconds:g} seconds.") from None
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit status {error.returncode}"
        raise UnsettledError(f"The work on this formula failed ({cause:.200}).") from error
    result = pickle.loads(done.stdout)
    if isinstance(result, ValueError):
        raise result
    return result
