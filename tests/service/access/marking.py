from lossquiz.assessment.grading.models import Rubric
from tests.service.access import STAFF

PAGES = {
    "GET courses/{course}/marking/": STAFF,
    "GET items/{item}/marking/": STAFF,
    "GET items/{item}/rubric/": STAFF,
    "POST items/{item}/rubric/": STAFF,
    "POST rubric-items/{rubric_item}/": STAFF,
    "GET submissions/{submission}/mark/": STAFF,
    "POST submissions/{submission}/mark/": STAFF,
    "POST comments/{comment}/forget/": {"assistant"},  # after which there is none for the instructor
}
CALLS = {
    "GET courses/{course}/marking": STAFF,
    "GET courses/{course}/activity": STAFF,
    "POST items/{item}/marking/next": STAFF,
    "POST submissions/{submission}/marks": STAFF,
    "GET courses/{course}/comments": STAFF,
    "GET items/{item}/rubrics": STAFF,
    "POST items/{item}/rubrics": STAFF,
    "PATCH items/{item}/rubrics": STAFF,
    "PATCH rubric-items/{rubric_item}": STAFF,
    "DELETE rubric-items/{removed}": {"assistant"},
}


def ids(world):
    rubric = Rubric.objects.create(item=world.question.item, part="why")
    kept, removed = (rubric.items.create(text="Vague", points=-1).pk for _ in range(2))
    comment = world.course.comments.create(percent=50, text="Half")
    return {"item": rubric.item_id, "rubric_item": kept, "removed": removed, "comment": comment.pk}


def bodies(ids):
    body = {"part": "slope", "percent": 1, "text": "Why", "points": 1, "starts_full": True}
    return {rule: body for rule in CALLS if not rule.startswith("GET")}
