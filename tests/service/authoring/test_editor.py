import re
from copy import copy

import pytest

from lossquiz.assessment.problemsets import library
from tests.service.authoring.conftest import Editor


def test_whatever_is_typed_is_kept_and_its_fault_names_the_box(editor, teacher):
    preview = editor.type(parts__0__key="(y - q)^2", text="<b>Half\r\ntyped\0 $x", values__0__heading="  ")
    assert '<a href="#id_parts-0-key">Part 1, key</a>' in preview
    again = Editor(teacher, editor.path)
    assert (again.boxes["parts-0-key"], again.boxes["text"]) == ("(y - q)^2", "<b>Half\ntyped $x")
    assert "<b>" not in again.text


def test_the_preview_shows_keys_and_mistakes_across_versions(editor):
    preview = editor.type(values__0__formula="one of 12, 22", values__1__formula="1")
    assert "<mn>121</mn>" in preview
    assert "<mn>441</mn>" in preview
    assert "That is the absolute loss." in preview


def test_rows_are_added_moved_and_removed_without_losing_text(editor):
    editor.boxes["title"] = "Not yet saved"
    editor.press("add parts").boxes |= {"parts-1-prompt": "Second", "parts-1-key": "y"}
    editor.press("add parts-1-mistakes").press("raise parts-1").press("remove parts-1-mistakes-0")
    for nonsense in "remove parts-9", "add title", "remove parts-0-0", "raise 0", "add ", "remove parts-0-key":
        editor.press(nonsense)
    parts = editor.question.draft["parts"]
    assert [(part["id"], len(part["mistakes"])) for part in parts] == [("part2", 1), ("loss", 0)]
    assert editor.boxes["title"] == "Not yet saved"
    assert "faults" not in editor.type()  # the mistake that is still blank counts for nothing


def test_two_tabs_never_write_over_each_other_unasked(editor, teacher):
    other = Editor(teacher, editor.path)
    editor.type(title="First")
    editor.type(title="First, again")
    assert "changed in another tab" in other.type(title="Second")
    other.press("publish")
    assert (other.status, other.boxes["title"], other.question.title) == (409, "Second", "First, again")
    assert other.press("save").question.title == "Second"


@pytest.mark.parametrize("action", ["save", "add parts", "publish", "next"])
@pytest.mark.parametrize("overtaken", ["Ty", "Typed"])
def test_an_autosave_that_arrives_after_a_button_neither_undoes_it_nor_locks_the_next_page(editor, action, overtaken):
    editor.type(title="T")
    old_page = copy(editor)
    editor.boxes = editor.boxes | {"title": "Typed"}
    pressed = editor.press(action).question.draft
    new_page = Editor(editor.person, editor.path)
    old_page.type(title=overtaken)
    assert Editor(editor.person, editor.path).question.draft == pressed
    assert "another tab" not in new_page.type(title="Typed on")
    assert new_page.press("save").status == 200


def test_without_a_script_the_page_before_a_button_can_still_be_saved(editor):
    copy(editor).press("add parts")
    editor.boxes["title"] = "After Back"
    assert (editor.press("save").status, editor.question.title) == (200, "After Back")


def test_prices_in_a_statement_are_filled_in_as_text(editor):
    preview = editor.type(text="It costs ${{y}} or ${{h}}, not 2*{{y}}*3, and $w = {{h}}$.")
    assert re.search(r"It costs \$\d+ or \$\d+, not 2\*\d+\*3, and <span[^>]*><math", preview)


def test_looking_at_other_versions_locks_nobody_out(editor, teacher):
    assert "A model predicts" in Editor(teacher, editor.path).type(untouched="yes", seed="2")
    assert "changed in another tab" not in editor.type(title="Mine")


def test_a_draft_that_is_no_definition_is_saved_and_not_tested(editor):
    editor.boxes["title"] = ""
    assert "cannot be tested yet. Check: Title." in editor.press("publish").text
    assert not hasattr(editor.question, "self_test")


def test_a_failure_is_shown_with_seeds_that_open_in_the_editor(editor, teacher):
    page = editor.publish(
        values__0__formula="one of 20, 30", parts__0__key="1/(y - 20)", parts__0__mistakes__0__answer="99"
    )
    assert "nothing was published" in page
    assert not editor.question.revisions.exists()
    seed = editor.question.self_test.reports[editor.question.name]["failures"][0]["seed"]
    assert f'?seed={seed}#preview">{seed}</a>' in page
    opened = teacher.get(editor.path, {"seed": seed}).content.decode()
    assert "<code>y</code> = 20" in opened
    assert "divides by zero" in opened


def test_a_question_of_several_parts_is_folded_but_for_its_faults_and_the_row_just_added(editor):
    def opened():
        return re.findall(r'class="fold" id="id_([\w-]+)" open', editor.text)

    assert opened() == ["values", "parts-0", "help"]
    editor.press("add parts")
    assert opened() == ["parts-1"]
    editor.type(parts__1__prompt="Twice that?", parts__1__key="2 loss")
    editor.press("save")
    assert opened() == []
    editor.press("add values")
    assert opened() == ["values"]
    for boxes, fold in [({"solution": "{{nothing}}"}, "help"), ({"parts-0-mistakes-0-answer": "1 +"}, "parts-0")]:
        editor.type(**boxes)
        editor.press("save")
        assert fold in opened()


def test_an_author_gives_a_part_its_weight(editor):
    assert "greater than or equal to 0" in editor.type(parts__0__weight="-1")
    editor.publish(parts__0__weight="2.5")
    assert library.family(editor.question.family).generate(1)["parts"][0]["weight"] == "2.5"
    assert editor.boxes["parts-0-weight"] == "2.5"
