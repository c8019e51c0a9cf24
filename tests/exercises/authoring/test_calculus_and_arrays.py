"""Functions, derivatives, vectors and datasets of different sizes in templates. NumPy is the oracle."""

from fractions import Fraction
from statistics import mean

import numpy as np
import pytest

from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault
from exercises.authoring.selftest import try_version
from exercises.kinds import kind_of
from tests.exercises.authoring.making import data_of, template, verdicts, version

DATA = {"x": "4 different numbers from 1 to 9", "y": "4 numbers from -5 to 9", "X": "columns(1, x)"}


def sound(definition, seed=1):
    made, faults = try_version(family_of("own", definition, None), definition, seed)
    assert faults == []
    return made


def key_of(values, key, **part):
    return sound(template(values, key, part))["parts"][0]["key"]


def parts(**keys):
    return [{"id": id, "prompt": "?", **({"key": key} if isinstance(key, str) else key)} for id, key in keys.items()]


@pytest.mark.parametrize(
    ("function", "slope"),
    [
        ("a (w - 1)^2 + w", "6w - 5"),
        ("w^4/4 - a w", "w^3 - 3"),
        ("log(1 + exp(-a w))", "-3/(1 + e^(3w))"),
        ("sqrt(1 + w^2)", "w/sqrt(1 + w^2)"),
        ("w/(1 + w^2)", "(1 - w^2)/(1 + w^2)^2"),
        ("2^w + (w^2 + 1)^(1/3)", "ln(2) 2^w + 2w/3 (w^2 + 1)^(-2/3)"),
        ("(w - a)^30", "30 (w - 3)^29"),
        ("w^2/2 if w < 1 else w - 1/2", "min(w, 1)"),
        ("max(0, 1 - w)^2", "-2 max(0, 1 - w)"),
    ],
)
def test_a_derivative_is_a_key(function, slope):
    made = sound(template({"a": "3", "f(w)": function}, "f'(h)", {"kind": "expression", "symbols": "h"}))
    right = slope.replace("w", "h")
    assert verdicts(made, answer=right) + verdicts(made, answer=f"{right} + 1") == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("f(2)", -6),
        ("f(-1)^2 - 2f'(1/2)", 81 + 2.5),
        ("f''(a)", 12),
        ("f(aa) - 2^f(a) + 1/f(a) + f(a)a", 491 - 1 / 2 - 1 - 3),
        ("f(f(1) + 1)", -64 - 48 - 4 - 4),
        ("R(1, 2) + R(v)", 8 + 8),
        ("R'(v)[2]", 6),
        ("det(R''(v))", 4 * 2 - 2 * 2),
        ("norm(R'(1, 2))^2", 4**2 + 6**2),
        ("A_{21} + trace(A^T A) + v^T A v + (A v)_2", 3 + 30 + 27 + 11),
        ("sum(v_i^2) + mean((A v - v)^2)", 5 + (4**2 + 9**2) / 2),
    ],
)
def test_functions_and_arrays_have_values(formula, value):
    values = {"a": "3", "f(w)": "w^3 - a w^2 + w - 4", "R(p, q)": "p^2 q + q^2 + q"}
    assert Fraction(key_of(values | {"v": "[1, 2]", "A": "[[1, 2], [a, 4]]"}, formula)) == value


def test_least_squares_is_worked_in_matrices_and_followed_through():
    matrix = {"kind": "matrix"}
    asked = parts(
        gram=matrix | {"key": "X^T X"},
        fit=matrix | {"key": "inv(gram) X^T y"},
        at="fit_1 + 10 fit_2",
        corner="gram_{12}/n",
        risk="mean((y - X fit)^2)",
    )
    made = sound(template(DATA, parts=asked))
    x, y = (np.array(each, dtype=float) for each in data_of(made))
    design = np.c_[np.ones(4), x]
    fit = np.polyfit(x, y, 1)[::-1]
    answers = {"gram": design.T @ design, "fit": fit, "at": fit @ [1, 10], "corner": x.mean()}
    assert verdicts(made, **answers, risk=np.mean((y - design @ fit) ** 2)) == ["correct"] * 5
    slip = design.T @ design + [[0, 1], [0, 0]]
    fit = np.linalg.solve(slip, design.T @ y)
    followed = verdicts(made, gram=slip, fit=fit, at=fit @ [1, 10], corner=slip[0, 1] / 4)
    assert followed == ["incorrect", "correct", "correct", "correct"]


@pytest.mark.parametrize("risk", ["mean((y_i - a - b x_i)^2)", "norm(y - X [a, b])^2/n", "mean((y - X [a, b])^2)"])
def test_descent_takes_the_gradient_of_a_risk_on_the_students_data(risk):
    values = DATA | {"R(a, b)": risk, "step(a, b)": "[a, b] - 0.01 R'(a, b)"}
    asked = parts(
        gradient={"kind": "matrix", "key": "R'(w0, w1)", "symbols": "w0, w1"},
        first={"kind": "matrix", "key": "step(1, -1)"},
        second={"kind": "matrix", "key": "step(first)"},
        fifth={"kind": "matrix", "key": "repeat(step, [1, -1], 5)"},
    )
    made = sound(template(values, parts=asked, places=4))
    x, y = (np.array(each, dtype=int) for each in data_of(made))
    design, path = np.c_[np.ones(4), x], [np.array([1, -1])]
    for _ in range(5):
        path.append(path[-1] - 0.01 * design.T @ (design @ path[-1] - y) / 2)
    gradient = f"[(4 w0 + {x.sum()} w1 - ({y.sum()}))/2, ({x.sum()} w0 + {x @ x} w1 - ({x @ y}))/2]"
    assert verdicts(made, gradient=gradient, first=path[1], second=path[2], fifth=path[5]) == ["correct"] * 4
    slip = path[1] + [0.01, 0]
    after = slip - 0.01 * design.T @ (design @ slip - y) / 2
    assert verdicts(made, first=slip, second=after) == ["incorrect", "correct"]


def test_a_step_is_followed_through_a_function():
    values = {"f(w)": "(w - 3)^2", "step(w)": "w - f'(w)/4"}
    made = sound(template(values, parts=parts(first="step(11)", second="step(first)", tenth="repeat(step, 11, 10)")))
    assert [part["key"] for part in made["parts"]] == ["7", "5", str(3 + Fraction(8, 2**10))]
    assert verdicts(made, first=8, second=5.5) == ["incorrect", "correct"]


def test_a_function_is_in_an_equation_and_a_working_as_one_would_write_it():
    working = {"kind": "working", "symbols": "w", "start": "{{f'}} = 0", "solve_for": "w", "lines": "2w = 6\nw = 3"}
    asked = parts(level={"kind": "equation", "key": "f'(w) = 0", "symbols": "w"}, solved=working)
    made = sound(template({"f(w)": "(w - 3)^2"}, parts=asked))
    assert made["parts"][0]["key"] == "2 w - 6 = 0"
    assert verdicts(made, solved="w - 3 = 0\nw = 3") == ["correct"]


def test_datasets_may_differ_in_size():
    values = {"x": "3 numbers from 1 to 9", "y": "5 numbers from 1 to 9", "z_i": "2 y_i - mean(x)"}
    asked = parts(
        pooled="(sum(x_i) + sum(y_i))/(len(x) + len(y))",
        mixed="mean((y_i - mean(x))^2) + x_3 - z_5 + best_h(absolute, x)",
        both={"kind": "expression", "key": "sum((x_i - h)^2) - mean(y_i h)", "symbols": "h"},
        listed={"kind": "list", "key": "x, y"},
    )
    made = sound(template(values, parts=asked, conditions=["mean(x) < mean(y)"], plot=True))
    x, y = data_of(made)
    answers = {
        "pooled": mean(x + y),
        "mixed": mean((each - mean(x)) ** 2 for each in y) + x[2] - 2 * y[4] + mean(x) + sorted(x)[1],
        "both": " + ".join(f"({each} - h)^2" for each in x) + f" - {sum(y)} h/5",
        "listed": ", ".join(map(str, x + y)),
    }
    assert verdicts(made, **answers) == ["correct"] * 4
    assert mean(x) < mean(y)


def test_n_is_the_authors_own_or_the_size_of_the_datasets_and_never_of_a_vector():
    assert key_of({"w": "[1, 2]", "y": "[1, 2, 6]"}, "n sum(w_i)") == "9"
    assert key_of({"w": "[1, 2]", "n": "4", "x": "2n numbers among 1", "y": "n numbers among 2"}, "sum(x_i)/n") == "2"


def test_whole_rows_are_drawn_from_columns():
    columns = [{"heading": "age (years)", "values": range(50)}, {"heading": "twice", "values": range(0, 100, 2)}]
    written = template({"x": '6 rows of "age (years)"', "y": "6 rows of twice"}, columns=columns)
    samples = [data_of(version(written, seed)) for seed in (1, 2)]
    assert all(y == [2 * each for each in x] and len(set(x)) == 6 for x, y in samples)
    assert samples[0] != samples[1]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$f = {{f}}$", r"$f = w^{2} - 3 w$"),
        ("$2{{f'}}$", r"$2\left(2 w - 3\right)$"),
        ("${{v}}$ {{A}}", r"$\begin{bmatrix} 1 \\ -3 \end{bmatrix}$ [[1, 0], [0, −3]]"),
        ("```python\nprint('$', [{{v}}], {{a}}, '$')\n```\n{{a}}", "```python\nprint('$', [1, -3], -3, '$')\n```\n−3"),
        ("It {{if a > 0}}rises{{elif a < 0}}falls by {{-a}}{{else}}{{1/(a + 3)}}{{end}}.", "It falls by 3."),
        ("{{if a < 0}}a{{if a < -5}}b{{else}}c{{end}}{{else}}d{{if a < 0}}e{{end}}{{end}}", "ac"),
    ],
)
def test_wording(text, shown):
    values = {"a": "-3", "f(w)": "1 w^2 + a w + 0", "v": "[1, a]", "A": "diag(v)"}
    assert version(template(values, text=text))["text"].startswith(f"{shown}\n\nGive")


def test_the_branch_that_a_student_read_is_part_of_what_they_were_given():
    text = "{{if a > 0}}squared{{else}}absolute{{end}}"
    assert len({str(version(template({"a": a}, text=text))["given"]) for a in ("1", "2", "-1")}) == 2


@pytest.mark.parametrize(
    ("values", "fields", "words"),
    [
        ({"f(w)": "abs(w)"}, {"key": "f'(0)"}, "has no value"),
        ({"f(w)": "w"}, {"key": "f(1, 2)"}, "takes `w`"),
        ({"f(w, w)": "w"}, {}, "different letters"),
        ({"f(w)": "w^2"}, {"key": "repeat(f, 2, 50)"}, "larger than"),
        ({"f(w)": "w"}, {"key": "repeat(f, 2, 51)"}, "0 to 50"),
        ({"f(w)": "w + w + w"}, {"key": "f(" * 30 + "1" + ")" * 30}, "too long"),
        ({"f(w)": "w ((9^24)^24)^24"}, {"key": "f'(1)"}, "300 digits"),
        ({"A": "[[1, 2], [2, 4]]", "B": "inv(A)"}, {}, "has no value"),
        ({"v": "[1, 2]"}, {"key": "2 v"}, "Give one number"),
        ({"x": "[1, 2]", "y": "[1, 2, 3]"}, {"key": "sum(y_i)/n"}, "differ in size"),
        ({"x": "[1, 2]", "y": "[1, 2, 3]"}, {"key": "sum(x_i y_i)"}, "differ in size"),
        ({"x": "[1, 2]", "y": "[1, 2, 3]"}, {"key": "best_w(squared, x, y)"}, "differ in size"),
        ({"x": "[1, 2]", "y": "[3, 5]", "f(x)": "mean(y) + x - mean(x)"}, {}, "hides the dataset"),
        ({"f(w)": "w"}, {"key": "f(2) + z"}, "^(?!.*result).*not a name"),
        ({"x": "3 rows of age"}, {}, "no column `age`"),
        ({}, {"text": "{{if 1 > 0}}yes"}, "no `end`"),
        ({}, {"text": "{{else}}{{if 1 > 0}}"}, "needs an `if`"),
    ],
)
def test_a_fault_names_its_cause(values, fields, words):
    with pytest.raises(Fault, match=words):
        version(template(values, **fields))


def test_a_corrected_key_takes_datasets_of_one_size():
    kind, data = kind_of(version(template())["parts"][0]), {"x": [1, 3], "y": [1, 2, 6]}
    assert [kind.corrected_key(f"mean({name})", data) for name in data] == ["2", "3"]
    with pytest.raises(ValueError, match="differ in size"):
        kind.corrected_key("sum(x_i)/n", data)
