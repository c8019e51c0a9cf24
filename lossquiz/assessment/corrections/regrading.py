"""Previewing and applying a regrade."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from django.shortcuts import get_object_or_404
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import stated
from lossquiz.assessment.corrections.models import Outcome, Regrade, RegradeJob, Remarked
from lossquiz.assessment.grading.rescoring import follow_terms, in_batches
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.access import editing, lock_class
from lossquiz.assessment.problemsets.generation import reissue_unopened
from lossquiz.assessment.problemsets.models import Item
from lossquiz.assessment.problemsets.sampling import Correction, require_sound
from lossquiz.assessment.problemsets.validation import require_complete, validate
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui import filters
from lossquiz.core.work import dispatch
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS

QUESTIONS_A_BATCH = 100


@dataclass(frozen=True)
class Report:
    regrade: Regrade
    left: int
    failed: int
    outcomes: list[Outcome]  # the greatest loss first

    @property
    def done(self) -> int:
        return self.regrade.batches - self.left

    @property
    def status(self) -> str:
        if self.left:
            return "failed" if self.failed == self.left else "applying" if self.regrade.applied_at else "previewing"
        return "applied" if self.regrade.applied_at else "previewed"

    @property
    def gains(self) -> int:
        return sum(each.gain > 0 for each in self.outcomes)

    @property
    def losses(self) -> int:
        return sum(each.gain < 0 for each in self.outcomes)

    @property
    def stale_keys(self) -> int:
        return sum(each.stale_keys for each in self.outcomes)


def preview(
    user: User,
    problem_set_id: int,
    reason: str,
    item_id: int | None = None,
    points: Decimal | None = None,
    corrections: Mapping[str, Correction] | None = None,
    asks_the_same: bool = False,
) -> Regrade:
    """Starts working out who would gain and lose. Keys are always made anew, so a mended family is taken up too."""
    with editing(user, problem_set_id) as problem_set:
        item = None if item_id is None else get_object_or_404(problem_set.items, pk=item_id)
        if item is None and (points is not None or corrections is not None):
            raise Refusal("Points and corrections belong to one question. Name it.")
        regrade = Regrade(problem_set=problem_set, item=item, corrections=corrections, reason=stated(reason), by=user)
        regrade.asks_the_same = asks_the_same
        if item and corrections:
            require_sound(item, corrections)
        if item and points is not None and points != item.points:
            if problem_set.draw:
                raise Refusal("Questions that are drawn must all be worth the same. Change them in the builder.")
            regrade.points_before, regrade.points, item.points = item.points, points, points
            validate(item, "points")
        _start(regrade)
        return regrade


def apply(user: User, id: int, *, may_lower: bool) -> None:
    """Applies a previewed regrade. Applying it again only takes up whatever failed."""
    with editing(user, regrade_for(user, id).problem_set_id) as problem_set:
        regrade = Regrade.objects.get(pk=id)
        others = problem_set.regrades.exclude(applied_at=None).exclude(pk=id)
        if RegradeJob.objects.filter(regrade__in=others).exclude(pk__in=RegradeJob.failed()).exists():
            raise Refusal("Another regrade of this problem set is being applied. Wait for it to end.", 409)
        if regrade.applied_at:
            RegradeJob.failed().filter(regrade=regrade).update(tries=0)
            return
        if problem_set.events.filter(student=None, at__gt=regrade.made_at).exists():
            raise Refusal("The problem set has changed since this preview. Make a new one.", 409)
        if regrade.points == 0 and not may_lower:
            raise Refusal("A question worth nothing cannot keep anybody's points. Let scores fall, or drop it.")
        regrade.applied_at, regrade.may_lower, regrade.by = timezone.now(), may_lower, user
        said = []
        if item := regrade.item:
            said = _changed(regrade, item)
            item.points = item.points if regrade.points is None else regrade.points
            item.corrections = item.corrections if regrade.corrections is None else regrade.corrections
            item.save(update_fields=["points", "corrections"])
            require_complete(problem_set)
        if item and regrade.corrections is not None:
            lock_class(problem_set)
            reissue_unopened(problem_set, problem_set.items.filter(pk=item.pk))
        history.record(problem_set, user, _described(regrade, said))
        follow_terms(problem_set, credit=False)
        _start(regrade)


def regrade_for(user: User, id: int) -> Regrade:
    regrade = get_object_or_404(Regrade.objects.select_related("problem_set__course", "item"), pk=id)
    membership(user, regrade.problem_set.course_id, INSTRUCTORS)
    return regrade


def report(user: User, id: int) -> Report:
    regrade = regrade_for(user, id)
    left, failed = regrade.jobs.count(), RegradeJob.failed().filter(regrade=regrade).count()
    outcomes = [] if left else regrade.outcomes.select_related("member__user").order_by("member__user__name")
    return Report(regrade, left, failed, sorted(outcomes, key=lambda outcome: outcome.gain))


def _start(regrade: Regrade) -> None:
    each = 1 if regrade.item else regrade.problem_set.items.count()
    batches = in_batches(regrade.problem_set, QUESTIONS_A_BATCH // (each or 1))
    regrade.batches = len(batches)
    regrade.save()
    regrade.jobs.all().delete()
    # Only the latest preview's markings are kept. An earlier one can still be applied, and marks again.
    Remarked.objects.filter(regrade__in=regrade.problem_set.regrades.filter(applied_at=None)).delete()
    regrade.outcomes.all().delete()
    jobs = RegradeJob.objects.bulk_create(RegradeJob(regrade=regrade, assignment_ids=ids) for ids in batches)
    dispatch.after_commit(RegradeJob, [job.pk for job in jobs])


def _changed(regrade: Regrade, item: Item) -> list[str]:
    """What the regrade changes in the item, in words. Students read this, so it gives no key."""
    said = []
    if regrade.points is not None:
        said.append(f"points from {filters.points(item.points)} to {filters.points(regrade.points)}")
    if regrade.asks_the_same:
        said.append("its new wording taken to ask the same")
    corrections = item.corrections if regrade.corrections is None else regrade.corrections
    for id in sorted({*item.corrections, *corrections}):
        old, new = item.corrections.get(id, {}), corrections.get(id, {})
        if old.get("key") != new.get("key"):
            said.append(f"the key to {id} {'corrected' if 'key' in new else 'restored'}")
        if old.get("places") != new.get("places"):
            said.append(f"decimal places in {id} from {old.get('places', 'its own')} to {new.get('places', 'its own')}")
    return said


def _described(regrade: Regrade, changed: list[str]) -> str:
    what = f"“{regrade.item.title}”" if regrade.item else "every question"
    how = f" ({'; '.join(changed)})" if changed else ""
    return f"Regraded {what}{how}{'' if regrade.may_lower else ', lowering no score'}: {regrade.reason}"
