from fractions import Fraction

from exercises.families.gradient_descent._descent import path
from exercises.families.gradient_descent._valleys import Graph
from exercises.families.shared.polynomials import Polynomial
from exercises.live.figures import descent as _figure
from exercises.solver import Problem, minimise, parabola

readings, lands, cycles = _figure.Y, _figure.LANDS, 2 * _figure.LANDS
valleys = Graph([0, 2, 5, 9, 11], [8, 4, 7, 1, 7], [-2, 1, Fraction(-3, 2), 3]).figure

x, y, size = [1, 3], [4, 7], Fraction(1, 20)
_problem = Problem("origin", "squared", y, x)
_risk = Polynomial(parabola(_problem))
risk, slope, curvature = _risk.written(), _risk.derivative.written(), _risk.coefficients[0]
_, first, second = path(_risk.derivative, 0, size, 2)
first_slope, second_slope = _risk.derivative(0), _risk.derivative(first)
((best,),), factor = minimise(_problem).best, 1 - 2 * curvature * size
example_lands, example_limit = 1 / (2 * curvature), 1 / curvature
