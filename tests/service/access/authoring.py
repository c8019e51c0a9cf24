from lossquiz.authoring import publishing, services
from lossquiz.core.work.sweeper import sweep
from tests.service.access import INSTRUCTOR

PAGES = dict.fromkeys(
    [
        "GET courses/{course}/own-questions/",
        "GET courses/{course}/own-questions/upload/",
        "GET courses/{course}/own-questions/import/",
        "GET courses/{course}/text/",
        "GET problem-sets/{set}/text/",
        "GET own-questions/{own}/",
        "POST own-questions/{own}/",
        "GET own-questions/{own}/edit/",
        "POST own-questions/{own}/edit/",
        "GET own-questions/{own}/revisions/{revision}/text/",
        "GET self-tests/{test}/",
    ],
    INSTRUCTOR,
)
CALLS = dict.fromkeys(
    [
        "GET courses/{course}/own-questions",
        "GET courses/{course}/text",
        "POST courses/{course}/text",
        "GET problem-sets/{set}/text",
        "GET self-tests/{test}",
    ],
    INSTRUCTOR,
)


def ids(world):
    teacher = world.people["instructor"].user
    question = services.start_from_example(teacher, world.course.pk, "first-template")
    test = publishing.publish_draft(teacher, question.pk)
    while sweep():
        pass
    return {"own": question.pk, "revision": 1, "test": test.pk}
