"""Sittings, and what an exam demands, after a launch."""

from hashlib import sha256

from lossquiz.assessment.building import sittings
from lossquiz.assessment.problemsets.windows import Sitting

KEY = "ab" * 32


def test_a_launch_needs_the_code_and_the_exam_browser_too(lms):
    lms.assign(kind="exam", minutes=30, access_code="heron", browser_keys=KEY)
    tab, start = lms.open("ada", item=lms.item), f"/problem-sets/{lms.set.pk}/start/"
    assert "only in Safe Exam Browser" in tab.landing.text
    signed = {
        "X-SafeExamBrowser-ConfigKeyHash": sha256(f"http://testserver{tab.prefix}{start}{KEY}".encode()).hexdigest()
    }
    tries = ({}, "heron"), (signed, "crane"), (signed, "heron")
    led_to = [tab.post(start, {"access_code": code}, headers=headers)["Location"] for headers, code in tries]
    assert ["/questions/" in each for each in led_to] == [False, False, True]
    assert tab.get(led_to[-1]).status_code == 403


def test_a_student_who_is_not_given_the_set_is_told_so_and_gets_no_score(lms):
    lms.assign()
    sittings.arrange(lms.teacher, lms.set.pk, [sittings.Planned(Sitting("Lab", ("Lab",)))], only_sittings=True)
    assert "is for other students" in lms.open("ada", item=lms.item).landing.text
    assert lms.cell("ada") is None
