"""The question families: one folder a topic, one file a family."""

from exercises.families.catalogue import Family, catalogue
from exercises.families.shared.draw import LEVEL_NAMES, LEVELS, USUAL_LEVEL

__all__ = ["LEVELS", "LEVEL_NAMES", "USUAL_LEVEL", "Family", "catalogue"]
