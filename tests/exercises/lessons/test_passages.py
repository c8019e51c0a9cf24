from fnmatch import fnmatchcase

import pytest

from exercises.families import catalogue
from exercises.lessons import Passage, lessons, passage_for
from tests.support.versions import named_mistakes


@pytest.fixture(scope="module")
def named():
    """Each family with the id of each mistake that it names."""
    return {(family, mistake["id"]) for family, mistake in named_mistakes()}


def test_every_named_mistake_has_a_passage_of_its_own(named):
    assert len(named) > 600
    assert {pair for pair in named if not passage_for(*pair).anchor} == set()


def test_no_lesson_claims_a_mistake_that_is_never_made_or_is_claimed_elsewhere(named):
    claims = [
        (reach or lesson.topic, id)
        for lesson in lessons()
        for mistakes in lesson.clears.values()
        for reach, _, id in (mistake.rpartition("/") for mistake in mistakes)
    ]
    made = {}
    for family, id in named:
        for reach in (family, catalogue()[family].topic, "*"):
            made.setdefault(reach, set()).add(id)
    assert [(reach, id) for reach, id in claims if not any(fnmatchcase(each, id) for each in made[reach])] == []
    assert len(set(claims)) == len(claims)


@pytest.mark.parametrize(
    ("family", "mistake", "slug", "anchor"),
    [
        ("best-slope", "ratio-of-sums", "through-the-origin", "shortcuts"),
        ("best-slope", "upside-down", "through-the-origin", "best-slope"),
        ("line-from-summary", "upside-down", "regression", "from-r"),
        ("derive-mean", "sign", "constant-model", "derivation"),
        ("abs-slope", "sign", "absolute-loss", "one-reading"),
        ("name-the-idea", "loss-for-risk", "models-and-loss", "vocabulary"),
        ("name-the-idea", "sum-for-mean", "models-and-loss", "averaging"),
        ("an-instructors-own", "n-minus-one", "models-and-loss", "averaging"),
    ],
)
def test_an_id_leads_to_the_passage_for_what_it_means_in_that_family(family, mistake, slug, anchor):
    passage = passage_for(family, mistake)
    assert (passage.slug, passage.anchor) == (slug, anchor)


def test_without_a_known_mistake_there_is_the_topics_lesson_or_nothing():
    whole = Passage("through-the-origin", "", "Finding the best slope")
    assert passage_for("best-slope") == passage_for("best-slope", "unheard-of") == whole
    assert passage_for("unheard-of", "unheard-of") is passage_for("unheard-of") is None
