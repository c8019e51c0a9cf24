import sys

from ninja import Schema

from lossquiz import urls  # noqa: F401  # which loads the API


def test_lists_are_paged(person, teacher, course, student):
    person("bo", course, "assistant", email="bo@example.edu")
    page = teacher.api(f"/courses/{course.pk}/members?limit=1&offset=1").json()
    assert (page["count"], [member["username"] for member in page["items"]]) == (3, ["bo"])


def test_a_question_has_its_documented_fields_and_its_page(student, homework):
    first = student.api(f"/problem-sets/{homework.pk}/questions").json()["items"][0]
    assert {"id", "url", "family", "text", "data", "given", "parts"} <= set(first)
    assert all({"id", "kind", "prompt"} <= set(part) for part in first["parts"])
    assert 'name="slope"' in student.get(first["url"]).text


def test_errors_are_json(student, question):
    for reply in (
        student.api(f"/courses/{2**63}/members"),
        student.api(f"/submissions/{10**17}"),
        student.api(f"/questions/{question.pk}/submissions", "{"),
    ):
        assert reply.status_code in (400, 404)
        assert reply.json()["detail"]


def test_a_page_far_past_the_end_is_no_server_error(student):
    assert student.api(f"/courses?offset={10**30}").status_code < 500
    assert student.api(f"/courses?limit={10**30}").status_code < 500


def test_no_two_schemas_share_a_name():
    """The published schema keeps one of each name, and would show it for the other's calls too."""
    modules = [module for name, module in sys.modules.items() if name.startswith("lossquiz.api.")]
    found = {each for module in modules for each in vars(module).values() if isinstance(each, type(Schema))}
    names = [each.__name__ for each in found]
    assert "ReviewOut" in names
    assert len(names) == len(set(names))
