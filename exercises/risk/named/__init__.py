"""Methods for the named losses. None of them needs SymPy."""
