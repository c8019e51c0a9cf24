"""By NumPy's least squares and ranks, on tables that are built to fit what the question says."""

import re
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from tests.oracles.brute_force import letters, part


def _numbers(text):
    rows = [[float(Fraction(each.replace("−", "-"))) for each in row.split(",")] for row in text.split(";")]
    return np.array(rows if ";" in text else rows[0])


def _given(question):
    found = {name: text for name, text in question["given"].items() if not re.search(r"[a-zA-Z?]", text)}
    return {name: _numbers(text) if "," in text else float(Fraction(text)) for name, text in found.items()}


def _typed(value):
    if isinstance(value, str):
        return value
    if np.ndim(value):
        return f"[{', '.join(str(_typed(each)) for each in value)}]"
    return Fraction(float(value)).limit_denominator(10_000)


def _answers(found):
    return {id: _typed(value) for id, value in found.items()}


def _design(*columns):
    return np.column_stack(np.broadcast_arrays(*columns)).astype(float)


def _fit(design, y):
    return np.linalg.lstsq(design, y, rcond=None)[0]


def _least(design, y):
    return np.mean((y - design @ _fit(design, y)) ** 2)


def _rank(*blocks):
    return np.linalg.matrix_rank(np.column_stack(blocks))


def _readings(design, w, least):
    """Some readings that have this fit and this least loss."""
    noise = np.random.default_rng(0).normal(size=len(design))
    noise -= design @ _fit(design, noise)
    return design @ w + noise * np.sqrt(least / np.mean(noise**2))


def _value(latex, **values):
    """A formula that the page shows, as Python."""
    text = re.sub(r"\\frac\{(.*)\}\{(.*)\}", r"(\1)/(\2)", latex.strip("$ "))
    text = re.sub(r"\\ln u", r"\\ln(u)", text).replace("{", "(").replace("}", ")")
    tokens = re.findall(r"\\[a-z]+|w_\d|\d+|\S", text)
    code = ""
    for before, token in zip(["(", *tokens], tokens, strict=False):
        is_product = re.match(r"[\w)]", before) and re.match(r"[\w(\\]", token)
        code += "*" * bool(is_product) + token.lstrip("\\").replace("^", "**")
    return eval(code, {"max": np.maximum, "ln": np.log, "sin": np.sin, "sqrt": np.sqrt, "e": np.e, **values})


def _model_matrix(question, **values):
    """The predictions of the model in the text, with each weight at 1 in turn."""
    formula = re.search(r"\\hat y = (.*?)\$", question["text"])[1]
    names, values = re.findall(r"w_\d", formula), {name: np.array(each, float) for name, each in values.items()}
    return _design(*(_value(formula, **values, **{each: float(each == name) for each in names}) for name in names))


def _ticked(question, id, is_right):
    return ", ".join(each["id"] for each in part(question, id)["choices"] if is_right(each["text"]))


def _is_linear(formula):
    rng = np.random.default_rng(0)
    (u, v), (a, b) = rng.uniform(1, 9, (2, 50)), rng.uniform(0.5, 2, (2, 3, 50))
    first, second, both = (_value(formula, u=u, v=v, w_0=w[0], w_1=w[1], w_2=w[2]) for w in (a, b, a + b))
    return np.allclose(first + second, both)


def design_matrix(question, u, v=(), y=()):
    given, prompt = _given(question), part(question, "size")["prompt"]
    raw = range(int(given["features"]))
    columns = [
        "ones",
        *raw,
        *(raw if "square" in prompt else ()),
        *(combinations(raw, 2) if "product" in prompt else ()),
    ]
    found = {"size": [given["rows"], len(columns)], "linear": _ticked(question, "linear", _is_linear)}
    if "total" not in given:
        design = _model_matrix(question, u=u, v=v)
        return _answers(found | {"design": design, "predictions": design @ given["w"]})
    (bend,) = [k for k in np.arange(0, 30, 0.5) if sum(max(0, each - k) for each in u) == given["total"]]
    weights = np.linalg.solve(_model_matrix(question, u=given["places"], k=bend), given["predictions"])
    return _answers(found | {"bend": bend, "design": _model_matrix(question, u=u, k=bend), "weights": weights})


def solve_normal(question, y=(), **features):
    if y:
        design, y = _model_matrix(question, **features), np.array(y, float)
        found = {"gram": design.T @ design, "moments": design.T @ y, "weights": _fit(design, y)}
        return _answers(found | {"risk": _least(design, y)})
    given = _given(question)
    n, w, spread = int(given["n"]), given["w"], np.arange(given["n"]) - (given["n"] - 1) / 2

    def table(squares):
        return _design(
            1, given["total"] / n + spread * np.sqrt((squares - given["total"] ** 2 / n) / (spread @ spread))
        )

    possible = range(int(given["total"] ** 2 / n) + 1, 400)
    (squares,) = [each for each in possible if np.isclose(table(each)[:, 1] @ table(each) @ w, given["moment"])]
    design = table(squares)
    y = _readings(design, w, (given["length"] - np.sum((design @ w) ** 2)) / n)
    assert np.isclose(y @ y, given["length"])
    refitted = _fit(np.vstack([design, [1, given["new"][0]]]), [*y, given["new"][1]])
    return _answers({"mean": y.mean(), "squares": squares, "risk": _least(design, y), "weights": refitted})


def projection_facts(question):
    given = _given(question)
    design = given["X"]
    trial = np.random.default_rng(0).normal(size=len(design))
    fitted = design @ _fit(design, trial)
    named = {"$Xw^*$": fitted, "$y - e$": fitted, "$y$": trial, "Each row of $X$": None}

    def is_orthogonal(text):
        vector = named[text] if text in named else _numbers(text.strip("$()"))
        return vector is not None and abs(vector @ (trial - fitted)) < 1e-9

    found = {"orthogonal": _ticked(question, "orthogonal", is_orthogonal)}
    _confirm_identity(design, question["given"]["start"], question["given"]["goal"])
    if "y" in given:
        assert np.allclose(_fit(design, given["y"]), given["w"])
        projection = design @ _fit(design, given["y"])
        return _answers(found | {"projection": projection, "residuals": given["y"] - projection})
    if "known" in given:
        grid = ([*given["known"], *rest] for rest in product(range(-9, 10), repeat=2))
        (e,) = [np.array(each) for each in grid if not (each @ design).any()]
        return _answers(found | {"missing": e[2:], "risk": np.mean((e - design @ given["step"]) ** 2)})
    fitted = design @ given["w"]
    readings = _readings(design, given["w"], (given["length"] - fitted @ fitted) / len(design))
    for pinned in np.eye(len(design))[1:]:  # any readings will do, so one residual is put at 0
        rules = np.vstack([design.T, np.eye(len(design))[0], pinned])
        if _rank(rules) == len(design):
            found["readings"] = fitted + np.linalg.solve(rules, [0, 0, given["first"] - fitted[0], 0])
    return _answers(found | {"risk": _least(design, readings)})


def _confirm_identity(design, start, goal):
    """A proof has no value to find, but its claim can be tried."""
    rng = np.random.default_rng(1)
    values = {"X": design, "H": design @ np.linalg.pinv(design), "I": np.eye(len(design))}
    values |= {"y": rng.normal(size=(len(design), 1)), "w": rng.normal(size=(2, 1)), "A": rng.normal(size=(4, 4))}

    def value(text):
        text = re.sub(r"\|\|(.*)\|\|\^2", r"(\1)^T (\1)", text).replace("^T", ".T").replace(")(", ") (")
        scaled = re.sub(r"(?<=\d) ?(?=[A-Za-z])", "*", text)
        return eval(re.sub(r"(?<=[\w)]) (?=[\w(])", "@", scaled), dict(values))

    assert np.allclose(value(start), value(goal))


def _encoded(groups, words):
    named = re.findall(r"\*(\w+)\*", words)
    return _design(*[1] * ("the ones" in words), *(np.array(groups) == each for each in named))


def one_hot(question):
    given, groups = _given(question), question["given"]["groups"].split()
    counts = np.atleast_1d(given["counts"]).astype(int)
    rng = np.random.default_rng(0)
    indicators = [np.eye(count)[rng.integers(count, size=300)] for count in counts]
    found = {"rank": _rank(np.ones(300), rng.normal(size=(300, int(given["measured"]))), *indicators)}
    columns = re.search(r"The columns of \$X\$ are (.*?)(\. |\$)", question["text"])[1]
    if "y" in given:
        design, y = _encoded(groups, columns), given["y"]
        return _answers(found | {"design": design, "weights": _fit(design, y), "risk": _least(design, y)})
    groups = np.repeat(groups, given["sizes"].astype(int))
    y = _readings(_encoded(groups, columns), given["w"], given["least"])
    weights = _fit(_encoded(groups, part(question, "weights")["prompt"]), y)
    return _answers(found | {"weights": weights, "constant": y.mean(), "risk": y.var()})


def collinear_features(question):
    given, table, found = _given(question), question["given"]["table"], {}
    if "?" in table:
        (found["entry"],) = [k for k in range(-9, 99) if _rank(np.ones(5), _numbers(table.replace("?", str(k)))) < 4]
    design = _design(1, *_numbers(table.replace("?", str(found.get("entry")))).T)
    fitted, null = design @ given["w"], np.linalg.svd(design)[2][-1]
    found |= {"null": 3 * null / null[-1], "shortest": np.linalg.pinv(design, 1e-10) @ fitted}
    if "last" in given:
        found["another"] = [*_fit(design[:, :3], fitted - given["last"] * design[:, 3]), given["last"]]
    lengths = np.random.default_rng(0).normal(size=(int(given["rows"]), int(given["lengths"])))
    total = [lengths.sum(axis=1)] * ("total" in part(question, "rank")["prompt"])
    return _answers(
        found | {"rank": _rank(np.ones(len(lengths)), lengths, *total, lengths[:, : int(given["copies"])] / 0.3048)}
    )


def change_features(question):
    given = _given(question)
    n, *lengths = given.get("diagonal", [12, 5, 7])
    basis = np.linalg.qr(_design(1, *np.random.default_rng(1).normal(size=(2, int(n)))))[0]
    u, v = (basis[:, 1:] * np.sqrt(lengths)).T
    y = _readings(_design(1, u, v), given["w"], given["least"])
    found = {}
    if "up" in given:
        found["scaled"] = _fit(_design(1, given["up"] * u, v / given["down"]), y)
    if "share" in given:
        found["shifted"] = _fit(_design(1, given["scale"] * u + given["offset"], v), y)
        found["mixed"] = _fit(_design(1, u + given["share"] * v, v), y)
    if "times" in given:
        found["risk"] = _least(_design(1, 10 * u, v), given["times"] * y + given["shift"])
    else:
        w0, w1, w2 = given["new"]
        column = (_design(1, u, v) @ given["w"] - w0 - w2 * v) / w1
        found |= {
            "units": np.polyfit(u, column, 1),
            "tied": _fit(_design(1, u + v), y),
            "risk": _least(_design(1, u + v), y),
        }
    return _answers(found | {"compare": _compared(question), "order": _ordered(question)})


def _columns(text):
    u, v = np.random.default_rng(2).normal(size=(2, 20))
    return _design(*(_value(each, u=u, v=v) + 0 * u for each in text.split(", ")))


def _can_beat(one, other):
    """On readings that are one of its own columns."""
    return any(_least(other, y) > 1e-9 for y in one.T)


def _compared(question):
    a, b = _columns("1, u, v"), _columns(question["given"]["B"])
    wins = {(False, False): "R_B = R_A", (True, False): r"\ge", (False, True): r"\le", (True, True): "Either"}
    return letters(question, "compare", wins[_can_beat(a, b), _can_beat(b, a)])


def _ordered(question):
    models = {each["id"]: _columns(each["text"]) for each in part(question, "order")["choices"]}
    ranked = sorted(models, key=lambda id: -_rank(models[id]))
    assert all(_can_beat(models[a], models[b]) > _can_beat(models[b], models[a]) for a, b in combinations(ranked, 2))
    return ", ".join(ranked)
