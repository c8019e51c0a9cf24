from base64 import b64decode
from contextlib import ExitStack, nullcontext
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from exercises.markup import prose_to_html
from lossquiz.assessment.attachments import pages
from lossquiz.assessment.attachments.models import Attachment
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.problemsets.terms import Timing
from lossquiz.ops.server import fairness
from lossquiz.rosters.end_of_term import delete
from lossquiz.rosters.merging.services import merge_members
from tests.service.policy.conftest import ok
from tests.support.handwriting import SECRET, photograph, scan

WRITTEN, DUE = [{"justification": "Why?", "points": 10}], "2027-03-02T12:00Z"


def attach(asked, content, part="justification", **options):
    headers = {"Authorization": f"Bearer {asked.student.secret}"}
    file = SimpleUploadedFile("work.jpg", content)
    return Client().post(f"/api/v1{asked.path}/attach/{part}", {"file": file}, headers=headers, **options)


def waiting(teacher, course):
    return [each["text"] for each in ok(teacher.api(f"/courses/{course.pk}/marking"))["items"]]


def test_only_formulas_are_typeset_and_no_other_character_is_lost():
    html = prose_to_html("# a_1 * b_2 * <b> costs $5\nso $w^2$ and\n$$x = 1$$\nend")
    assert html.startswith("# a_1 * b_2 * &lt;b&gt; costs $5\nso <math")
    assert (html.count("<math"), html.count('display="block"'), html.endswith("</span>end")) == (2, 1, True)


def test_photographs_and_pdfs_become_bare_pictures_that_the_marker_sees(sheet, teacher, course, student):
    (asked,) = sheet(WRITTEN).questions(student)
    asked.draft({"justification": "As $w^2$ shows:"})
    for content in photograph(), photograph(), scan(2):
        draft = ok(attach(asked, content))["draft"]
    names = pages.PAGE.findall(draft)
    assert (draft.splitlines()[0], len(names), Attachment.objects.count()) == ("As $w^2$ shows:", 3, 3)
    asked.answer({"justification": draft})
    assert waiting(teacher, course) == [draft]
    exported = student.api("/me/data").json()["work"][0]["pages"]
    shown = teacher.get(f"{asked.page}answers/")
    for name in names:
        reply = teacher.get(address := f"{asked.page}pages/{name}/")
        image = Image.open(BytesIO(reply.content))
        assert (reply["Content-Type"], reply["X-Content-Type-Options"]) == ("image/jpeg", "nosniff")
        assert not image.getexif()
        assert SECRET.encode() not in reply.content
        assert image.convert("L").getextrema()[0] < 100  # the ink is there
        assert b64decode(exported[name].partition(",")[2]) == reply.content
        assert f'<img src="{address}"' in shown.text
    ok(teacher.api(f"/courses/{course.pk}/members/{student.member.pk}/data?confirm=ada", method="DELETE"))
    assert not Attachment.objects.exists()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lambda: b"<svg onload=alert(1)>", "Attach a PDF, or a photograph"),
        (lambda: photograph()[:900], "cannot be read"),
        (lambda: b"%PDF-1.7 and no more", "damaged, or needs a password"),
        (lambda: scan(21, (20, 20)), "21 pages"),
        (lambda: photograph() + bytes(10 * 2**20), "10 MB at most"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_the_cause_and_the_text_beside_it_is_kept(
    content, said, sheet, teacher, course, student
):
    (asked,) = sheet(WRITTEN).questions(student)
    form = {"justification": "Words", "_file-justification": SimpleUploadedFile("work", content())}
    assert said in student.post(asked.page, form, follow=True).text
    assert (waiting(teacher, course), Attachment.objects.count()) == (["Words"], 0)


def test_without_javascript_a_file_alone_is_an_answer(sheet, teacher, course, student):
    (asked,) = sheet(WRITTEN).questions(student)
    assert 'enctype="multipart/form-data"' in student.get(asked.page).text
    form = {"_was-justification": "", "_file-justification": SimpleUploadedFile("work", photograph())}
    page = student.post(asked.page, form, follow=True).text
    (text,) = waiting(teacher, course)
    assert pages.PAGE.fullmatch(text)
    assert 'alt="Attached page 1"' in page


def test_a_page_counts_from_when_it_arrived_and_not_after_the_exam(sheet, teacher, course, student, clock, monkeypatch):
    (asked,), read = sheet(WRITTEN, kind="exam", due_at=DUE).start(student), pages._read
    with monkeypatch.context() as slowly:
        slowly.setattr(pages, "_read", lambda content: clock.at("2027-03-02T12:00:05Z") or read(content))
        in_time = ok(attach(asked, photograph()))["draft"]
    assert ok(attach(asked, photograph("Afterthought")))["draft"] != in_time
    clock.at("2027-03-02T13:00Z")
    assert waiting(teacher, course) == [in_time]


def test_a_page_that_waits_for_its_turn_is_in_time_and_text_typed_meanwhile_is_not(
    sheet, teacher, course, student, clock, monkeypatch
):
    (asked,) = sheet(WRITTEN, kind="exam", due_at=DUE).start(student)
    asked.draft({"justification": "In time"})

    def long_wait(share):
        clock.at("2027-03-02T12:00:05Z")
        asked.draft({"justification": "Too late"})
        return nullcontext()

    monkeypatch.setattr(fairness, "turn", long_wait)
    (line,) = ok(attach(asked, photograph(), **{fairness.HELD: ExitStack()}))["lines"]
    clock.at("2027-03-02T13:00Z")
    assert waiting(teacher, course) == [f"In time\n{line}"]


def test_an_exams_answer_that_waits_past_the_end_is_still_its_last(sheet, student, clock, monkeypatch):
    exam = sheet(kind="exam", due_at=DUE)
    (asked,) = exam.start(student)
    asked.answer({"slope": "12345"})
    monkeypatch.setattr(fairness, "turn", lambda _: clock.at("2027-03-02T12:00:05Z") or nullcontext())
    student.post(asked.page, {"slope": asked.right["slope"]}, **{fairness.HELD: ExitStack()})
    clock.work()
    assert list(Submission.objects.values_list("told", "is_blind")) == [(Timing.ON_TIME, True)] * 2
    assert exam.points(student) == 2


def test_an_exams_draft_that_waits_past_the_end_still_counts(sheet, student, clock, monkeypatch):
    exam = sheet(kind="exam", due_at=DUE)
    (asked,) = exam.start(student)
    monkeypatch.setattr(fairness, "turn", lambda _: clock.at("2027-03-02T12:00:05Z") or nullcontext())
    reply = student.post(f"{asked.page}draft/", {"slope": asked.right["slope"]}, **{fairness.HELD: ExitStack()})
    clock.work()
    assert (reply.json()["is_late"], exam.points(student)) == (False, 2)


def test_a_page_follows_its_line_and_its_student_and_goes_with_the_course(
    sheet, person, teacher, course, student, clock
):
    homework, twin = sheet(WRITTEN * 2), person("twin", course)
    (first, second), (other, _) = homework.questions(student), homework.questions(twin)
    own, theirs = (pages.PAGE.search(ok(attach(each, photograph()))["draft"])[1] for each in (first, other))

    def found(asked, name):
        return teacher.get(f"{asked.page}pages/{name}/").status_code == 200

    assert [found(second, own), found(other, own), found(first, theirs)] == [True, False, False]
    merge_members(teacher.user, course.pk, student.member.pk, twin.member.pk, {homework.id: student.member.pk})
    assert [found(first, own), found(other, theirs)] == [True, True]
    delete(teacher.user, course.pk, course.title)
    clock.work()
    assert not Attachment.objects.exists()


def test_only_so_many_pages_and_only_where_an_answer_is_taken(sheet, student, monkeypatch):
    (asked,) = sheet(WRITTEN).questions(student)
    assert "Only a written part" in attach(asked, photograph(), "slope").text
    monkeypatch.setattr(pages, "MOST_IN_A_SET", 1)
    assert [attach(asked, each).status_code for each in (scan(2), photograph(), photograph("b"))] == [413, 200, 413]
    ok(asked.call("give-up"))
    assert (attach(asked, photograph()).status_code, Attachment.objects.count()) == (409, 1)
