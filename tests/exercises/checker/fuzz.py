"""Coverage-guided fuzzing of the checker. Needs `pip install atheris`; what it finds goes into `test_any_text.py`.

python -m tests.exercises.checker.fuzz -max_total_time=300
"""

import sys

import atheris

with atheris.instrument_imports(include=["exercises"]):
    from tests.exercises.checker.promises import KEYS, assert_promises_kept

# A byte from 128 up stands for a whole piece of notation, so that mutations reach past the tokeniser.
NOTATION = r"""
    h h h w0 tau y_i x_i y_j y x n ybar \bar \overline{ sigma_y r e pi 1 2 3 0.5 1e3 10 25% ( ( ) ) ) { } } + - * / ^ ^2
    ^{ _{ _i sum( Σ \sum_{i=1}^n \sum_j prod( Π mean( var( sd( cov(x,y) corr( median( min( max( count( #( abs( sqrt( √ ∛
    \sqrt[3] root( ln ln( log_2 exp( sign( sigmoid( tanh( \frac \frac{ }{ \left( \right) \left| \right| | ² ᵢ ₁ ½ ȳ ± ≤
    ≠ ∈ ∪ ∞ ∅ ℝ \{ \} \text{ \cdot ,i,1,n) , = < [ ] (h) (y_i-h) (2) {h} [3,4] {2} h<3 |h|
"""
PIECES = [*NOTATION.split(), " and ", " or ", " between ", " to ", " "]


def one_input(data):
    if data:
        text = "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data[1:])
        assert_promises_kept(list(KEYS)[data[0] % len(KEYS)], text)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
