"""Files that an author uploads into a template, wherever the question then goes."""

import io
import re
import tomllib
from base64 import b64decode, b64encode, encodebytes
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.authoring.forms import TemplateForm
from lossquiz.courses.services import create_course
from lossquiz.rosters.new_term import copy_course
from tests.service.authoring.test_files import imported
from tests.support.files import WITH_IMAGE, image_file

ALT = "A red square & no more"


def upload(editor, place, file):
    editor.boxes[f"{place}-file"] = file
    return editor.press(f"upload {place}")


def issued(teacher, course, student):
    problem_set = create_problem_set(
        teacher.user, course.pk, [ItemSpec(course.own_questions.get().family)], title="Set"
    )
    publish(teacher.user, problem_set.pk)
    problem_set.refresh_from_db()
    return issue(problem_set, student.user.pk, "graded").get()


def image_on(person, question):
    page = person.get(person.api(f"/questions/{question.pk}").json()["url"]).text
    return person.get(re.search(r'<img class="plot" src="(.*?)" alt="A red square', page)[1])


@pytest.fixture
def pictured(editor):
    upload(editor.press("add figures"), "figures-0", image_file())
    assert "Say what the image shows" in editor.type()
    assert "Revision 1 is published" in editor.publish(figures__0__description=ALT)


def test_an_image_reaches_the_page_paper_and_both_exports(pictured, teacher, course, student):
    question = issued(teacher, course, student)
    image = image_on(student, question)
    assert image["Content-Type"] == "image/png"
    assert Image.open(io.BytesIO(image.content)).getpixel((0, 0)) == (255, 0, 0)
    (figure,) = student.api(f"/questions/{question.pk}").json()["figures"]
    assert student.api(f"/images/{figure['image']}").content == image.content

    path, encoded = f"/problem-sets/{question.item.problem_set_id}", b64encode(image.content).decode()
    printing = teacher.api(f"{path}/printings", {"versions": 3}).json()["id"]
    paper = b"".join(teacher.api(f"/printings/{printing}/papers.html").streaming_content).decode()
    assert (paper.count(encoded), paper.count("A red square &amp; no more")) == (1, 3)
    assert teacher.api(f"{path}/export?format=moodle&count=2").text.count(encoded) == 2
    package = ZipFile(io.BytesIO(teacher.api(f"{path}/export?format=qti&count=2").content))
    assert package.read(f"images/{figure['image']}") == image.content


def test_a_moodle_file_of_too_many_copies_is_refused(pictured, teacher, course, student, monkeypatch):
    monkeypatch.setattr("exercises.exports.moodle.MOST_COPIED", 200)
    id = issued(teacher, course, student).item.problem_set_id
    assert "fewer versions" in teacher.api(f"/problem-sets/{id}/export?format=moodle&count=5").json()["detail"]


@pytest.mark.parametrize("by_text", [True, False])
def test_another_course_gets_its_own_copy(pictured, teacher, course, person, by_text):
    text = teacher.api(f"/courses/{course.pk}/text").text
    if by_text:
        assert "unchanged" in imported(teacher, course, text)["outcome"][0]
        assert imported(teacher, other := create_course(teacher.user, "Other", "UTC"), text)["state"] == "published"
    else:
        other = copy_course(teacher.user, course.pk, "Next term", 180)
    (encoded,) = tomllib.loads(text)["images"].values()
    student = person("new", other)
    assert image_on(student, issued(teacher, other, student)).content == b64decode(encoded)


def test_a_files_images_are_cleaned_and_its_faults_keep_their_lines(teacher, course, student):
    encoded = encodebytes(image_file(format="jpeg").read() + b"secret").decode()
    line = WITH_IMAGE.format(encoded, "", "").count("\n")
    for fields, said in [
        ((encoded, "1/0", "red.jpg"), f"Line {line - 1} "),
        ((encoded, 4, "blue.jpg"), rf"Line {line} .* no such image"),
        (("aGk=", 4, "red.jpg"), "Line 3 .* cannot be read as an image"),
        (("a picture!", 4, "red.jpg"), "Line 3 .* not base 64"),
    ]:
        assert re.match(said, imported(teacher, course, WITH_IMAGE.format(*fields))["outcome"][0])
    text = WITH_IMAGE.format(encoded, 4, "red.jpg")
    assert imported(teacher, course, text)["state"] == "published"
    assert "unchanged" in imported(teacher, course, text)["outcome"][0]
    assert b"secret" not in image_on(student, issued(teacher, course, student)).content


def test_a_refused_file_costs_no_edit(editor, monkeypatch):
    editor.press("add figures").boxes["title"] = "Kept"
    assert "cannot be read as an image" in upload(editor, "figures-0", SimpleUploadedFile("a.png", b"text")).text
    assert editor.question.title == "Kept"
    monkeypatch.setattr("lossquiz.authoring.images.MOST_IN_A_COURSE", 10)
    assert "MB of images" in upload(editor, "figures-0", image_file()).text


def test_only_the_columns_that_are_drawn_from_are_published(editor, teacher, course, student):
    table = "age,salary,height\n" + "".join(f"{k},{7000 + k},{2 * k if k % 3 else ''}\n" for k in range(1, 20))
    assert "5 rows of height" in upload(editor, "table", SimpleUploadedFile("a.csv", table.encode())).text
    editor.press("add values").press("add values")
    for place, (name, heading) in enumerate([("u", "age"), ("v", "height")], start=2):
        editor.boxes |= {f"values-{place}-{box}": text for box, text in [("name", name), ("heading", heading)]}
        editor.boxes[f"values-{place}-formula"] = f"6 rows of {heading}"
    assert "Revision 1 is published" in editor.publish()
    u, v = issued(teacher, course, student).dataset.series.values()
    assert [2 * int(each) for each in u] == [*map(int, v)]

    text = teacher.api(f"/courses/{course.pk}/text").text
    assert "salary" not in text
    imported(teacher, other := create_course(teacher.user, "Other", "UTC"), text)
    assert "Keys across versions" in teacher.get(f"/own-questions/{other.own_questions.get().pk}/edit/").text


def test_the_largest_template_fits_in_one_request(settings):
    def boxes(form):
        return len(form.base_fields) + sum(most * boxes(row) for row, most in form.rows.values())

    assert boxes(TemplateForm) + 50 < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS  # with the files' and the page's own


def test_a_question_of_the_most_parts_is_answered(teacher, course, student):
    parts = ", ".join(f'{{ id = "part{k}", prompt = "?", key = "{k}" }}' for k in range(26))
    text = f'version = 1\n[[questions]]\nname = "a"\nkind = "template"\ntitle = "A"\ntext = "A"\nparts = [{parts}]'
    assert imported(teacher, course, text)["state"] == "published"
    marked = student.answer(issued(teacher, course, student), **{f"part{k}": str(k) for k in range(26)})
    assert [part["verdict"] for part in marked["parts"].values()] == ["correct"] * 26
