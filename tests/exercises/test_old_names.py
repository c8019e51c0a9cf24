"""Programs that follow the manual of 0.1.0 keep working."""

from fractions import Fraction


def test_the_solver_has_its_old_name():
    from exercises.risk import NoMinimumError, Problem, Rounded, UnsettledError, derive, mean, minimise, working

    problem = Problem("constant", "squared", y=[1, 2, 4])
    assert minimise(problem).best == ((mean([1, 2, 4]),),)
    assert working(problem, minimise(problem))
    assert callable(derive)
    assert issubclass(Rounded, Fraction)
    assert all(issubclass(error, ValueError) for error in (NoMinimumError, UnsettledError))


def test_the_checker_has_its_old_name():
    from exercises.answers.evaluation import evaluate

    from exercises.answers import Spec, check, evaluation, matches, preview, read_expression

    spec = Spec.of({"kind": "number", "key": "1/2"})
    assert check(spec, "0.5").verdict == "correct"
    assert not matches(spec, "2")
    assert preview({"kind": "number"}, "1/2").read_as == r"\frac{1}{2}"
    assert read_expression("1 + 1", {}) == evaluate("a + 1", {"a": 1}) == 2
    assert evaluation.holds("a < 2", {"a": 1})
