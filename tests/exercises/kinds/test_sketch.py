"""Sketches as fingers make them. The curves here are worked out in plain Python, and not by the product."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest

from exercises.families.shared.draw import Redraw
from exercises.families.shared.parts import number
from exercises.families.shared.sketches import sketch
from exercises.figures import to_svg
from exercises.kinds import kind_of
from exercises.kinds.sketch.points import Point
from exercises.kinds.sketch.spline import outline, pieces_through
from exercises.questions.marking import mark
from exercises.questions.model import without_key
from exercises.questions.selftest import faults_in_part

EVERYTHING = ["corners", "lowest", "least", "straight", "flat", "direction", "shape", "convex"]
ODD, EVEN = "(abs(h - 1) + abs(h - 4) + abs(h - 8))/3", "(abs(h - 1) + abs(h - 3) + abs(h - 6) + abs(h - 9))/4"
HUBER = "[abs(h - 5) <= 2] (h - 5)^2/2 + [abs(h - 5) > 2] (2 abs(h - 5) - 2)"


def asked(key, judged=EVERYTHING, mistakes=(), across=(0, 10), up=(0, 8), **more):
    return sketch(
        "graph", "Sketch it.", key, mistakes, judged, across=across, up=up, x_label="$h$", y_label="R", **more
    )


def marked(part, text):
    return mark([part], {"graph": text})["graph"]


def risk(*readings):
    return lambda h: sum(abs(h - y) for y in readings) / len(readings)


DRAWN = {  # a key, its function, the smooth points that a student would place, and the corners
    "odd": (ODD, risk(1, 4, 8), [0, 10], [1, 4, 8]),
    "even": (EVEN, risk(1, 3, 6, 9), [0, 10], [1, 3, 6, 9]),
    "hinge": ("max(0, 6 - 2h)", lambda h: max(0, 6 - 2 * h), [0, 10], [3]),
    "parabola": ("(h - 4)^2/2 + 1", lambda h: (h - 4) ** 2 / 2 + 1, [1, 4, 7], []),
    "parabola by five": ("(h - 4)^2/2 + 1", lambda h: (h - 4) ** 2 / 2 + 1, [0.5, 2, 4, 6, 7.5], []),
    "huber": (HUBER, lambda h: (h - 5) ** 2 / 2 if abs(h - 5) < 2 else 2 * abs(h - 5) - 2, [0.5, 3, 5, 7, 9.5], []),
    "lasso": ("(h - 6)^2/8 + abs(h - 5)", lambda h: (h - 6) ** 2 / 8 + abs(h - 5), [1, 3, 7.5, 10], [5]),
    "clipped": ("min((h - 5)^2, 4)", lambda h: min((h - 5) ** 2, 4), [0, 5, 10], [3, 7]),
    "logistic": ("ln(1 + exp(6 - h))", lambda h: math.log(1 + math.exp(6 - h)), [0, 4, 6.5, 10], []),
}


@pytest.mark.parametrize(("key", "function", "smooth", "corners"), DRAWN.values(), ids=DRAWN)
def test_a_right_sketch_passes_though_each_point_is_a_few_pixels_off(key, function, smooth, corners):
    part, stream = asked(key), random.Random(1)
    assert faults_in_part(part, []) == []
    for _ in range(25):
        # A phone's plot is about 280 by 180 pixels, so these are up to 6 across and 2 up.
        slips = {x: (stream.uniform(-0.2, 0.2), stream.uniform(-0.09, 0.09)) for x in smooth + corners}
        text = ", ".join(
            f"({np.clip(x + across, 0, 10):.2f}, {max(function(x) + up, 0):.2f}){' corner' * (x in corners)}"
            for x, (across, up) in slips.items()
        )
        assert marked(part, text).message == "", text


@pytest.mark.parametrize(
    ("key", "judged", "text", "mistake", "words"),
    [
        (ODD, "corners", "(0, 4.3), (1, 3.3), (4, 2.3), (8, 3.7), (10, 5.7)", "kinks-rounded", "no corner"),
        (ODD, "corners", "(0, 4.3), (4, 2.3) corner, (10, 5.7)", "sketch-corners", "left out"),
        ("abs(h - 4)", "corners", "(0, 5), (5, 0) corner, (10, 5)", "sketch-corners", "has none"),
        ("abs(h - 4)", "corners", "(0, 0), (4, 4) corner, (10, 0)", "sketch-corners", "left out"),
        ("(h - 4)^2", "corners", "(1, 8), (4, 0) corner, (7, 8)", "sketch-corners", "has none"),
        ("(h - 4)^2", "lowest", "(2, 8), (4.5, 0), (7, 8)", "sketch-lowest", "where it is not"),
        ("(h - 4)^2", "lowest", "(0, 8), (3, 0), (5, 0), (8, 8)", "sketch-lowest", "where it is not"),
        ("(h - 4)^2", "lowest", "(1, 8), (4, 2)", "sketch-lowest", "where it is not"),
        ("(h - 4)^2 + 2", "least", "(2, 8), (4, 0), (7, 8)", "sketch-least", "height"),
        (EVEN, "lowest", "(0, 5), (4.5, 2.75) corner, (10, 5)", "sketch-lowest", "only some"),
        (EVEN, "lowest", "(0, 5), (3, 2.5) corner, (6, 3) corner, (10, 6)", "sketch-lowest", "only some"),
        ("(h - 3)^2 (h - 7)^2/4", "lowest", "(2, 6), (3, 0), (5, 4), (7, 2), (8, 6)", "sketch-lowest", "only some"),
        (ODD, "flat", "(0, 4), (1, 2) corner, (4, 2) corner, (10, 6)", "sketch-flat", "where it is not"),
        ("max(0, 6 - 2h)", "flat", "(0, 6), (3, 0) corner, (10, 2)", "sketch-flat", "missed"),
        ("abs(h - 4)", "straight", "(0, 4), (2, 0.8), (4, 0) corner, (10, 6)", "sketch-straight", "bent"),
        ("abs(h - 4)", "direction", "(0, 6), (6, 0) corner, (10, 4)", "sketch-direction", "fall where it rises"),
        ("(h - 4)^2", "shape", "(0, 8), (5, 2), (10, 1)", "sketch-shape", "pattern"),
        ("(h - 4)^2", "convex", "(0, 6), (2, 5), (4, 0), (10, 8)", "sketch-convex", "not convex"),
        ("3 sqrt(abs(h - 4))", "convex", "(0, 6), (4, 0) corner, (10, 7)", "sketch-convex", "a convex curve"),
    ],
)
def test_feedback_names_the_property_that_fails_and_no_place(key, judged, text, mistake, words):
    marking = marked(asked(key, [judged]), text)
    assert (marking.verdict, marking.mistake) == ("incorrect", mistake)
    assert words in marking.message
    assert not any(map(str.isdigit, marking.message))


def test_only_what_is_judged_counts():
    assert marked(asked("(h - 4)^2", ["shape"]), "(0, 3), (8, 2) corner, (10, 7)").verdict == "correct"
    heights = asked("(h - 4)^2/4", [], at=[0, 8])
    assert marked(heights, "(0, 4.3), (8, 3.7)").verdict == "correct"
    assert marked(heights, "(0, 4), (8, 3)").message.endswith("$8$.")


def test_a_familys_mistake_is_named_by_the_properties_of_its_curve():
    mistakes = [("kink-at-zero", "max(0, -2h)", "The loss stops at a margin of 1.")]
    part = asked("max(0, 1 - 2h)", ["corners", "flat"], mistakes, across=(-3, 3))
    assert marked(part, "(-3, 5), (0.1, 0) corner, (3, 0)").mistake == "kink-at-zero"
    assert marked(part, "(-3, 5), (2, 0) corner, (3, 0)").mistake == "sketch-corners"


def test_numbers_are_drawn_again_if_a_finger_could_not_tell_the_curves_apart():
    with pytest.raises(Redraw):
        asked("abs(h - 4)", ["corners"], [("near", "abs(h - 4.2)", "No.")])
    with pytest.raises(Redraw):
        asked("abs(h - 4) + abs(h - 4.3)", ["corners"])


@pytest.mark.parametrize(("key", "words"), [("[h > 4]", "jumps"), ("sqrt(h - 4)", "no value at 0")])
def test_a_key_must_be_one_stroke(key, words):
    with pytest.raises(ValueError, match=words):
        asked(key)


def test_a_curve_may_leave_by_the_top_or_have_no_value_at_a_side():
    assert faults_in_part(asked("-ln(h)", across=(0, 1), up=(0, 3)), []) == []
    assert faults_in_part(asked("exp(-3h)", across=(-2, 6)), []) == []


def test_a_sketch_follows_from_an_earlier_slip():
    parts = [number("best", "Where?", "h", 5, []), asked("(h - 5)^2", ["lowest"], follows=["(h - <best>)^2"])]
    verdicts = [
        mark(parts, {"best": best, "graph": "(4, 4), (6, 0), (8, 4)"})["graph"].verdict for best in ("6", "5", "4")
    ]
    assert verdicts == ["correct", "incorrect", "incorrect"]


def test_what_a_student_is_shown_does_not_depend_on_the_key():
    one, other = without_key(asked(ODD, ["corners"])), without_key(asked("(h - 7)^2", ["lowest"]))
    assert one == other
    pictures = [*kind_of(one).figures, kind_of(one).drawn("(4, 8), (5, 0), (6, 8)"), *kind_of(asked(ODD)).key_figures]
    assert all('data-scales="0 10 42 382 0 8 222 12"' in to_svg(each) for each in pictures)
    assert "convex, with corners at 1, 4, 8. Its least height is about 2.33, at 4." in pictures[-1]["description"]


def test_the_curve_passes_through_its_points_and_turns_only_at_them():
    stream = random.Random(2)
    for _ in range(100):
        places = sorted(stream.sample(range(40), stream.randint(2, 8)))
        points = [Point(x, stream.randint(0, 6), stream.random() < 0.3) for x in places]
        xs, ys = np.array(outline(pieces_through(points), 0, 40)).T
        assert (xs[0], xs[-1], np.diff(xs).min() > 0) == (0, 40, True)
        for start, end in pairwise(points):
            between = ys[(start.x <= xs) & (xs <= end.x)]
            assert between.tolist() == sorted(between, reverse=end.y < start.y)
            assert (between[0], between[-1]) == (start.y, end.y)
