from lossquiz.assessment.grading.access import in_full
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.prepared import prepared


def test_a_prepared_query_gives_what_the_orm_gives(student, question):
    def models(ids, purpose):
        return in_full(Question.objects.filter(pk__in=ids, purpose=purpose)).order_by("pk")

    def tuples(ids, purpose):
        return models(ids, purpose).values_list("parts", "item__points", "item__problem_set__published_at")

    def described(found):
        return [(each.parts, each.item.points, each.dataset.series, hasattr(each, "reveal")) for each in found]

    student.api(f"/questions/{question.pk}/give-up", {})
    ids = list(Question.objects.values_list("pk", flat=True))
    for arguments in (ids[:1], "graded"), (ids[1:], "graded"), (ids, "graded"), ([], "graded"), (ids[:1], "' OR 1"):
        assert prepared(tuples)(*arguments) == list(tuples(*arguments))
        assert described(prepared(models)(*arguments)) == described(models(*arguments))
