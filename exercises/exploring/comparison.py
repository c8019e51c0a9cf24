"""One model fitted to the same readings under several losses, within a bounded amount of work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from exercises.exploring.board import Board, Window
from exercises.exploring.estimate import estimate
from exercises.exploring.losses import TYPED, TYPED_TITLE, Loss, named, typed
from exercises.exploring.panels import Panel, Row, Solved, panel_of, table_of
from exercises.exploring.surface import Surface
from exercises.figures import Figure
from exercises.solver import Minimum, Problem, UnsettledError, minimise, time_limit
from exercises.solver.losses import Power
from exercises.solver.minimiser import check_that_parameters_matter
from exercises.solver.minimum import check_size

_SECONDS = 2  # for each of the two searches whose length depends on the values: Huber and power loss

Solver = Callable[[Problem], Minimum]


@dataclass(frozen=True)
class Setup:
    """The readings and the model, and what the losses need."""

    model: str
    columns: Mapping[str, Sequence[Fraction]]
    headings: Mapping[str, str]
    settings: Mapping[str, Fraction] = field(default_factory=dict)
    formula: str = ""

    def loss(self, name: str) -> Loss:
        return typed(self.formula) if name == TYPED else named(name, self.settings)

    def problem(self, loss: str) -> Problem:
        given: dict[str, Any] = {**self.columns, **self.settings}
        return Problem(self.model, loss, **given)

    def surface(self, loss: Loss) -> Surface:
        return Surface(self.problem(loss.for_solver), loss.expression)


class Comparison(NamedTuple):
    board: Board
    together: Figure
    panels: dict[str, Panel]
    table: list[Row]
    minima: dict[str, Minimum]


def compare(
    setup: Setup, losses: Sequence[str], window: Window | None, solver: Solver | None, *, is_brief: bool = False
) -> Comparison:
    """A typed loss's minimum is estimated, unless there is a `solver` for it, whose work is slow.

    A brief comparison has no panels for the named losses.
    """
    solved: dict[str, Solved] = {}
    failed: dict[str, Panel] = {}
    for name in [*losses, *[TYPED] * bool(setup.formula)]:
        loss = surface = None
        try:
            surface = setup.surface(loss := setup.loss(name))
            solved[name] = (
                _typed(loss, surface, solver, [each.minimum for each in solved.values()])
                if name == TYPED
                else _named(loss, surface)
            )
        except ValueError as error:
            may_yet_be_solved = name == TYPED and isinstance(error, UnsettledError) and not solver
            failed[name] = Panel.failing(
                loss.title if loss else TYPED_TITLE, loss, surface, str(error), may_yet_be_solved
            )
    board = Board.of(setup.problem("squared"), setup.headings, window)
    firsts = {each.loss.title: each.minimum.best[0] for each in solved.values()}
    reach = [first[-1] for first in firsts.values()]
    panels = failed | {
        name: panel_of(each, setup.headings, reach) for name, each in solved.items() if name == TYPED or not is_brief
    }
    return Comparison(
        board,
        board.figure(firsts),
        {name: panels[name] for name in [*losses, TYPED] if name in panels},
        table_of(list(solved.values())),
        {name: each.minimum for name, each in solved.items()},
    )


def _named(loss: Loss, surface: Surface) -> Solved:
    _check_cost(surface.problem)
    with time_limit(_SECONDS):
        return Solved(loss, surface, minimise(surface.problem))


def _typed(loss: Loss, surface: Surface, solver: Solver | None, others: list[Minimum]) -> Solved:
    check_that_parameters_matter(surface.problem)
    if not solver:
        return Solved(loss, surface, estimate(surface, others), "This is a numerical estimate.", is_pending=True)
    try:
        return Solved(loss, surface, solver(surface.problem))
    except UnsettledError as error:
        return Solved(loss, surface, estimate(surface, others), f"This is a numerical estimate. {error}")


def _check_cost(problem: Problem) -> None:
    """Refuses too many readings for a method that tries every fit through one, or for a line two."""
    is_line = problem.model == "line"
    if problem.loss == "zero-one" and is_line:
        check_size(len(problem.y), 100, "a line under this loss")
    if isinstance(problem.named_loss, Power) and problem.named_loss.p < 1:
        check_size(len(problem.y), 40 if is_line else 200, "this model with p below 1")
