"""The question families: one folder a topic, one file a family."""

from exercises.families.catalogue import Family, catalogue
from exercises.families.shared.draw import LEVELS, USUAL_LEVEL

__all__ = ["LEVELS", "USUAL_LEVEL", "Family", "catalogue"]
