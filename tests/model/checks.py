"""Compares the product with the reference model."""

import re
from contextlib import contextmanager
from math import isclose

from tests.model.reference import points, reports, timing, windows
from tests.model.reference.records import WRITTEN, Timing
from tests.model.world import World, moment


def close(found, expected):
    return found is expected if None in (found, expected) else isclose(found, expected, abs_tol=1e-5)


def same(what, found, expected):
    assert found == expected or (isinstance(found, float) and close(found, expected)), (
        f"{what}: the product has {found}, and the model {expected}."
    )


class Checks(World):
    def points(self):
        return {each.name: points.points_of(self.course, each) for each in self.course.students}

    def _clocks(self):
        running = [each for each in self.course.students if each.started_at and not timing.is_closed(self.course, each)]
        return {each.name: timing.closes_at(self.course, each) for each in running}

    @contextmanager
    def recorded(self):
        """Rule 3: a change that moves a student's points or running clock is in their history."""
        before, clocks, last = self.points(), self._clocks(), self.product.last_event()
        dates = {each.name: windows.of(self.course, each) for each in self.course.students}
        yield
        for each in self.course.students:  # and only those whose dates moved have news of it
            is_moved = dates[each.name] != windows.of(self.course, each)
            same(
                f"Whether {each.name} is told of new dates",
                self.product.has_event(each.name, last, topic="dates"),
                is_moved,
            )
        after, new_clocks = self.points(), self._clocks()
        for name in after:
            if (before[name], clocks.get(name)) != (after[name], new_clocks.get(name)):
                assert self.product.has_event(name, after=last), f"The change to {name} is not in the history."

    @contextmanager
    def previewed(self, method, path, body):
        """Rule 3: the preview names everybody whose points or running clock the change then moves, and by how much."""
        effects = self.staff(method, f"{path}?preview=true", body)["effects"]
        shown = {each["username"]: each for effect in effects for each in effect["students"]}
        before, clocks = self.points(), self._clocks()
        with self.recorded():
            yield self.staff(method, path, body)
        if self.product.is_lagging:
            return
        after, new_clocks = self.points(), self._clocks()
        for student in self.course.students:
            name, line = student.name, shown.get(student.name)
            same(
                f"{name}'s gain in the preview",
                line["after"] - line["before"] if line else 0,
                after[name] - before[name],
            )
            if student.started_at and clocks.get(name) != new_clocks.get(name):
                same(
                    f"{name}'s end in the preview",
                    line and moment(line["ends_after"]),
                    timing.closes_at(self.course, student),
                )

    def check_reply(self, student, version, reply):
        """Rules 4 and 5: a reply gives no withheld verdict, and never says that a void answer counts."""
        for part in reply["parts"].values():
            if timing.is_withheld(self.course, student):
                assert part["verdict"] in ("withheld", "invalid")
            if version.answers[-1].told > Timing.LATE:
                assert not part["counted"]

    def check_pages(self, student):
        if timing.may_see_questions(self.course, student):
            for id, work in student.work.items():
                if work.versions:
                    self._check_question(student, self.course.items[id], work.versions[-1])

    def _check_question(self, student, item, version):
        withheld = timing.is_withheld(self.course, student)
        page, place = self.own(student, "GET", f"/questions/{version.id}/score"), f"{student.name}'s question {item.id}"
        same(
            f"Points for {place}",
            page["points"],
            None if withheld else points.question_points(self.course, student, item),
        )
        same(f"Hints for {place}", len(page["hints"]), version.hints)
        if not any(answer.drafted and answer.told is Timing.NEVER for answer in version.answers):  # it may linger
            same(f"The draft of {place}", page["draft"], version.draft.texts if version.draft else {})
        assert not (withheld and page["solution"]) or version.gave_up
        for id, part in points.scored_versions(self.course, student, item)[-1].items():
            same(f"Whether {id} is right in {place}", page["parts"][id]["right"], None if withheld else part.right)
            if id != WRITTEN and not withheld:
                same(f"Attempts left for {id} in {place}", page["parts"][id]["attempts_left"], part.attempts_left)

    def check_gradebook(self):
        course, grades = self.course, self.product.grades()
        same("The class", set(grades), {each.name for each in course.students})
        self.has_marking = any(grade.pending for grade in grades.values())
        for student in course.students:
            grade, name = grades[student.name], student.name
            same(f"{name}'s due date", grade.terms.due_at, timing.due_at(course, student))
            same(f"{name}'s close", grade.closes_at, timing.closes_at(course, student))
            same(f"Whether {name}'s results are withheld", grade.withheld, timing.is_withheld(course, student))
            same(f"{name}'s excusal", grade.excused, windows.is_left_out(course, student))
            same(f"{name}'s opening", grade.terms.opens_at, windows.opening(course, student))
            if not self.product.is_lagging:
                same(f"{name}'s flag for waiting", grade.pending, reports.is_waiting(course, student))
            if not (self.product.is_lagging and grade.pending):  # rule 5: a grade that may yet change says so
                same(f"{name}'s grade", grade.points or 0, points.points_of(course, student))

    def check_whole_page(self, student):
        """The problem set's page, through every middleware. It is too slow for each step."""
        if timing.may_see_questions(self.course, student) and not self.product.is_lagging:
            shown = re.search(r'class="total"><strong>([\d.]+)<', self.product.page(student.name, f"{self.path}/"))
            same(
                f"Whether {student.name}'s page has a total", bool(shown), not timing.is_withheld(self.course, student)
            )
            assert not shown or abs(float(shown[1]) - points.points_of(self.course, student)) < 0.006, shown

    def check_gradebook_call(self):
        """Likewise the gradebook itself."""
        rows = {row["username"]: row for row in self.staff("GET", f"/courses/{self.course_id}/gradebook")["items"]}
        for student in () if self.product.is_lagging else self.course.students:
            (cell,) = rows[student.name]["grades"]
            same(f"{student.name}'s cell", cell["points"] or 0, points.points_of(self.course, student))

    def check_insight(self):
        """The report is slow, so while it should stay the same it is read only now and then."""
        course, expected = self.course, reports.insight(self.course)
        self.insights = [*self.insights, expected] if expected in self.insights[:1] else [expected]
        if len(self.insights) % 8 != 1:
            return
        report = self.staff("GET", f"{self.path}/insight")
        stuck = {(each["username"], snag["item"]) for each in report["stuck"] for snag in each["questions"]}
        for place, is_stuck in expected.stuck.items():
            same(f"Whether {place} is stuck", place in stuck, is_stuck)
        for line in report["questions"]:
            same(f"First tries at {line['item']}", line["first_try"], expected.first_tries[line["item"]])
        if course.total:
            earned = (report["scores"]["mean"] or 0.0) * report["scores"]["students"] * course.total
            same("The sum of insight's scores", earned, expected.earned)

    def check_lms(self):
        for student in self.course.students:
            sent, allowed = self.lms.column.get(student.name), reports.in_the_lms(self.course, student)
            assert any(close(sent, each) for each in allowed), f"The LMS has {sent} for {student.name}, not {allowed}."
