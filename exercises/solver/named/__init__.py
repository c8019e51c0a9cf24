"""Methods for the named losses. They work in gmpy2's rationals, which are far faster than `Fraction`."""
