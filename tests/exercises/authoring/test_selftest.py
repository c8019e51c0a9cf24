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
    ("key", "part", "cause"),
    [
        ("w/a", {"kind": "expression", "symbols": "w"}, "divides by zero"),
        ("mean(y_i)/(a w)", {"kind": "expression", "symbols": "w, y data"}, "divides by zero"),
        ("ln(a w)", {"kind": "expression", "symbols": "w"}, "no value"),
        ("w/a = 1", {"kind": "equation", "symbols": "w"}, "divides by zero"),
        ("a w = 3", {"kind": "equation", "symbols": "w"}, "always false"),
        ("a w = a", {"kind": "equation", "symbols": "w"}, "always true"),
        ("(0, a)", {"kind": "set"}, "nothing in it"),
    ],
)
def test_a_key_that_nobody_could_answer_is_a_fault_and_reaches_no_student(key, part, cause):
    definition = template({"a": "from 0 to 3"}, key, part, text="{{a}}")
    zeros = [seed for seed in range(20) if version(template({"a": "from 0 to 3"}, "a"), seed)["parts"][0]["key"] == "0"]
    assert zeros
    for seed in set(range(20)) - set(zeros):
        assert version(definition, seed)["given"] != {"a": "0"}
    with pytest.raises(Fault, match=cause):
        version(definition, zeros[0])
    # A seed's stand-in is the next one, which is sound in a question that has passed.
    seed = next(seed for seed in zeros if seed + 1 not in zeros)
    assert family_of("own", definition, None).generate(seed)["given"] != {"a": "0"}


@pytest.mark.parametrize(
    ("key", "part"),
    [
        ("sqrt(w - 5000)", {"kind": "expression", "symbols": "w"}),
        ("ln(1 - w) + ln(w - 0.99)", {"kind": "expression", "symbols": "w"}),
        ("0 w", {"kind": "expression", "symbols": "w"}),
        ("sum(sign(w - y_i)) = 0", {"kind": "equation", "symbols": "w, y data"}),
        ("max(w - 900, 0) = 1", {"kind": "equation", "symbols": "w"}),
    ],
)
def test_a_key_with_a_narrow_domain_or_a_flat_stretch_is_sound(key, part):
    assert version(template(key=key, part=part))["parts"]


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
