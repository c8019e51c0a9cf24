from lossquiz.authoring import images, publishing, services, shelf
from lossquiz.core.work.sweeper import sweep
from lossquiz.courses.services import create_course
from tests.service.access import INSTRUCTOR, MEMBERS
from tests.support.files import image_file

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
        "GET courses/{course}/shared-questions/",
        "GET courses/{course}/shared-questions/{shared}/",
        "POST courses/{course}/shared-questions/{shared}/",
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
        "PATCH own-questions/{own}",
        "GET courses/{course}/shared-questions",
        "POST courses/{course}/shared-questions/{shared}/copy",
    ],
    INSTRUCTOR,
)
PAGES["GET images/{image}"] = CALLS["GET images/{image}"] = MEMBERS


def ids(world):
    teacher = world.people["instructor"].user
    question = services.start_from_example(teacher, world.course.pk, "first-template")
    test = publishing.publish_draft(teacher, question.pk)
    while sweep():
        pass
    shared = shelf.copied(question, create_course(teacher, "Sharing", "UTC").pk)
    shared.is_shared = True
    shared.save()
    return {
        "shared": shared.pk,
        "own": question.pk,
        "revision": 1,
        "test": test.pk,
        "image": images.add(world.course.pk, image_file().read()),
    }


def bodies(ids):
    return {"PATCH own-questions/{own}": {"is_shared": False}}
