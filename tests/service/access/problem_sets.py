from tests.service.access import ANYONE, INSTRUCTOR, MEMBERS, SIGNED_IN, STAFF, STUDENT

STUDENTS = MEMBERS - STAFF

PAGES = {
    "POST questions/{question}/draft/": STUDENT,
    "POST questions/{question}/retry/": STUDENT,
    "GET problem-sets/{set}/clock/": MEMBERS,
    "POST problem-sets/{set}/start/": STUDENTS,
    "POST problem-sets/{set}/hand-in/": STUDENTS,
    "POST problem-sets/{set}/late-days/{hint}/": STUDENTS,
    "GET ": ANYONE,
    "GET catalogue/": STAFF | {"outsider"},
    "GET courses/{course}/": MEMBERS,
    "GET courses/{course}/problem-sets/new/": INSTRUCTOR,
    "GET courses/{course}/problem-sets/ready/": INSTRUCTOR,
    "GET problem-sets/{set}/": MEMBERS,
    "POST problem-sets/{set}/restart/": STAFF,
    "GET problem-sets/{set}/edit/": INSTRUCTOR,
    "GET problem-sets/{set}/items/{item}/weights/": INSTRUCTOR,
    "GET problem-sets/{set}/add/": INSTRUCTOR,
    "GET problem-sets/{set}/progress/": INSTRUCTOR,
    "GET problem-sets/{set}/delete/": INSTRUCTOR,
    "GET questions/{question}/": STUDENT,
    "GET questions/{question}/feedback/": STUDENT,
    "POST questions/{question}/preview/{part}/": STUDENT,
    "POST questions/{question}/hints/{hint}/": STUDENT,
    "POST questions/{question}/give-up/": STUDENT,
    "POST questions/{question}/another/": STUDENT,
}
CALLS = {
    "PUT questions/{question}/draft": STUDENT,
    "POST questions/{question}/retry": STUDENT,
    "GET problem-sets/{set}/me": MEMBERS,
    "POST problem-sets/{set}/start": STUDENTS,
    "POST problem-sets/{set}/hand-in": STUDENTS,
    "POST problem-sets/{set}/late-days/{hint}": STUDENTS,
    "PATCH problem-sets/{set}": INSTRUCTOR,
    "DELETE problem-sets/{set}": INSTRUCTOR,
    "POST problem-sets/{set}/release": INSTRUCTOR,
    "GET problem-sets/{set}/items": STAFF,
    "POST problem-sets/{set}/items": INSTRUCTOR,
    "DELETE problem-sets/{set}/items/{hint}": INSTRUCTOR,
    "GET problem-sets/{set}/items/{item}/parts": STAFF,
    "PUT problem-sets/{set}/items/{item}/weights": INSTRUCTOR,
    "GET openapi.json": ANYONE,
    "GET ": set(),
    "GET families": SIGNED_IN,
    "GET ready-sets": SIGNED_IN,
    "POST courses/{course}/ready-sets/{ready}": INSTRUCTOR,
    "GET courses/{course}/problem-sets": MEMBERS,
    "POST courses/{course}/problem-sets": INSTRUCTOR,
    "GET problem-sets/{set}": MEMBERS,
    "POST problem-sets/{set}/publish": INSTRUCTOR,
    "GET problem-sets/{set}/progress": STAFF,
    "GET problem-sets/{set}/questions": MEMBERS,
    "GET questions/{question}": STUDENT,
    "GET questions/{question}/score": STUDENT,
    "POST questions/{question}/submissions": STUDENT,
    "POST questions/{question}/hints": STUDENT,
    "POST questions/{question}/give-up": STUDENT,
    "POST questions/{question}/another": STUDENT,
    "GET submissions/{submission}": STUDENT | STAFF,
}


def ids(world):
    return {"item": world.question.item_id}


def bodies(ids):
    return {
        "POST problem-sets/{set}/items": {"family": "best-slope"},
        "PUT problem-sets/{set}/items/{item}/weights": {"weights": None},
    }
