from fractions import Fraction

from exercises.families.multiple_regression._linear import moments, plus, with_ones
from exercises.families.shared.writing import bmatrix, column, vector
from exercises.live.figures import projection as _figure
from exercises.solver import dot, matrices, variance

_drawn = with_ones(_figure.U)
_drawn_w = matrices.least_squares(_drawn, _figure.Y)
_drawn_fit = matrices.apply(_drawn, _drawn_w)
_drawn_e = plus(_figure.Y, _drawn_fit, -1)
figure_u, figure_y = vector(_figure.U), vector(_figure.Y)
figure_w, figure_fit, figure_e = vector(_drawn_w), vector(_drawn_fit), vector(_drawn_e)
figure_length, figure_explained, figure_left = (dot(each, each) for each in (_figure.Y, _drawn_fit, _drawn_e))

u, v, y = [-3, -1, 1, 3], [1, -1, -1, 1], [15, 19, 17, 29]
_design = with_ones(u, v)
_best = matrices.least_squares(_design, y)
_fitted = matrices.apply(_design, _best)
_e = plus(y, _fitted, -1)
design, readings = bmatrix(_design), column(y)
gram, right = bmatrix(matrices.gram(_design)), column(moments(_design, y))
best, fitted, residuals = vector(_best), vector(_fitted), vector(_e)
total, least, spread = dot(_e, _e), dot(_e, _e) / len(y), variance(y)
_without = with_ones(u)
_fewer = matrices.least_squares(_without, y)
_misses = plus(y, matrices.apply(_without, _fewer), -1)
fewer, least_without = vector(_fewer), dot(_misses, _misses) / len(y)
in_seconds = Fraction(_best[2], 60)
