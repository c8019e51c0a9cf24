"""What becomes of text that was typed and not submitted."""

from dataclasses import replace

from tests.model.reference import timing
from tests.model.reference.records import Answer, Timing
from tests.model.reference.texts import is_readable


def _arriving(course, student, texts, **fields):
    told = timing.told_now(course, student)
    student.has_begun |= told <= Timing.LATE
    return Answer(dict(texts), course.now, told, timing.is_withheld(course, student), **fields)


def type_draft(course, student, version, texts):
    _make_way(course, student, version, texts)
    version.draft = _arriving(course, student, (version.draft.texts if version.draft else {}) | texts, drafted=True)


def submit(course, student, version, texts):
    _make_way(course, student, version, texts)
    version.answers.append(_arriving(course, student, texts))
    if version.draft and not version.draft.texts:
        version.draft = None


def give_up(course, student, version):
    grade_if_due(course, student, version)
    version.gave_up = True


def _make_way(course, student, version, texts):
    """Rule 4: while verdicts are withheld, a readable draft outlasts unreadable text."""
    if version.draft and timing.counted_timing(course, student, version.draft) != timing.told_now(course, student):
        _grade(course, version)
    if draft := version.draft:
        replaced = {part: draft.texts.pop(part) for part in texts if part in draft.texts}
        outlasting = {
            part: text for part, text in replaced.items() if is_readable(text) and not is_readable(texts[part])
        }
        if timing.is_withheld(course, student) and outlasting:
            version.answers.append(replace(draft, texts=outlasting, blind=True))


def grade_if_due(course, student, version):
    """The last draft is graded at the due date, and again when late work ends."""
    if version.draft:
        typed, now = timing.counted_timing(course, student, version.draft), timing.timing_now(course, student)
        if typed < now or (typed is Timing.NEVER and now < Timing.CLOSED):
            _grade(course, version)


def _grade(course, version):
    if not version.gave_up:
        version.answers.append(replace(version.draft, blind=course.policy.verdicts != "at_once"))
    version.draft = None


def grade_due_drafts(course):
    for student in course.students:
        for version in student.versions():
            grade_if_due(course, student, version)
