"""The contract of a kind of answer, run on the `examples.toml` in each kind's folder."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

import exercises
from exercises.families import catalogue
from exercises.kinds import EDITORS, KINDS, Kind, kind_of
from exercises.kinds.kind import require_complete
from exercises.questions.marking import mark
from exercises.questions.model import key_of, without_key
from exercises.questions.selftest import faults, faults_in_part
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from tests.exercises.authoring.making import template, version
from tests.service.authoring.conftest import Editor
from tests.support.lms_files import READERS, words

ROOT = Path(__file__).parents[2]
FOLDER = Path(exercises.__file__).parent / "kinds"
PROMPT = "What do you make of it?"
VERDICTS = {"right": "correct", "wrong": "incorrect", "unreadable": "invalid", "unmarked": "unmarked"}
EXAMPLES = {
    f"{name}-{number}": {**example, "part": {"id": "asked", "kind": name, "prompt": PROMPT, **example["part"]}}
    for name in KINDS
    for number, example in enumerate(tomllib.loads((FOLDER / name / "examples.toml").read_text())["examples"], 1)
}
every_example = pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
AUTHORED = {id: example for id, example in EXAMPLES.items() if example["part"]["kind"] in EDITORS}


def answers_of(example):
    return {text: verdict for name, verdict in VERDICTS.items() for text in example.get(name, [])}


def marked(part, text):
    return mark([part], {part["id"]: text})[part["id"]]


def test_every_folder_is_listed():
    assert {each.parent.name for each in FOLDER.glob("*/__init__.py")} == {*KINDS, "shared"}


@every_example
def test_answers_are_read_and_judged_as_the_folder_says(example):
    part, expected = example["part"], answers_of(example)
    kind, shown = kind_of(part), kind_of(without_key(part))
    assert set(expected.values()) == ({"unmarked"} if kind.is_marked_by_hand else {"correct", "incorrect", "invalid"})
    assert faults_in_part(part, []) == []
    assert without_key(part) | key_of(part) == part
    for text, verdict in expected.items():
        marking = marked(part, text)
        assert marking.verdict == verdict
        assert marking.message or verdict != "invalid"
        assert shown.preview(text).read_as == marking.read_as
        assert shown.value(text) is None or not shown.preview(text).message
    assert all(marked(part, text).verdict == "incorrect" for text in kind.wrong_answers())


@every_example
def test_no_text_is_too_odd_to_be_judged_and_shown(example):
    kind = kind_of(without_key(example["part"]))
    for text in "", " ", "\n", "$", "<b>", "{", "1/0", "\N{REPLACEMENT CHARACTER}", "a, " * 6000:
        assert marked(example["part"], text).verdict != "correct"
        assert kind.as_posted(kind.as_posted(text)) == kind.as_posted(text)
        assert all(option in kind.options for option in kind.chosen(text))


@every_example
def test_a_part_is_issued_answered_reported_printed_and_exported(example, monkeypatch, teacher, course, person):
    part, expected = example["part"], answers_of(example)
    kind, family = kind_of(part), catalogue()["best-slope"]
    content = {**family.generate(1), "parts": [part]}
    monkeypatch.setitem(catalogue(), family.id, replace(family, make=lambda draw: json.loads(json.dumps(content))))
    problem_set = create_problem_set(teacher.user, course.pk, [ItemSpec(family.id, Decimal(2))], title="Kinds")
    publish(teacher.user, problem_set.pk)
    best, last = next(iter(expected)), example.get("wrong", [*expected])[-1]

    for name, text in ("ada", best), ("bo", last), ("cy", last):
        student = person(name, course)
        question = issue(problem_set, student.user.pk, "graded").get()
        page = student.get(f"/questions/{question.pk}/").text
        assert PROMPT in page
        assert 'name="asked"' in page
        assert all(finders.find(path) for path in re.findall(r'"/static/\w+/(kinds/[^"]+)"', page))
        assert f'data-verdict="{expected[text]}"' in student.post(f"/questions/{question.pk}/", {"asked": text}).text
        assert student.points(question) == pytest.approx(marked(part, text).earned / 50)
    (public,) = student.api(f"/problem-sets/{problem_set.pk}/questions").json()["items"][0]["parts"]
    assert public == {name: part[name] for name in part.keys() - key_of(part).keys()}
    assert public.keys().isdisjoint({"key", "mistakes", "conditions"})

    assert PROMPT in teacher.get(f"/problem-sets/{problem_set.pk}/students/{student.user.pk}/").text
    marking = marked(part, last)
    is_shared = marking.mistake or (
        marking.verdict == "incorrect" and (marking.marks or kind.pattern(last, marking.read_as, 0))
    )
    assert (PROMPT in teacher.get(f"/problem-sets/{problem_set.pk}/insight/").text) == bool(is_shared)

    printing = teacher.api(f"/problem-sets/{problem_set.pk}/printings", {"versions": 1}).json()["id"]
    paper = b"".join(teacher.api(f"/printings/{printing}/papers.html").streaming_content).decode()
    assert PROMPT in paper
    assert kind.on_paper.instruction in paper
    assert ('<p class="answer' in paper) == bool(kind.on_paper.box)
    assert "<b>(a)</b>" in b"".join(teacher.api(f"/printings/{printing}/keys.html").streaming_content).decode()
    for format, read in READERS.items():
        (asked,) = read(teacher.api(f"/problem-sets/{problem_set.pk}/export?format={format}&count=1").content)
        assert PROMPT in words(asked.html)
        assert (list(asked.parts), asked.points) == (["a"], 2)


@pytest.mark.parametrize("example", AUTHORED.values(), ids=AUTHORED)
def test_an_author_writes_it_in_the_editor(example, teacher, course):
    name, written = example["part"]["kind"], example["written"]
    made = version(template(key="", part={"kind": name, **written}))
    (part,) = made["parts"]
    assert faults(made) == []
    if not kind_of(part).has_options:  # whose letters are shuffled
        assert {text: marked(part, text).verdict for text in answers_of(example)} == answers_of(example)

    editor = Editor(teacher, teacher.post(f"/courses/{course.pk}/own-questions/", {"example": "first-template"}).url)
    assert f'<option value="{name}"' in editor.text
    assert all(f'data-field="{field}"' in editor.text for field in EDITORS[name].fields)
    boxes = {f"parts-0-{field}": value for field, value in written.items() if field != "mistakes"}
    for field, value in written.get("mistakes", [{"answer": "", "feedback": ""}])[0].items():
        boxes[f"parts-0-mistakes-0-{field}"] = value
    editor.boxes = {box: text for box, text in editor.boxes.items() if not box.startswith("parts-0-")}
    preview = editor.type(parts__0__kind=name, parts__0__id="a", parts__0__prompt=PROMPT, solution="", **boxes)
    assert "faults" not in preview
    assert PROMPT in preview


def test_a_new_kind_is_one_folder_and_a_line(tmp_path):
    copy = shutil.copytree(FOLDER.parent, tmp_path / "exercises")
    shutil.copytree(ROOT / "tests/support/word", copy / "kinds/word")
    listing = copy / "kinds/__init__.py"
    listing.write_text(listing.read_text().replace('    "written",\n', '    "written",\n    "word",\n'))
    # The copy is imported first, since pytest puts the repository at the head of the path.
    script = "import exercises, pytest; pytest.main()"
    command = [sys.executable, "-c", script, "-q", "-k", "word-1", __file__]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "4 passed" in ran.stdout, ran.stdout + ran.stderr


def test_a_kind_that_leaves_something_out_is_refused():
    class Bare(Kind):
        __module__ = "exercises.kinds.shared"

    with pytest.raises(TypeError, match=r"lacks lms_task, matches, pattern, read, editor, on_paper, box\.html, examp"):
        require_complete(Bare)


def test_a_field_that_its_kind_does_not_declare_is_a_fault_and_stays_secret():
    part = {**EXAMPLES["list-1"]["part"], "lenght": [2, 2]}
    assert faults_in_part(part, []) == ["its kind has no field lenght."]
    assert "lenght" not in without_key(part)
    del part["length"]
    assert faults_in_part(part, []) == ["it needs the field length."]
