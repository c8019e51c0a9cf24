"""The instructor changes the class's terms, or one student's."""

from dataclasses import replace
from datetime import timedelta
from fractions import Fraction

from hypothesis import strategies as st

from tests.model.checks import Checks, same
from tests.model.reference import timing, windows
from tests.model.world import WHO, action

MINUTES_AHEAD = st.sampled_from([-24 * 60, -20, 5, 40, 180, 24 * 60, 3 * 24 * 60])
SHOWN = {"verdicts": "at_once", "solutions": "when_done"}
BLIND = {"attempts": None, "penalty": 0, "versions": 1, "solutions": "after_close"}
CHOICES = [
    *({"attempts": each} for each in (None, 1, 2, 3)),
    *({"penalty": each} for each in (0, 25)),
    *({"counts": each} for each in ("best", "last")),
    *({"late_credit": each} for each in (50, 80)),
    *({"late_window": each} for each in (0, 1, 2)),
    *({"limit_guessing": each} for each in (False, True)),
    *(BLIND | {"verdicts": each} for each in ("after_close", "on_release")),
    {"versions": 3},
    SHOWN,
]
EXCEPTIONS = [
    *({"extra_attempts": each} for each in (0, 1, 2)),
    *({"excused": each} for each in (True, False)),
    *({"late_days": each} for each in (0, 1)),
    {"due_at": None},
]


class Terms(Checks):
    def _ahead(self, minutes):
        return None if minutes is None else self.course.now + timedelta(minutes=minutes)

    def _change(self, fields):
        with self.attempt(), self.previewed("PATCH", self.path, fields) as reply:
            with timing.changing_time(self.course, self.course.students, reopen=fields.get("reopen")):
                had_date = self.course.policy.due_at
                self.take_policy(reply)
                for student in self.course.students if had_date and not self.course.policy.due_at else ():
                    is_given = windows.is_given(self.course, replace(student, due_at=None))
                    if is_given and not (student.opens_at or windows.usual(self.course, student, "due_at")):
                        student.due_at, student.is_early = None, False  # it must not become the only deadline
            for name in fields.keys() - {"reopen", "counts", "limit_guessing"}:  # withheld verdicts fix the last two
                same(name, getattr(self.course.policy, name), fields[name])

    @action(3, fields=st.sampled_from(CHOICES))
    def change_the_policy(self, fields):
        self._change(fields)

    @action(
        3, date=st.sampled_from(["due_at"] * 5 + ["opens_at"]), minutes=MINUTES_AHEAD | st.none(), reopen=st.booleans()
    )
    def move_a_date(self, date, minutes, reopen):
        self._change({date: self._ahead(minutes), "reopen": reopen})

    @action(2, minutes=st.sampled_from([10, 20, 50, 90]), reopen=st.booleans(), when=lambda self: self.course.is_exam)
    def change_the_time_limit(self, minutes, reopen):
        self._change({"minutes": minutes, "reopen": reopen})

    @action(
        1, released=st.sampled_from([True, True, False]), when=lambda self: self.course.policy.verdicts != "at_once"
    )
    def release(self, released):
        with self.attempt():
            self.take_policy(self.staff("POST", f"{self.path}/release?released={released}"))

    def _grant(self, who, fields):
        student = self.course.students[who]
        with self.attempt(), self.previewed("PATCH", f"{self.path}/students/{student.name}", fields):
            timing.grant(self.course, student, **fields)

    @action(3, who=WHO, minutes=MINUTES_AHEAD)
    def extend(self, who, minutes):
        self._grant(who, {"due_at": self._ahead(minutes)})

    @action(2, who=WHO, fields=st.sampled_from(EXCEPTIONS))
    def make_an_exception(self, who, fields):
        self._grant(who, fields)

    @action(
        2,
        who=WHO,
        minutes=st.sampled_from([0, 10, 45, 24 * 60]),
        restart=st.booleans(),
        when=lambda self: self.course.is_exam,
    )
    def give_minutes(self, who, minutes, restart):
        self._grant(who, {"extra_minutes": minutes, "restart": restart})

    @action(2, who=WHO, factor=st.sampled_from([1, 1.5, 2, 4]), when=lambda self: self.course.is_exam)
    def set_a_time_factor(self, who, factor):
        student = self.course.students[who]
        path = f"/courses/{self.course_id}/members/{self.product.members[student.name]}"
        with self.previewed("PATCH", path, {"time_factor": factor}), timing.changing_time(self.course, [student]):
            student.factor = Fraction(factor)
