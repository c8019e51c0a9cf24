"""Which answers to one version count, and what share of each part they earn."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from tests.model.reference import timing
from tests.model.reference.marks import percent_of, worth_of
from tests.model.reference.records import WRITTEN, Timing
from tests.model.reference.texts import PARTLY_RIGHT, is_readable, is_right


@dataclass
class Part:
    limit: int | None
    credit: Fraction = Fraction(0)
    right: bool = False
    on_time: bool = False  # with an answer that was submitted in time
    followed: str | None = None
    counted: list[tuple[str, bool | None]] = field(default_factory=list)  # each text, and whether it was right
    places: list[int] = field(default_factory=list)  # of those among the answers: a late one may have come first
    tried: dict[str, int] = field(default_factory=dict)  # the texts that took an attempt, and the misses before each
    misses: int = 0
    unmarked: set[Timing] = field(default_factory=set)  # when the written texts that wait for a marker were sent

    @property
    def attempts_left(self):
        return None if self.limit is None else max(self.limit - len(self.tried), 0)

    @property
    def wrong(self):
        return [text for text, right in self.counted if right is False]

    def use_attempt(self, text, right):
        if text not in self.tried:
            self.tried[text] = self.misses
            self.misses += not right


def parts_of(course, student, item, version, *, promising=False, written_worth=None):
    """With `promising`, it also notes what the student has now been told is right, which stands by rule 1."""
    parts = {id: Part(_limit(course, student, version, id)) for id in item.parts}
    after_time = {}  # an answer that does not count may follow from another such
    for answer, when, places in _sheets(course, student, version):
        for id, part in parts.items():
            if not is_readable(text := answer.texts.get(id, ""), is_final=answer.blind or answer.drafted):
                continue
            part.places[len(part.counted) :] = [places[id]]
            if id == WRITTEN:
                mark = percent_of(version.marks.get(text), item, written_worth or worth_of(item, id))
                _take_written(course, part, answer, when, mark)
                continue
            followed = {id: part.followed for id, part in parts.items() if part.followed}
            if when > Timing.LATE:
                followed |= after_time
                after_time |= {} if part.right else {id: text}
            right = id in answer.promised or is_right(item, version, id, text, followed)
            if promising and right and answer.told <= Timing.LATE and not answer.blind:
                answer.promised |= {id}
            if when <= Timing.LATE:
                _take(course, part, answer, when, text, right, id in version.options)
            elif _was_free_check(course, student, answer) and not (right or part.right):
                part.use_attempt(text, right)
    return parts


def _limit(course, student, version, part):
    limit = 1 if course.policy.limit_guessing and part in version.options else course.policy.attempts
    return limit and limit + student.extra_attempts


def _sheets(course, student, version):
    """Rule 4: a run of blind answers is its last readable texts, once on time and once late."""
    run, void = [], []
    for place, answer in enumerate([*version.answers, None]):
        when = answer and timing.counted_timing(course, student, answer)
        step = answer and (answer, when, dict.fromkeys(answer.texts, place))
        if answer and when > Timing.LATE:
            void.append(step)
        elif answer and answer.blind:
            if not run:
                yield from void
                void.clear()
            run.append(step)
        else:
            for sheet in Timing.ON_TIME, Timing.LATE:
                if sent := [each for each in run if each[1] is sheet]:
                    yield _sheet(sent)
            yield from [*void, step] if answer else void
            run, void = [], []


def _sheet(sent):
    texts, places = {}, {}
    for answer, _, own in sent:
        for id, text in answer.texts.items():
            if is_readable(text) and text != texts.get(id):
                texts[id], places[id] = text, own[id]
    last, when, _ = sent[-1]
    return replace(last, texts=texts), when, places


def _was_free_check(course, student, answer):
    """It can never count, but it got a verdict, and new time has come to cover it."""
    is_covered = timing.timing_at(course, student, answer.at) <= Timing.LATE
    return answer.told is Timing.NEVER and is_covered and not (answer.blind or answer.drafted)


def _lateness(course, when):
    return Fraction(course.policy.late_credit, 100) if when is Timing.LATE else 1


def _take(course, part, answer, when, text, right, has_options):
    policy = course.policy
    is_mere_draft = answer.drafted and not answer.blind
    replaces = policy.counts == "last" and when is Timing.ON_TIME and not is_mere_draft
    is_repeat = text in part.tried
    if (part.right and not replaces) or (part.attempts_left == 0 and not is_repeat):
        return
    if is_repeat and replaces and text == part.followed and part.right >= right:
        return
    part.followed = text
    share = 1 if right else Fraction(PARTLY_RIGHT.get(text, 0), 100)
    penalty = Fraction(policy.penalty * part.tried.get(text, part.misses), 100)
    credit = share * max(1 - penalty, 0) * _lateness(course, when)
    if not right and is_repeat and not replaces and credit <= part.credit:
        return
    if not right and is_mere_draft and not (policy.limit_guessing and has_options):
        part.credit = max(part.credit, credit)
        return
    part.use_attempt(text, right)
    part.counted.append((text, right))
    part.on_time |= when is Timing.ON_TIME and not is_mere_draft
    part.credit, part.right = credit if replaces else max(part.credit, credit), right


def _take_written(course, part, answer, when, mark):
    """Of the marked answers the best counts, or the last where verdicts are withheld."""
    replaces = answer.blind and when is Timing.ON_TIME and course.policy.counts == "last"
    if when > Timing.LATE or (part.right and not replaces):
        return
    part.counted.append((answer.texts[WRITTEN], None if mark is None else mark > 0))
    if answer.blind or not answer.drafted:
        part.unmarked.discard(when)
        part.on_time |= when is Timing.ON_TIME
    if mark is None:
        part.unmarked.add(when)
    credit = Fraction(mark or 0, 100) * _lateness(course, when)
    if replaces or credit > part.credit or (mark == 100 and credit == part.credit):
        part.credit, part.right = credit, mark == 100


def keep_promises(course):
    for student in course.students:
        for id, work in student.work.items():
            for version in work.versions:
                parts_of(course, student, course.items[id], version, promising=True)
