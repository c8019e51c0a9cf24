"""Accounts are merged and erased. A newcomer takes each empty place."""

from hypothesis import strategies as st

from tests.model.checks import Checks, close
from tests.model.reference import merging, points
from tests.model.world import WHO, action


class People(Checks):
    def _member(self, student):
        return f"/courses/{self.course_id}/members/{self.product.members[student.name]}"

    @action(1, who=WHO, erases=st.sampled_from([False, False, True]), keeps_own=st.booleans(), step=st.integers(1, 2))
    def merge_or_erase(self, who, erases, keeps_own, step):
        students = self.course.students
        kept, other = students[who], students[(who + step) % len(students)]
        with self.attempt(True):
            if erases:
                self.staff("DELETE", f"{self._member(other)}/data?confirm={other.name}")
                students.remove(other)
            else:
                self._merge(kept, other, keeps_own)
        self.enrol()

    def _merge(self, kept, other, keeps_own):
        self.catch_up()
        path = f"{self._member(kept)}/merge/{self.product.members[other.name]}"
        (line,) = self.staff("GET", path)["problem_sets"]
        keeps_own = keeps_own if line["needs_choice"] else not line["other"]["has_work"]
        for student, side in (kept, "kept"), (other, "other"):
            assert line[side]["has_work"] or not merging.has_work(student)
        counts = (
            {self.set_id: self.product.members[(kept if keeps_own else other).name]} if line["needs_choice"] else {}
        )
        last = self.product.last_event()
        self.staff("POST", path, {"counts": counts})
        merged = merging.merge(self.course, kept, other, keeps_own)
        assert self.product.has_event(kept.name, after=last), "The merge is not in the history."
        shown = line["kept" if keeps_own else "other"]["after"]["points"]
        assert close(shown or 0, points.points_of(self.course, merged)), "The preview was wrong."
