from lossquiz.assessment.corrections import regrading, reviews
from tests.service.access import INSTRUCTOR, STAFF, STUDENT

PAGES = {
    "GET problem-sets/{set}/students/": STAFF,
    "POST problem-sets/{set}/release/": INSTRUCTOR,
    "POST items/{item}/withdraw/": INSTRUCTOR,
    "GET problem-sets/{set}/students/{user}/": STAFF,
    "POST problem-sets/{set}/students/{user}/": INSTRUCTOR,
    "POST questions/{question}/override/": STAFF,
    "POST questions/{question}/lift-kept-points/": STAFF,
    "POST questions/{question}/void/": INSTRUCTOR,
    "GET problem-sets/{set}/regrade/": INSTRUCTOR,
    "GET regrades/{regrade}/": INSTRUCTOR,
    "POST regrades/{regrade}/": INSTRUCTOR,
    "GET questions/{question}/review/": STUDENT,
    "GET questions/{question}/answers/": STUDENT | STAFF,
    "POST reviews/{review}/reply/": STAFF,
}
CALLS = {
    "GET problem-sets/{set}/students/{username}": STAFF,
    "PATCH problem-sets/{set}/students/{username}": INSTRUCTOR,
    "GET questions/{question}/history": STUDENT,
    "POST questions/{question}/override": STAFF,
    "POST questions/{question}/lift-kept-points": STAFF,
    "POST questions/{question}/void": INSTRUCTOR,
    "POST items/{item}/drop": INSTRUCTOR,
    "POST items/{item}/void": INSTRUCTOR,
    "POST problem-sets/{set}/regrades": INSTRUCTOR,
    "GET regrades/{regrade}": INSTRUCTOR,
    "POST regrades/{regrade}/apply": INSTRUCTOR,
    "POST questions/{question}/reviews": STUDENT,
    "GET questions/{question}/reviews": STUDENT,
    "GET courses/{course}/reviews": STAFF,
    "POST reviews/{review}/reply": STAFF,
}


def ids(world):
    return {
        "item": world.question.item_id,
        "username": world.people["student"].user.username,
        "regrade": regrading.preview(world.people["instructor"].user, world.homework.pk, "Why").pk,
        "review": reviews.ask(world.people["student"].user, world.question.pk, "Why").pk,
    }


def bodies(ids):
    body = {"reason": "Why", "message": "Why", "points": None}
    return {rule: body for rule in CALLS if not rule.startswith("GET")}
