"""Feeds the stored records to the score function, and keeps its cache."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from typing import cast

from django.db.models import QuerySet
from django.utils import timezone

from exercises.questions.model import marked_by_hand, with_options
from exercises.questions.weights import usual_weights
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.marking import as_marked
from lossquiz.assessment.grading.models import Adjustment, CachedScore, GradingJob, Submission
from lossquiz.assessment.grading.rulings import Ruling
from lossquiz.assessment.grading.scoring import Score, Work, score
from lossquiz.assessment.grading.signals import score_changed, scores_removed
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.models import Assignment, Item, Key, Purpose, Question, Retired
from lossquiz.core import sql
from lossquiz.core.work import dispatch

FOR_SCORING = "item__problem_set__course", "assignment__member", "reveal", "draft"
SHOWN = "text", "given", "figures"  # which scoring does not need
_SCORABLE = sql.Select(Question, "question.id = %s", FOR_SCORING, defer=SHOWN)
_LATEST_KEY = sql.Select(Key, "question_id = %s ORDER BY id DESC LIMIT 1")
_ANSWERS = sql.Values(
    Submission,
    "question id answers arrived_at told is_blind from_draft verdicts__parts",
    "question_id IN %s AND NOT (is_spent AND %s) ORDER BY submission.id, verdicts.id",
)
_RULINGS = sql.Values(Adjustment, "question points is_floor reason parts", "question_id IN %s ORDER BY id")


def for_scoring(questions: QuerySet[Question]) -> QuerySet[Question]:
    return questions.select_related(*FOR_SCORING)


def many(questions: QuerySet[Question]) -> list[Question]:
    """A batch of questions for scoring, with their items read once and not with each."""
    own = questions.select_related("assignment__member", "reveal", "draft")
    return list(own.prefetch_related("item__problem_set__course"))


def note_change(questions: QuerySet[Question]) -> None:
    """Has the reports read these questions again, after a change that leaves their cached scores as they are."""
    CachedScore.objects.filter(question__in=questions).update(changed_at=timezone.now())


def locked(question: Question) -> Question:
    """Locks the question's assignment, and reads the question afresh."""
    lock([question.assignment_id])
    return _SCORABLE.or_404(question.pk)


def work_on(questions: Sequence[Question], *, abridged: bool = False) -> list[Work]:
    """The work on each question, in their order, and in a number of queries that does not grow with them.

    If `abridged`, spent submissions are left out, and what earlier versions hand on comes from the cache.
    """
    later = {each.pk for each in questions if _follows_a_version(each)}
    if not abridged or (inherited := _inherited(later)).keys() != later:
        return _whole_work(questions)
    works = _own_work(questions, abridged=True)
    for id, handed_on in inherited.items():
        carried, *missed = cast(list[str], handed_on)
        works[id] = replace(works[id], carried=Fraction(carried), missed=frozenset(missed))
    return [works[question.pk] for question in questions]


def _inherited(ids: set[int]) -> dict[int, object]:
    return dict(
        CachedScore.objects.filter(pk__in=ids, inherited__isnull=False).values_list("pk", "inherited") if ids else ()
    )


def _whole_work(questions: Sequence[Question]) -> list[Work]:
    """The work on each question from its whole history. Each earlier version is scored only once."""
    retried, works = _versions(questions)

    @cache
    def last_of(*ids: int) -> Work:
        return works[ids[-1]].after(score(last_of(*ids[:-1])) if ids[:-1] else None)

    return [last_of(*(each.pk for each in retried.get(question.pk, ())), question.pk) for question in questions]


def versions_of(questions: Sequence[Question]) -> list[list[Work]]:
    """For each question, the work on the versions that its student gave up for new numbers, and then its own."""
    retried, works = _versions(questions)
    return [[works[each.pk] for each in (*retried.get(question.pk, ()), question)] for question in questions]


def _versions(questions: Sequence[Question]) -> tuple[dict[int, list[Question]], dict[int, Work]]:
    retried = retried_before(questions)
    every = {each.pk: each for group in (*retried.values(), questions) for each in group}
    return retried, _own_work(list(every.values()))


def _own_work(questions: Sequence[Question], *, abridged: bool = False) -> dict[int, Work]:
    answers, rulings = _answers(questions, abridged), _rulings([each.pk for each in questions])
    return {
        question.pk: Work(
            [part["id"] for part in question.parts],
            answers[question.pk],
            question.terms,
            with_options=with_options(question.parts),
            written=marked_by_hand(question.parts),
            worth=Fraction(question.item.points),
            usual_weights=usual_weights(question.parts),
            weights=question.item.weights,
            rulings=rulings[question.pk],
            given_away=question.purpose == Purpose.GRADED and is_given_away(question.item, question.assignment),
        )
        for question in questions
    }


def latest_version(versions: Sequence[Work]) -> Work:
    """The work on the last version, with what it takes over from the others."""
    return reduce(lambda work, later: later.after(score(work)), versions)


def is_given_away(item: Item, assignment: Assignment) -> bool:
    return item.is_given_away and assignment.has_begun


def key_in_force(question: Question) -> Key:
    return _LATEST_KEY.or_404(question.pk)


def score_of(question: Question) -> Score:
    return score(work_on([question])[0])


def shown_score(question: Question, *, abridged: bool = False) -> Score:
    return shown_scores([question], abridged=abridged)[0]


def shown_scores(questions: Sequence[Question], *, abridged: bool = False) -> list[Score]:
    """The scores as their student may see them, and their only way there. If `abridged`, old answers may be missing."""
    works = work_on(questions, abridged=abridged)
    return [score(work.without_verdicts() if work.terms.withholds_verdicts else work) for work in works]


def cache_scores(questions: QuerySet[Question]) -> None:
    """Rescores a query of questions. The caller holds the assignments' locks, so nothing changes meanwhile."""
    rescore(list(for_scoring(questions)))


def rescore(questions: Sequence[Question]) -> None:
    """Caches scores from the whole history, since a change may have made an old answer matter again."""
    assignments = {question.assignment_id for question in questions}
    Submission.objects.filter(question__assignment__in=assignments, is_spent=True).update(is_spent=False)
    store_scores(questions, work_on(questions))


def cache_versions(question: Question) -> None:
    cache_scores(question.assignment.questions.filter(item=question.item_id, purpose=question.purpose))


def store_scores(questions: Sequence[Question], works: Sequence[Work]) -> None:
    """Caches the scores of questions from one problem set, and announces the change."""
    cached, untouched, unmarked = [], [], set()
    for question, work in zip(questions, works, strict=True):
        if work.answers or work.rulings or work.carried is not None or work.given_away:
            cached.append(CachedScore.of(question, work, scored := score(work)))
            if any(answer.basis for answer in work.answers):
                unmarked |= {entry.answer.submission_id for entry in scored.entries if entry.marking is None}
        else:
            untouched.append(question.pk)
    if unmarked:  # new terms can change which text a later part follows from
        GradingJob.objects.bulk_create([GradingJob(submission_id=id) for id in unmarked], ignore_conflicts=True)
        dispatch.after_commit(GradingJob, sorted(unmarked))
    sql.upsert_all(cached)
    if removed := set(CachedScore.objects.filter(pk__in=untouched).values_list("pk", flat=True) if untouched else ()):
        CachedScore.objects.filter(pk__in=removed).delete()
        scores_removed.send(CachedScore, questions=[each for each in questions if each.pk in removed])
    if students := {question.student_id for question in questions if question.purpose == Purpose.GRADED}:
        score_changed.send(CachedScore, problem_set_id=questions[0].item.problem_set_id, student_ids=list(students))


def _follows_a_version(question: Question) -> bool:
    return question.number > 0 and question.purpose != Purpose.PRACTICE


def retried_before(questions: Sequence[Question]) -> dict[int, list[Question]]:
    """By a question's id, the versions that were left for new numbers before it, oldest first."""
    later = [question for question in questions if _follows_a_version(question)]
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


def _answers(questions: Sequence[Question], abridged: bool) -> dict[int, list[Answer]]:
    written = {question.pk: marked_by_hand(question.parts) for question in questions}
    latest: dict[int, dict[tuple[int, str], Answer]] = defaultdict(dict)
    for question_id, id, texts, at, told, is_blind, from_draft, marked in _ANSWERS([*written], abridged):
        for part in marked or texts:
            marking, basis = as_marked(marked[part]) if marked else (None, ())
            is_written = part in written[question_id]
            latest[question_id][id, part] = Answer(
                id, part, texts[part], at, marking, told, is_blind, from_draft, is_written, basis
            )
    return {id: list(latest[id].values()) for id in written}


def _rulings(question_ids: list[int]) -> dict[int, list[Ruling]]:
    rulings = defaultdict(list)
    for question_id, points, is_floor, reason, parts in _RULINGS(question_ids):
        by_part = {id: Fraction(each) for id, each in parts.items()}
        rulings[question_id].append(Ruling(Fraction(points) if points else None, is_floor, reason, by_part))
    return rulings
