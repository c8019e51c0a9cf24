from itertools import pairwise
from xml.etree import ElementTree

import pytest

from exercises.figures import dot_plot, scatter, to_svg


def dots(figure):
    svg = ElementTree.fromstring(to_svg(figure))
    *_, width, height = map(float, svg.get("viewBox").split())
    found = [(float(dot.get("cx")), float(dot.get("cy"))) for dot in svg.findall(".//{*}circle")]
    assert all(0 < x < width and 0 < y < height for x, y in found)
    return found


def test_points_keep_their_proportions_with_y_upwards():
    (x0, y0), (x1, y1), (x2, y2) = dots(scatter([-1, 0, 3], [-2, 2, 4], "x", "y"))
    assert (x2 - x1) / (x1 - x0) == pytest.approx(3, abs=0.02)
    assert (y0 - y1) / (y1 - y2) == pytest.approx(2, abs=0.02)
    assert y2 < y0


def test_equal_readings_are_stacked():
    first, second, third = dots(dot_plot([4, 4, 4], "y"))
    assert first[0] == second[0] == third[0]
    assert first[1] > second[1] > third[1]


def test_labels_stay_text():
    assert "<b>" not in to_svg(scatter([1], [2], "<b>", '"><b>'))


@pytest.mark.parametrize(
    "values", [[100_000, 890_000], [0, 865_000], [-3_500_000, 4_200_000], [0.000011, 0.000089], [1e9, 1e9 + 70]]
)
def test_long_tick_labels_keep_apart_and_inside(values):
    ticks = ElementTree.fromstring(to_svg(scatter(values, values, "x", "y"))).find(".//*[@class='ticks']")
    digit = 0.6 * 13
    labels = [
        (float(each.get("x")), digit * len(each.text) / 2) for each in ticks if each.get("text-anchor") == "middle"
    ]
    edges = [0, *(edge for x, half in labels for edge in (x - half, x + half)), 400]
    assert len(labels) > 1
    assert all(left < right for left, right in pairwise(edges))
