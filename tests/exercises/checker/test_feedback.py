import pytest

from exercises.checker import Reading, Spec, check, matches, preview

SYMBOLS = {"h": "real", "w": "real", "y": "data"}


def checked(key, response, kind="expression", **fields):
    return check(Spec.of({"kind": kind, "key": key, "symbols": SYMBOLS, **fields}), response)


@pytest.mark.parametrize(
    ("kind", "key", "response", "hint"),
    [
        ("expression", "ybar", "median(y)", "For `y = 1, 2, 6` yours gives `2`, which is not right."),
        ("expression", "h - ybar", "ybar - h", "opposite sign"),
        ("expression", "ybar", "sum(y_i)", "a factor of `n`"),
        ("expression", "var(y)", "sum((y_i - ybar)^2)/(n - 1)", "`n` and `n - 1`"),
        ("expression", "2(h - 3)", "h - 3", "a constant factor"),
        ("expression", "2(h - 3)", "2h - 3", "constant term"),
        ("expression", "h/3", "0.333h", "give exact values"),
        ("expression", "ln(h^2)", "2 ln(h)", "For `h = -1` yours has no value"),
        ("expression", "h", "h + max(0, 0.001 - |h - 70|)", "For `h = 70`"),
        ("expression", "n", "min(n, 500)", "For `n = 1000` yours gives `500`"),
        ("number", "142/55", "2.6", "one more decimal place"),
        ("number", "1/300", "0.003", "one more decimal place"),
        ("number", "7/5", "-1.4", "opposite sign"),
        ("number", "7/5", "30/42", "`5/7`"),
        ("set", "[3, 4]", "(3, 4)", "each end"),
        ("set", "[3, 4]", "3.5", "there is more"),
        ("set", "[4/3, 5/3]", "[1.3, 1.7]", "rounding"),
        ("set", "{2}", "none", "not empty"),
        ("equation", "5w = 7", "w^2 = 1.96", "holds for `w = -1.4`"),
        ("equation", "w^2 = 4", "w = 2", "misses a solution"),
        ("equation", "5w = 7", "(5w - 7)^2 = 0", "squaring"),
    ],
)
def test_an_incorrect_answer_gets_a_hint(kind, key, response, hint):
    result = checked(key, response, kind)
    assert result.verdict == "incorrect"
    assert hint in result.message


def test_a_rounded_number_is_told_when_only_the_exact_value_will_do():
    assert "give the exact value" in checked("1/3", "0.333", "number", places="exact").message


def test_a_slip_is_named_only_if_it_holds_everywhere():
    assert "opposite sign" not in checked("|h + 1000|", "-h - 1000").message


@pytest.mark.parametrize(
    ("kind", "key", "response", "secret"),
    [
        ("number", "4321", "7", "4321"),
        ("expression", "4321 + 0h", "h", "4321"),
        ("equation", "(w - 4321)(w - 2) = 0", "w = 2", "4321"),
        ("equation", "w = 4321", "exp(w) = 0", "4321"),
    ],
)
def test_values_of_the_key_are_kept_apart_from_the_message(kind, key, response, secret):
    result = checked(key, response, kind)
    assert secret not in result.message
    assert secret in result.revealed


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        ("2*W + 1", "After `2*`: `W` is not a name or function known here. Did you mean `w`? You can use `h`, `w`"),
        ("sqr(w)", "Did you mean `sqrt`?"),
        ("w2", "`w^2` or `2w`"),
        ("3 + (2w + 1", "After `3 +`: This `(` is never closed: add `)`."),
        ("w² − 1)", "After `w² − 1`: This `)` closes no bracket."),
        ("2w +", "missing after `+`"),
        ("1/2n", "`(1/2) n` or `1/(2 n)`"),
        ("2 1/2", "`2 + 1/2` or `2 * 1/2`"),
        ("sum(y_i)^2", "`sum((y_i)^2)` or `(sum(y_i))^2`"),
        ("y_i - h", "outside any sum"),
        ("y - h", "`mean(y)` or `sum(y_i)`"),
        ("w\x00", "`U+0000`"),
        ("w\ud800", "`U+D800`"),
        ("w`<b>`", "`U+0060`"),
        ("w+" * 500_000, "2000 characters"),
        ("(" * 31 + "w" + ")" * 31, "30 deep"),
        ("9^9^9^9", "too large"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_an_invalid_answer_is_told_the_place_and_the_cause(response, cause):
    result = checked("2w + 1", response)
    assert result.verdict == "invalid"
    assert cause in result.message


@pytest.mark.parametrize(
    ("response", "read_as"),
    [
        ("2(h - ybar)", r"2 \left(h - \bar{y}\right)"),
        ("1 + w*2 - (h)", r"1 + w \cdot 2 - \left(h\right)"),
        ("-2/n sum(y_i - h)", r"-\frac{2}{n} \sum \left(y_{i} - h\right)"),
        ("sum(y_i) h", r"\left(\sum y_{i}\right) h"),
        ("R(h) = |h|²", r"\left|h\right|^{2}"),
    ],
)
def test_the_reading_keeps_order_and_brackets(response, read_as):
    assert checked("h", response).read_as == read_as


def test_a_wrong_form_says_nothing_of_rightness():
    right, wrong = (checked("w^2 - 2w + 1", response, form="expanded") for response in ("(w - 1)^2", "(w + 1)^2"))
    assert (right.verdict, right.message, right.revealed) == (wrong.verdict, wrong.message, "")
    assert right.verdict == "invalid"


def test_matching_ignores_form():
    spec = Spec.of({"kind": "expression", "key": "w^2 - 1", "symbols": SYMBOLS, "form": "expanded"})
    assert [matches(spec, response) for response in ("(w - 1)(w + 1)", "w^2", "w^")] == [True, False, False]


def test_a_preview_needs_no_key():
    fields = {"kind": "expression", "symbols": SYMBOLS, "form": "expanded"}
    assert preview(fields, "w^2") == Reading("w^{2}", "")
    assert "expanded" in preview(fields, "2(w + 1)").message
    assert preview(fields, "2(w").read_as == ""


def test_a_fault_in_the_checker_is_logged_and_costs_no_attempt(monkeypatch, caplog):
    monkeypatch.setattr("exercises.checker.verdicts.counterexample", lambda *_, **__: 1 / 0)
    assert checked("w", "2w").verdict == "invalid"
    assert "ZeroDivisionError" in caplog.text
