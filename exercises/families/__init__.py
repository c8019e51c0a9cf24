"""The question families: one folder a topic, one file a family. The files beside this one are what they share."""

from exercises.families.catalogue import Family, catalogue

__all__ = ["Family", "catalogue"]
