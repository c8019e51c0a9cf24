"""The answer checker: text becomes a verdict in three steps, `read`, `compare` and `explain`."""

from exercises.checker.formulas import read_expression
from exercises.checker.spec import Spec
from exercises.checker.verdicts import Reading, Result, check, matches, preview

__all__ = ["Reading", "Result", "Spec", "check", "matches", "preview", "read_expression"]
