"""A normal form: a formula as a ratio of polynomials in atoms, so that SymPy's rings decide an identity.

`ratios` does the arithmetic. `atoms` names what is not arithmetic, and knows the laws of roots, exponentials and
logarithms. `forms` walks a formula, and reduces its sums over data to moments such as `Σ x_i² y_i`.
"""

from exercises.maths.normal.forms import Algebra, Form
from exercises.maths.normal.ratios import NoNormalForm, Ratio

__all__ = ["Algebra", "Form", "NoNormalForm", "Ratio"]
