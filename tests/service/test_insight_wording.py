from dataclasses import replace

import numpy as np
import pytest

from exercises.authoring.family import SUMMARIES
from exercises.families import catalogue
from exercises.families.shared.mistakes import listed_name
from exercises.kinds import kind_of
from exercises.markup import to_inline_html
from lossquiz.reports.insight.naming import name_of
from lossquiz.reports.insight.statistics import correlation, distribution
from tests.support.versions import named_mistakes

CHOICES = [{"id": id, "text": text} for id, text in zip("abc", ["mode", "mean", "median"], strict=True)]


@pytest.mark.parametrize(
    ("feedback", "name"),
    [
        (r"You divided $\sum y_i$ by $\sum x_i$. That makes…", r"divided $\sum y_i$ by $\sum x_i$"),
        ("You used 0.5 for $a. b$, as your first guess. No.", "used 0.5 for $a. b$, as their first guess"),
        ("That is the total of the losses. Divide it.", "gave the total of the losses"),
        ("That is the wrong way round.", "were told “That is the wrong way round.”"),
        ("Mind the\nsign", "were told “Mind the sign”"),
        ("", "made the mistake “slip”"),
    ],
)
def test_a_mistake_with_no_name_gets_one_from_its_feedback(feedback, name):
    assert name_of(catalogue()["best-slope"], "slip", feedback) == name


def test_every_mistake_of_the_catalogue_has_a_name():
    made = {(family, mistake["id"]) for family, mistake in named_mistakes()}
    names = {place: listed_name(*place) for place in made}
    assert [place for place, name in names.items() if not name] == []
    assert [name for name in set(names.values()) if "$" in to_inline_html(name)] == []
    assert names["best-slope", "ratio-of-sums"] == r"divided $\sum y_i$ by $\sum x_i$"
    assert names["best-constant", "losses-swapped"] == "swapped the mean and the median"
    assert names["mode-zero-one", "mean-for-mode"] == "confused the mean with the mode"


@pytest.mark.parametrize(("kind", "name"), [("data", "made a slip of sign"), ("template", "misread the road sign")])
def test_only_a_template_gives_the_catalogues_ids_meanings_of_its_own(kind, name):
    family = replace(catalogue()["best-slope"], id="own", summary=SUMMARIES[kind])
    assert name_of(family, "sign", "You misread the road sign.") == name


@pytest.mark.parametrize(
    ("key", "read_as", "name"),
    [
        ("29/14", r"-\frac{29}{14}", "gave the key with its sign changed"),
        ("29/14", "4.14", "gave twice the key"),
        ("29/14", "0.483", "gave the reciprocal of the key"),
        ("sqrt(7)", r"\frac{\sqrt{7}}{2}", "gave half the key"),
        ("7", r"\sqrt{7}", "gave the square root of the key"),
        ("7", "35", "gave the key times $n$"),
        ("0.37", "37", "gave the key times 100"),
        ("7", "6", "gave 1 less than the key"),
        ("1", "1.004", "came within 5% of the key"),
        ("500", "1001", None),
        ("0", "3", None),
        ("[2, 3]", "5", None),
        ("2", "10^{400}", None),
    ],
)
def test_a_number_is_related_to_its_key(key, read_as, name):
    assert kind_of({"kind": "number", "key": key}).pattern("", read_as, 5) == name


@pytest.mark.parametrize(
    ("kind", "key", "text", "name"),
    [
        ("choice", "b", "(C)", "chose “median”"),
        ("multi", "a, b", "b, c", "chose “median” and left out “mode”"),
        ("order", "a, b, c", "a, c, b", "put “median” before “mean”"),
        ("expression", "w", "w*w", "wrote $w w$"),
    ],
)
def test_options_go_by_their_wording_and_formulas_by_their_reading(kind, key, text, name):
    assert kind_of({"kind": kind, "key": key, "choices": CHOICES}).pattern(text, "w w", 5) == name


def test_a_score_on_a_boundary_is_in_the_bin_above_but_for_full_marks():
    assert distribution(np.array([0, 0.3, 0.8 - 0.1 - 1e-15, 1])).bins == [1, 0, 0, 1, 0, 0, 0, 1, 0, 1]
    assert distribution(np.array([0.5, np.nan])).quartiles == [0.5] * 3


def test_there_is_no_correlation_among_few_students_or_equal_scores():
    assert correlation(*np.transpose([(0, 0), (1, 1)] * 2)) is None
    assert correlation(*np.transpose([(0, 0.1 + 0.2), (1, 0.3)] * 3)) is None
    assert correlation(*np.transpose([(0, 1), (1, 0)] * 3)) == pytest.approx(-1)
