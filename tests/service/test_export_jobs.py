"""Large files and printings are made by a job."""

from datetime import timedelta

import pytest
from django.utils import timezone

from lossquiz.authoring.exports import orders, tasks, versions
from lossquiz.authoring.exports.models import Export, Paper


@pytest.fixture
def start(teacher, homework, monkeypatch):
    """Starts an export, of which more than one version counts as large."""
    monkeypatch.setattr(orders, "AT_ONCE", 2)
    return lambda format, count: teacher.api(
        f"/problem-sets/{homework.pk}/exports", {"format": format, "versions": count}
    )


def work():
    tasks.make_exports(list(Export.waiting().values_list("pk", flat=True)))


def before_each_version(monkeypatch, act):
    generate = versions.generate
    monkeypatch.setattr(versions, "generate", lambda *given: (act(), generate(*given))[1])


def test_a_small_export_is_ready_at_once_and_a_large_one_shows_its_progress(teacher, homework, start, monkeypatch):
    assert start("qti", 1).json()["state"] == "ready"
    page = teacher.post(f"/problem-sets/{homework.pk}/export/", {"format": "qti", "count": 2}).url
    call, seen = page.rstrip("/"), []
    assert "Waiting to start" in teacher.get(page).text
    assert teacher.api(f"{call}/file").status_code == 409
    before_each_version(monkeypatch, lambda: seen.append(teacher.get(page, headers={"HX-Request": "true"}).text))
    work()
    assert "question 1 of 2" in seen[0]
    assert 'value="1" max="2"' in seen[-1]
    assert "Download for Canvas" in teacher.get(page).text
    direct = f"/problem-sets/{homework.pk}/export"
    assert teacher.get(f"{page}file/").content == teacher.api(f"{direct}?format=qti&count=2").content
    assert teacher.api(call).json()["notes"] == teacher.api(f"{direct}/notes?format=qti&count=2").json()["items"]


def test_papers_are_stored_once_and_outlast_the_day_for_which_a_file_is_kept(teacher, start, monkeypatch):
    file, papers = (start(format, 3).json()["id"] for format in ("moodle", "paper"))
    twin = Export.objects.get(pk=papers)
    work()
    tasks.make(twin)  # as a process would that had lost its lease
    printing = teacher.api(f"/exports/{papers}").json()["printing_id"]
    assert teacher.get(f"/exports/{papers}/").url == f"/printings/{printing}/"
    now = timezone.now()
    for hours, status, left in (23, 200, 2), (25, 404, 0):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: now + timedelta(hours=hours))
        assert teacher.api(f"/exports/{file}/file").status_code == status
        work()
        assert (Export.objects.count(), Paper.objects.count()) == (left, 3)


def test_an_export_that_is_stopped_midway_leaves_nothing(teacher, start, monkeypatch):
    id = start("paper", 2).json()["id"]
    before_each_version(monkeypatch, lambda: teacher.api(f"/exports/{id}", method="DELETE"))
    work()
    assert (Export.objects.count(), Paper.objects.count()) == (0, 0)


def test_a_long_job_keeps_its_lease(start, monkeypatch):
    start("moodle", 2)
    monkeypatch.setattr(tasks, "SLICE", 0)
    monkeypatch.setattr(tasks, "HEARTBEAT", 0)
    free = []

    def let_the_lease_run_out():
        free.append(Export.waiting().exists())
        Export.objects.update(leased_until=timezone.now())

    before_each_version(monkeypatch, let_the_lease_run_out)
    work()
    assert free == [False] * 4


def test_a_course_has_only_so_many_and_one_that_was_given_up_says_so(teacher, start, monkeypatch):
    assert start("qti", "named").status_code == 422
    assert [start("qti", 2).status_code for _ in range(4)] == [202, 202, 202, 429]
    Export.objects.update(tries=5)
    assert "The fault is ours" in teacher.get(f"/exports/{Export.objects.first().pk}/").text
    monkeypatch.setattr(orders, "MOST_KEPT", 2)
    newest = start("qti", 2).json()["id"]
    assert list(Export.objects.values_list("pk", flat=True)) == [newest, newest - 1]
