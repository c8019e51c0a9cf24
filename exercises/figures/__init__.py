"""Figures: plain data that can be stored with a question, drawn as SVG and described in words."""

from exercises.figures.figure import Curve, Figure, Mark, Note, Point, curve, dot_plot, drawing_of, scatter
from exercises.figures.still import to_svg

__all__ = ["Curve", "Figure", "Mark", "Note", "Point", "curve", "dot_plot", "drawing_of", "scatter", "to_svg"]
