from tests.service.access import STAFF, STUDENT

PAGES = {"POST questions/{question}/attach/{part}/": STUDENT, "GET questions/{question}/pages/{page}/": STUDENT | STAFF}
CALLS = {"POST questions/{question}/attach/{part}": STUDENT, "GET questions/{question}/pages/{page}": STUDENT | STAFF}


def ids(world):
    return {"page": world.question.attachments.create(name="0123456789ab", format="png", content=b"png").name}
