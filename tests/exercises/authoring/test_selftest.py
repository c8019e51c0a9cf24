import pytest

from exercises.authoring.examples import examples
from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault
from exercises.authoring.preview import preview
from exercises.authoring.selftest import advance, is_finished, new_report
from tests.exercises.authoring.making import template, version

A = {"a": "from 0 to 40"}


def report_on(definition, before=None):
    report = new_report()
    while not is_finished(report):
        advance(report, definition, before and family_of("own", before, None), 1)
    return report


@pytest.mark.parametrize("name", examples())
def test_every_example_previews_without_a_fault(name):
    shown = preview(examples()[name], 1, "J, m, c")
    assert [version.faults for version in shown.versions] == [[]] * 5
    assert shown.varying


def test_a_sound_template_passes_on_200_versions():
    report = report_on(template(A, "a + 1"))
    assert (report["tested"], report["failures"]) == (200, [])


def test_a_rare_division_by_zero_is_found_with_exactly_its_seeds():
    zeros = [seed for seed in range(1, 201) if version(template(A, "a"), seed)["parts"][0]["key"] == "0"]
    failures = report_on(template(A, "1/a"))["failures"]
    assert [failure["seed"] for failure in failures] == zeros != []
    with pytest.raises(Fault, match="divides by zero"):
        version(template(A, "1/a"), zeros[0])


@pytest.mark.parametrize(
    ("fields", "path", "cause"),
    [
        (
            {"key": "2a", "part": {"mistakes": [{"answer": "a^2", "feedback": "No"}]}},
            ["parts", 0, "mistakes", 0, "answer"],
            "same as the key",
        ),
        (
            {"key": "(w + a)^2", "part": {"kind": "expression", "symbols": "w", "form": "expanded"}},
            ["parts", 0, "key"],
            "marked invalid",
        ),
        (
            {"key": "{{2a}}", "part": {"kind": "choice", "mistakes": [{"answer": "{{a^2}}", "feedback": "No"}]}},
            ["parts", 0, "mistakes", 0, "answer"],
            "same as another",
        ),
        ({"values": {"a": "from 1 to 5000"}, "conditions": ["a = 1"]}, ["conditions", 0], "hardly be met"),
    ],
)
def test_each_kind_of_fault_is_found(fields, path, cause):
    failure = report_on(template(**{"values": A, **fields}))["failures"][0]
    assert failure["path"] == path
    assert cause in failure["message"]


@pytest.mark.parametrize(
    ("change", "new_keys", "has_new_questions"),
    [
        ({"text": "Take {{a}}."}, [], False),
        ({"key": "3a"}, ["answer"], False),
        ({"values": {"a": "from 50 to 90"}}, [], True),
        ({"text": "{{2a}}", "key": "4a"}, [], True),
    ],
)
def test_a_new_key_is_told_from_a_new_question(change, new_keys, has_new_questions):
    fields = {"values": A, "key": "2a", "text": "{{a}}"}
    report = report_on(template(**fields | change), template(**fields))
    assert (report["new_keys"], report["new_questions"] > 0) == (new_keys, has_new_questions)
