"""What students do."""

from hypothesis import strategies as st

from tests.model.checks import Checks
from tests.model.reference import drafts, timing
from tests.model.reference.attempts import keep_promises
from tests.model.reference.texts import typed
from tests.model.world import LATE_DAYS, WHICH, WHO, action

MANNERS = st.sampled_from([None, None, "right", "right", "close", "close", 0, 1, 2, 3, 4, "unreadable"])
SHEETS = st.lists(MANNERS, min_size=5, max_size=5).filter(lambda manners: manners != [None] * 5)
ONE_PART = st.tuples(st.integers(0, 3), MANNERS.filter(lambda manner: manner is not None)).map(
    lambda chosen: [None] * chosen[0] + [chosen[1]]
)
USUAL = st.sampled_from([["right"] * 5, ["right"] * 2, ["close", "right", "close"], [0] * 4, [None] * 4 + ["right"]])


class Students(Checks):
    def _begin(self, student):
        if self.course.is_exam and not student.started_at:
            self.own(student, "POST", f"{self.path}/start")
            assert not timing.is_closed(self.course, student), "An exam was started after it closed."
            student.started_at, student.has_begun = self.course.now, True

    def _at(self, who, which):
        student, item = self.pick(who, which)
        self._begin(student)
        return student, item, self.open(student, item)

    def _may_answer(self, who, which):
        """Rule 5: nothing typed is refused without cause."""
        student, item = self.pick(who, which)
        policy, versions = self.course.policy, student.work[item.id].versions
        if (versions and versions[-1].gave_up) or not timing.is_open(self.course, student):
            return False
        if self.course.is_exam and not student.started_at:
            return not timing.is_closed(self.course, student)
        return None if policy.counts == "last" else True

    def _write(self, who, which, manners, *, submits):
        with self.attempt(self._may_answer(who, which)):
            student, item, version = self._at(who, which)
            chosen = {part: manner for part, manner in zip(item.parts, manners, strict=False) if manner is not None}
            chosen = chosen or {item.parts[0]: "right"}
            texts = {part: typed(version, part, how, self.course.now) for part, how in chosen.items()}
            if submits:
                reply = self.own(student, "POST", f"/questions/{version.id}/submissions", {"answers": texts})
                drafts.submit(self.course, student, version, texts)
                if not self.product.is_lagging:
                    keep_promises(self.course)
                self.check_reply(student, version, reply)
            else:
                self.own(student, "PUT", f"/questions/{version.id}/draft", {"answers": texts})
                drafts.type_draft(self.course, student, version, texts)

    @action(8, who=WHO, which=WHICH, manners=SHEETS)
    def answer(self, who, which, manners):
        self._write(who, which, manners, submits=True)

    @action(12, who=WHO, which=WHICH, manners=ONE_PART)
    def answer_one_part(self, who, which, manners):
        self._write(who, which, manners, submits=True)

    @action(6, who=WHO, which=WHICH, manners=USUAL)
    def answer_as_many_do(self, who, which, manners):
        self._write(who, which, manners, submits=True)

    @action(8, who=WHO, which=WHICH, manners=SHEETS | USUAL)
    def draft(self, who, which, manners):
        self._write(who, which, manners, submits=False)

    @action(14, who=WHO, which=WHICH, manners=ONE_PART)
    def draft_one_part(self, who, which, manners):
        self._write(who, which, manners, submits=False)

    @action(1, who=WHO)
    def look_at_the_set(self, who):
        self.check_gradebook_call()
        self.check_whole_page(self.course.students[who])

    @action(3, who=WHO, which=WHICH, gives_up=st.sampled_from([False, False, True]))
    def ask_for_help(self, who, which, gives_up):
        with self.attempt():
            student, _, version = self._at(who, which)
            self.own(student, "POST", f"/questions/{version.id}/{'give-up' if gives_up else 'hints'}")
            if gives_up:
                assert not timing.is_withheld(self.course, student), "A solution was shown before the verdicts."
                drafts.give_up(self.course, student, version)
            else:
                assert self.course.policy.hints != "never"
                version.hints += 1

    @action(6, who=WHO, which=WHICH, when=lambda self: self.course.policy.versions > 1)
    def take_new_numbers(self, who, which):
        with self.attempt():
            student, item, version = self._at(who, which)
            new, work = self.own(student, "POST", f"/questions/{version.id}/retry"), student.work[item.id]
            assert work.override is None
            assert len(work.versions) < self.course.policy.versions
            assert not timing.is_closed(self.course, student)
            version.draft = None
            work.versions.append(self.version_of(new))

    @action(3, who=WHO, when=lambda self: self.course.is_exam)
    def start_or_hand_in(self, who):
        student = self.course.students[who]
        with self.attempt(timing.is_open(self.course, student) and (True if student.started_at else None)):
            if not student.started_at:
                self._begin(student)
                return
            self.own(student, "POST", f"{self.path}/hand-in")
            if not timing.is_closed(self.course, student):
                student.handed_in_at = self.course.now
            for version in student.versions():
                drafts.grade_if_due(self.course, student, version)

    @action(
        2, who=WHO, when=lambda self: not self.course.is_exam and (self.course.policy.due_at or self.course.sittings)
    )
    def take_a_late_day(self, who):
        student = self.course.students[who]
        may = student.late_days < LATE_DAYS and not timing.is_closed(self.course, student)
        with self.attempt(None if may else False):
            student.late_days = self.own(student, "POST", f"{self.path}/late-days/{student.late_days + 1}")["late_days"]
