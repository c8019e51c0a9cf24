"""The answer checker: text becomes a verdict in three steps, `read`, `compare` and `explain`."""

from exercises.answers.formulas import read_expression
from exercises.answers.spec import Spec
from exercises.answers.verdicts import Reading, Result, check, matches, preview

__all__ = ["Reading", "Result", "Spec", "check", "matches", "preview", "read_expression"]
