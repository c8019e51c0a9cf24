from exercises.families.shared.writing import listing
from exercises.live.figures import split as _figure
from exercises.solver import mean, variance

readings, centre, spread = listing(_figure.Y), mean(_figure.Y), variance(_figure.Y)
at_six = _figure.risk(6)
