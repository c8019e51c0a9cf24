from lossquiz.authoring.exports.orders import start
from lossquiz.authoring.exports.printings import make_printing
from tests.service.access import INSTRUCTOR, STAFF

PAGES = {
    "GET problem-sets/{set}/export/": STAFF,
    "POST problem-sets/{set}/export/": STAFF,
    "GET exports/{export}/": STAFF,
    "GET exports/{export}/file/": STAFF,
    "GET courses/{course}/papers/": STAFF,
    "GET printings/{printing}/": STAFF,
    "GET printings/{printing}/papers.html": STAFF,
    "GET printings/{printing}/keys.html": STAFF,
    "POST printings/{printing}/delete/": INSTRUCTOR,
}
CALLS = {
    "GET problem-sets/{set}/export": STAFF,
    "GET problem-sets/{set}/export/notes": STAFF,
    "POST problem-sets/{set}/printings": STAFF,
    "GET problem-sets/{set}/exports": STAFF,
    "POST problem-sets/{set}/exports": STAFF,
    "GET exports/{export}": STAFF,
    "GET exports/{export}/file": STAFF,
    "GET courses/{course}/printings": STAFF,
    "GET courses/{course}/papers/{paper}": STAFF,
    "GET printings/{printing}/papers": STAFF,
    "GET printings/{printing}/papers.html": STAFF,
    "GET printings/{printing}/keys.html": STAFF,
    "DELETE printings/{spare}": INSTRUCTOR,
}


def ids(world):
    printing, spare = (make_printing(world.people["instructor"].user, world.homework.pk, 1) for _ in range(2))
    export = start(world.people["instructor"].user, world.homework.pk, "moodle", 1)
    return {"export": export.pk, "printing": printing.pk, "spare": spare.pk, "paper": printing.papers.get().code}


def bodies(ids):
    wanted = {"format": "moodle", "count": 1}
    return {
        "GET problem-sets/{set}/export": wanted,
        "GET problem-sets/{set}/export/notes": wanted,
        "POST problem-sets/{set}/printings": {"versions": 1},
        "POST problem-sets/{set}/exports": {"format": "paper", "versions": 1},
    }
