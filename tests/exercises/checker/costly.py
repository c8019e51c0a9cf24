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

ARRAY_SYMBOLS = {"A": "matrix[d,d]", "X": "matrix[n,d]", "M": "matrix[12,12]", "w": "vector[d]"}
ARRAY_FORMULAS = {  # each equals `w`
    "powers of powers": f"w + 0*{'(' * 20}A{')^20' * 20} w",
    "inverses of inverses": f"{'inv(' * 28}A{' + I)' * 28} w*0 + w",
    "many inverses": f"w + 0*({many('(X^T X + @I)^-1')}) w",
    "many determinants": f"w + 0*({many('det(M + @I)')}) w",
    "a long product": f"w + 0*trace({many('M^20', ' ')}) w",
    "norms within norms": f"w + 0*{'norm(w*' * 25}2{')' * 25} w",
    "many kinks": f"w + 0*({many('norm(Xw - @ones, 1)')}) w",
    "functions of vectors": f"w + 0*{'sigmoid(A ' * 25}w{')' * 25}",
    "sums within sums": f"w + 0*{'sum(w*' * 4}2{')' * 4} (1 + sum_{{k=1}}^{{1000}} trace((k A + I)^-1)) w",
    "pieces in conditions": f"w + 0*{'(1 if ' * 14}w_1{' > 0 else 2)' * 14} w",
    "many transposes": "w" + "'" * 40,
}
