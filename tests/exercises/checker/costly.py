"""Answers in `h` and the data `y` that are built to take as much work as 2,000 characters can."""

from itertools import accumulate, count, takewhile


def many(term, joint="+"):
    """As many terms as fit, with 1, 2, 3… for each `@`."""
    texts = accumulate((term.replace("@", str(number)) for number in count(1)), lambda text, one: text + joint + one)
    return [*takewhile(lambda text: len(text) < 1950, texts)][-1]


def hidden(formula):
    """It equals `h`, so no early point refutes it."""
    return f"h + 0*({formula})"


FORMULAS = {
    "a long sum of powers": f"sum_{{k=1}}^{{1000}} ({'+'.join(f'{power}k h^{power}' for power in range(2, 100))})",
    "a long sum that is refuted late": "sum_{k=1}^{1000} (k h^2 + k h^3)",
    "many counts": hidden(many("#(y_i<h+@)")),
    "many variances": hidden(many("var(y+@)")),
    "many correlations": hidden(many("corr(y+@,y)")),
    "nested sums of kinks": hidden("sum(sum(sum(|y_i-y_j+y_k-h|)))"),
    "kinks of high degree": hidden(many("|h^16-@h^7+@123456789012345678901234567890h^3-7|")),
    "kinks that are not polynomial": hidden(many("abs(sigmoid(@h)-1/3)")),
    "deep cancellation": "h+" + many("ln(exp(h+@e-1000))-h-@e-1000"),
    "high roots": hidden("sum_{k=1}^{1000} (k+h^2)^(1/997)"),
    "roots of long numbers": hidden("sum_{k=1}^{1000} ((k+1e1000)^8)^(1/3)"),
}
