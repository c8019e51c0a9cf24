import requests

from tests.support.handwriting import scan
from tests.support.marking import answers_written, as_assistants, mark_at_once, marked
from tests.support.servers import eventually


def test_two_assistants_mark_at_once_and_none_is_marked_twice(site):
    """`python -m benchmarks.marking` does the same with 400."""
    student, assistant, _ = site.students
    items = answers_written(site, site.students, questions=5)
    queue = f"/courses/{site.course}/marking"

    def waiting():
        return [each for each in site.api(site.instructor, queue)["items"] if each["item"] in items]

    eventually(lambda: len(waiting()) == 15)
    before = waiting()
    browsers = [site.signed_in(each) for each in (site.instructor, *as_assistants(site, [assistant]))]
    one, other = mark_at_once(site, browsers, items)
    assert sorted(one + other) == marked(site) == sorted(each["submission"] for each in before)
    assert not waiting()

    path, headers = (
        f"{site.url}/api/v1/questions/{before[0]['question']}",
        {"Authorization": f"Bearer {student['token']}"},
    )
    (line,) = requests.post(f"{path}/attach/justification", files={"file": scan(1)}, headers=headers).json()["lines"]
    assert requests.get(f"{path}/pages/{line[6:-1]}", headers=headers).content.startswith(b"\xff\xd8")
