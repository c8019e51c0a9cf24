"""A course's words reach its new questions, and those that students have are regraded in their own."""

from lossquiz.assessment.building.course_settings import update_course
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import Question
from lossquiz.assessment.problemsets.sampling import key_again
from lossquiz.rosters.new_term import copy_course


def test_words_reach_questions_and_copies_and_outlast_a_change(teacher, course, student):
    update_course(teacher.user, course.pk, word_for_reading="data point", word_for_squared_risk="mean squared error")
    made = create_problem_set(teacher.user, course.pk, [ItemSpec("best-constant")], title="Set")
    publish(teacher.user, made.pk)
    made.course.refresh_from_db()
    id = issue(made, student.user.pk, "graded").get().pk
    page = student.get(f"/questions/{id}/").content.decode()
    assert "for every data point. A data point" in page
    assert "mean squared error" in page
    assert copy_course(teacher.user, course.pk, "Next", 0).words == made.course.words

    update_course(teacher.user, course.pk, word_for_reading="example", notation="J, m, c")
    question = Question.objects.get(pk=id)
    stored = question.keys.latest()
    key, is_anew = key_again(question, stored, None)
    assert is_anew
    assert (key.parts, key.hints) == (stored.parts, stored.hints)
