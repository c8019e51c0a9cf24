"""Feeds the stored records to the score function, and keeps its cache."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django.db.models import QuerySet

from exercises.questions.marking import Marking
from lossquiz.grading.attempts import Answer
from lossquiz.grading.models import Adjustment, CachedScore, Submission
from lossquiz.grading.scoring import Ruling, Score, Work, score
from lossquiz.grading.signals import score_changed
from lossquiz.prepared import prepared
from lossquiz.problemsets.models import Key, Purpose, Question, Retired


def for_scoring(questions: QuerySet[Question]) -> QuerySet[Question]:
    return questions.select_related("item__problem_set__course", "assignment__member", "reveal", "draft")


def work_on(questions: Sequence[Question]) -> list[Work]:
    """In the same order, and in a number of queries that does not grow with them."""
    retried = _retried_before(questions)
    everything = [*(each for earlier in retried.values() for each in earlier), *questions]
    answers, rulings = _answers(everything), _rulings(everything)

    def work(question: Question, carried: Fraction | None) -> Work:
        parts, reveal = [part["id"] for part in question.parts], getattr(question, "reveal", None)
        given_away = question.purpose == Purpose.GRADED and question.item.is_given_away
        own = answers[question.pk], question.terms, reveal and reveal.at, rulings[question.pk]
        return Work(parts, *own, carried, given_away)

    works = []
    for question in questions:
        carried = None
        for version in retried.get(question.pk, ()):
            carried = score(work(version, carried)).credit
        works.append(work(question, carried))
    return works


def key_in_force(question: Question) -> Key:
    return _latest_key(question.pk)[0]


def score_of(question: Question) -> Score:
    return score(work_on([question])[0])


def shown_score(question: Question) -> Score:
    """The only way that a score reaches its student."""
    (work,) = work_on([question])
    return score(work.without_verdicts() if question.terms.withholds_verdicts else work)


def cache_scores(questions: QuerySet[Question]) -> None:
    """The caller holds the assignments' locks, so what is read here is not about to change."""
    found = list(for_scoring(questions))
    store_scores(found, work_on(found))


def cache_versions(question: Question) -> None:
    cache_scores(question.assignment.questions.filter(item=question.item_id, purpose=question.purpose))


def store_scores(questions: Sequence[Question], works: Sequence[Work]) -> None:
    """Of questions from one problem set."""
    cached, untouched = [], []
    for question, work in zip(questions, works, strict=True):
        if work.answers or work.rulings or work.carried is not None or work.given_away:
            cached.append(CachedScore.of(question, score(work)))
        else:
            untouched.append(question.pk)
    CachedScore.objects.bulk_create(
        cached, update_conflicts=True, update_fields=CachedScore.VALUES, unique_fields=["question"]
    )
    if untouched:
        CachedScore.objects.filter(question__in=untouched).delete()
    if students := {question.student_id for question in questions if question.purpose == Purpose.GRADED}:
        score_changed.send(CachedScore, problem_set_id=questions[0].item.problem_set_id, student_ids=list(students))


def _retried_before(questions: Sequence[Question]) -> dict[int, list[Question]]:
    later = [question for question in questions if question.number and question.purpose != Purpose.PRACTICE]
    if not later:
        return {}
    found = Question.objects.filter(assignment__in={each.assignment_id for each in later}, retired=Retired.RETRIED)
    places = defaultdict(list)
    for each in for_scoring(found).order_by("number"):
        places[each.assignment_id, each.item_id, each.purpose].append(each)
    return {
        each.pk: [
            other for other in places[each.assignment_id, each.item_id, each.purpose] if other.number < each.number
        ]
        for each in later
    }


def _answers(questions: Sequence[Question]) -> dict[int, list[Answer]]:
    written = {(each.pk, part["id"]) for each in questions for part in each.parts if part["kind"] == "written"}
    latest: dict[int, dict[tuple[int, str], Answer]] = defaultdict(dict)
    for question_id, id, texts, arrived_at, was_late, from_draft, marked in _submissions(
        [each.pk for each in questions]
    ):
        for part in marked or texts:
            marking = Marking(**marked[part]) if marked else None
            latest[question_id][id, part] = Answer(
                id, part, texts[part], arrived_at, marking, was_late, from_draft, (question_id, part) in written
            )
    return {each.pk: list(latest[each.pk].values()) for each in questions}


def _rulings(questions: Sequence[Question]) -> dict[int, list[Ruling]]:
    rulings = defaultdict(list)
    for question_id, credit, is_floor, reason in _adjustments([each.pk for each in questions]):
        rulings[question_id].append(Ruling(Fraction(credit) if credit else None, is_floor, reason))
    return rulings


@prepared
def _submissions(question_ids: list[int]) -> QuerySet[Submission, Any]:
    found = Submission.objects.filter(question_id__in=question_ids).order_by("verdicts")
    return found.values_list("question_id", "pk", "answers", "arrived_at", "was_late", "from_draft", "verdicts__parts")


@prepared
def _adjustments(question_ids: list[int]) -> QuerySet[Adjustment, Any]:
    found = Adjustment.objects.filter(question_id__in=question_ids).order_by("pk")
    return found.values_list("question_id", "credit", "is_floor", "reason")


@prepared
def _latest_key(question_id: int) -> QuerySet[Key]:
    return Key.objects.filter(question_id=question_id).order_by("-pk")[:1]
