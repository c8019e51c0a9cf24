from tests.service.access import INSTRUCTOR, MEMBERS, STAFF

PAGES = {
    "GET problem-sets/{set}/sittings/": INSTRUCTOR,
    "POST problem-sets/{set}/sittings/": INSTRUCTOR,
    "GET problem-sets/{set}/sittings/edit/": INSTRUCTOR,
    "GET problem-sets/{exam}/invigilate/": STAFF,
    "POST problem-sets/{exam}/minutes/": STAFF,
    "POST problem-sets/{exam}/announcements/": STAFF,
}
CALLS = {
    "GET problem-sets/{set}/sittings": STAFF,
    "PUT problem-sets/{set}/sittings": INSTRUCTOR,
    "GET problem-sets/{exam}/seats": STAFF,
    "POST problem-sets/{exam}/minutes": STAFF,
    "POST problem-sets/{exam}/announcements": STAFF,
    "GET problem-sets/{exam}/announcements": MEMBERS,
}


def ids(world):
    teacher, exam = world.people["instructor"], {"title": "Exam", "kind": "exam", "minutes": 30}
    made = teacher.api(f"/courses/{world.course.pk}/problem-sets", exam | {"items": [{"family": "best-slope"}]}).json()
    teacher.api(f"/problem-sets/{made['id']}/publish", {})
    return {"exam": made["id"]}


def bodies(ids):
    return {
        "PUT problem-sets/{set}/sittings": {"sittings": [{"name": "Monday"}]},
        "POST problem-sets/{exam}/minutes": {"minutes": 5},
        "POST problem-sets/{exam}/announcements": {"text": "Turn over."},
    }
