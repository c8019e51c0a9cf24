import pytest
from django.utils import timezone

from lossquiz.authoring import images, services, sharing
from lossquiz.authoring.models import OwnQuestion
from lossquiz.courses.services import create_course
from tests.support.files import image_file


@pytest.fixture
def colleague(person):
    def made(name):
        who = person(name, can_teach=True)
        who.course = create_course(who.user, f"{name}'s course", "UTC")
        who.shelf = f"/courses/{who.course.pk}/shared-questions"
        who.offers = lambda search="": [each["id"] for each in who.api(f"{who.shelf}?search={search}").json()["items"]]
        return who

    return made


@pytest.fixture
def shared(editor, teacher, course):
    """A shared question with an image, and a draft that differs from it."""
    name = images.add(course.pk, image_file().read())
    editor.press("add figures").publish(figures__0__image=name, figures__0__description="A dot")
    editor.type(title="Not ready", text="A secret draft")
    teacher.post(f"/own-questions/{editor.question.pk}/", {"action": "share"})
    editor.question.image = f"/images/{name}"
    return editor.question


def test_only_a_published_question_is_shared_and_only_while_its_author_wants(editor, teacher, colleague):
    bo, id = colleague("bo"), editor.question.pk

    def share(is_shared):
        return teacher.api(f"/own-questions/{id}", {"is_shared": is_shared}, "PATCH")

    assert share(True).status_code == 409
    editor.publish()
    assert bo.offers() == []
    assert share(True).json()["is_shared"]
    assert bo.offers() == bo.offers("teacher predicts") == [id]
    assert bo.offers("zebra") == []
    assert bo.get(f"/own-questions/{id}/edit/").status_code == 404
    share(False)
    assert bo.api(f"{bo.shelf}/{id}/copy", {}).status_code == bo.get(f"{bo.shelf}/{id}/").status_code == 404


def test_a_copy_is_of_what_is_published_and_outlives_the_original_with_its_image(shared, course, colleague, person):
    bo = colleague("bo")
    page = bo.get(f"{bo.shelf}/{shared.pk}/").text
    assert [text in page for text in ("One miss", shared.image, "secret")] == [True, True, False]
    assert bo.offers("secret") == []
    picture = bo.get(shared.image).content
    assert bo.get(f"/images/{images.add(course.pk, image_file('blue').read())}").status_code == 404
    copy = bo.api(f"{bo.shelf}/{shared.pk}/copy", {}).json()
    assert (copy["title"], copy["revision"], copy["is_shared"]) == ("One miss", 1, False)
    course.delete()
    body = {"title": "Theirs", "items": [{"family": copy["family"]}]}
    id = bo.api(f"/courses/{bo.course.pk}/problem-sets", body).json()["id"]
    bo.api(f"/problem-sets/{id}/publish", {})
    cy = person("cy", bo.course)
    (question,) = cy.api(f"/problem-sets/{id}/questions").json()["items"]
    assert shared.image in cy.get(question["url"]).text
    assert cy.get(shared.image).content == picture


@pytest.mark.parametrize("dropped_at", [None, timezone.now()], ids=["enrolled", "dropped"])
def test_a_student_who_also_teaches_gets_it_by_no_route(shared, course, colleague, dropped_at):
    ada, bo, cy = map(colleague, ["ada", "bo", "cy"])
    course.memberships.create(user=ada.user, role="student", dropped_at=dropped_at)
    bo.course.memberships.create(user=cy.user, role="student")
    assert cy.offers() == [shared.pk]
    copy = sharing.take_copy(bo.user, bo.course.pk, shared.pk)
    twice = services.duplicate(bo.user, copy.pk)
    sharing.set_shared(bo.user, copy.pk, True)
    assert twice.lineage == shared.lineage
    for who in ada, cy:  # a student of the original's course, and one of the copy's
        assert who.offers() == []
        for id in shared.pk, copy.pk:
            assert who.get(f"{who.shelf}/{id}/").status_code == who.post(f"{who.shelf}/{id}/").status_code == 404
    assert OwnQuestion.objects.count() == 3


def test_it_is_kept_from_a_course_where_such_a_student_assists_until_their_course_is_over(shared, student, colleague):
    bo = colleague("bo")
    bo.course.memberships.create(user=student.user, role="assistant")
    assert bo.offers() == []
    student.member.course.archived_at = timezone.now()
    student.member.course.save()
    assert bo.offers() == [shared.pk]
    bo.user.confined_to = bo.course.pk
    assert sharing.offers(bo.user, bo.course.pk) == []
