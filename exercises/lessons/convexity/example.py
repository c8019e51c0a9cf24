from fractions import Fraction

from exercises.families.convexity._chords import on_line
from exercises.families.convexity.chord_bound import lines
from exercises.live.figures import chord as _figure

reading, cap, far = _figure.READING, _figure.CAP, _figure.END
rim = Fraction(reading + far, 2)
rim_chord = _figure.clipped(rim) - _figure.excess(_figure.clipped, reading, far)

_first, _second, _third = _known = [(1, 9), (3, 5), (7, 7)]
bounds = lines(list(_known))
most, least, beyond = on_line(_second, _third, 4), on_line(_first, _second, 4), on_line(_second, _third, 9)
