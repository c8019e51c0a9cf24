"""Sections, groups and single students get windows of their own, and an invigilator adds minutes."""

from dataclasses import replace

from hypothesis import strategies as st

from tests.model.actions.terms import Terms
from tests.model.reference import timing, windows
from tests.model.world import WHO, action

WINDOWS = st.sampled_from(
    [(None, None), (None, 30), (None, 24 * 60), (-30, 20), (-90, -20), (20, 90), (240, 300), (20, None)]
)


class Sittings(Terms):
    def _dates(self, window):
        return dict(zip(("opens_at", "due_at"), map(self._ahead, window), strict=True))

    @action(2, who=WHO, window=WINDOWS)
    def give_a_window(self, who, window):
        self._grant(who, self._dates(window))

    @action(
        3,
        first=WINDOWS,
        second=WINDOWS | st.none(),
        who=WHO,
        only=st.sampled_from([False, False, True]),
        reopen=st.booleans(),
    )
    def arrange_sittings(self, first, second, who, only, reopen):
        course, named = self.course, self.course.students[who]
        sittings = [{"name": "First", "sections": ["A"], **self._dates(first)}]
        if second:
            sittings.append({"name": "Second", "sections": ["B"], "students": [named.name], **self._dates(second)})
        body = {"sittings": sittings, "only_sittings": only, "reopen": reopen}
        with self.attempt(), self.previewed("PUT", f"{self.path}/sittings", body):
            with timing.changing_time(course, course.students, reopen=reopen):
                course.sittings, course.only_sittings = sittings, only
                for each in course.students:
                    each.group = "Second" if second and each is named else ""
            for each in course.students:
                assert each.excused or not each.has_begun or windows.is_given(course, each), "Begun work was left out."

    @action(3, who=WHO, section=st.sampled_from(["A", "A", "B", ""]))
    def move_to_a_section(self, who, section):
        student = self.course.students[who]
        path = f"/courses/{self.course_id}/members/{self.product.members[student.name]}"
        with self.previewed("PATCH", path, {"section": section}):
            if section != student.section:
                timing.move_to_section(self.course, student, section)

    @action(2, who=WHO | st.none(), minutes=st.sampled_from([5, 60]), when=lambda self: self.course.is_exam)
    def add_minutes(self, who, minutes):
        """For all, it reaches only those who are sitting the exam. For one, it can also bring them back into it."""
        course = self.course
        begun = [each for each in course.students if each.started_at and not (each.handed_in_at or each.excused)]
        if who is None:
            body, chosen = {}, [each for each in begun if not timing.is_closed(course, each)]
        else:
            named = course.students[who]
            longer = replace(named, ended_at=None, extra_minutes=named.extra_minutes + minutes)
            body, chosen = {"username": named.name}, [named] * (named in begun and not timing.is_closed(course, longer))
        with self.attempt(bool(chosen)), self.previewed("POST", f"{self.path}/minutes", body | {"minutes": minutes}):
            for each in chosen:
                timing.grant(course, each, extra_minutes=each.extra_minutes + minutes)
