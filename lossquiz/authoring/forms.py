"""The editor's boxes. They check nothing, so that whatever is typed can be kept; a definition does the checking."""

from typing import Any, get_args

from django import forms

from exercises.authoring import definitions
from exercises.families import LEVEL_NAMES, catalogue
from exercises.kinds import ADDED_FIELDS, EDITORS

WEIGHT_HELP = "Parts share the points in proportion. Empty for 1, or for a proof or a written answer, 2 or 3."


def _box(label: str, help_text: str = "", rows: int = 0, *, is_formula: bool = False, **attrs: str) -> forms.Field:
    if is_formula:
        attrs |= {"class": "formula", "spellcheck": "false", "autocapitalize": "off", "autocomplete": "off"}
    widget = forms.Textarea({**attrs, "rows": rows}) if rows else forms.TextInput(attrs)
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def _select(label: str, choices: Any, help_text: str = "") -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, help_text=help_text, required=False)


def _numbers(label: str, least: int, most: int) -> forms.Field:
    return _select(label, {number: number for number in range(least, most + 1)})


def _tick(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


class Rows(forms.Form):
    """A form with lists of smaller forms. `rows` gives each list's class, and how many there may be."""

    rows: dict[str, tuple[type["Rows"], int]] = {}


class LossForm(Rows):
    title = _box("Title")
    loss = _box(
        "Loss",
        "A formula in the reading y and the prediction h. It may also use the input x. "
        "A comparison in brackets, such as (y != h), counts as 1 or 0.",
        is_formula=True,
    )
    model = _select(
        "Model", {"constant": "A constant, h", "origin": "A line through the origin, w x", "line": "A line, w₀ + w₁ x"}
    )
    positive = _tick("Seek only a positive constant or slope")
    data = _select(  # type: ignore[assignment]  # a declared field leaves the class, so it hides nothing
        "Kind of data",
        {
            "positive": "Whole numbers from 1 to 12",
            "signed": "Whole numbers of both signs",
            "decimals": "Positive decimals",
            "proportions": "Proportions, between 0 and 1",
            "binary": "Labels, 0 or 1",
        },
    )
    readings = _numbers("Readings for each student", 3, 8)
    asks = forms.MultipleChoiceField(
        label="Ask for",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices={
            "risk": "The risk, as a formula",
            "slope": "Its slope",
            "condition": "The condition for a minimum",
            "formula": "The closed form",
            "trial": "The risk at a given value, on the student's data",
            "value": "The best value on the student's data",
            "least": "The least risk on the student's data",
        },
    )
    setting = _box("Setting", "A sentence or two on where the readings come from. Optional.", 3)
    y_heading = _box("What y measures", "With its unit, as in: delivery time (days)")
    x_heading = _box("What x measures", "If there is an x.")


class DataForm(Rows):
    title = _box("Title")
    family = _select("Question", lambda: {id: catalogue()[id].title for id in get_args(definitions.FamilyOnData)})
    y = _select("Column to predict, y", {})
    y_heading = _box("What y measures", "With its unit. Empty for the column's own heading.")
    x = _select("Column of inputs, x", {})
    x_heading = _box("What x measures", "With its unit. Empty for the column's own heading.")
    readings = _numbers("Rows for each student", 4, 12)
    decimals = _select(
        "Decimal places to round readings to",
        {"": "As in the table", **{places: places for places in range(definitions.MOST_DECIMALS + 1)}},
        "As in the table, a reading keeps up to six significant digits.",
    )
    setting = _box("Setting", "A sentence or two on where the data come from. Empty for one made from the headings.", 3)


class ValueForm(Rows):
    name = _box("Name", is_formula=True)
    formula = _box("Drawn or worked out as", is_formula=True, placeholder="from 2 to 9")
    heading = _box("Heading in the table")


class FigureForm(Rows):
    name = _box("Name", is_formula=True)
    shown = _select(
        "Shown",
        {"statement": "In the question", "solution": "In the solution", "option": "As an option"},
    )
    draw = _box(
        "Draw",
        "One a line, with any label after #. As in: curve (x - a)^2 # the risk · point (a, 0) · ring (1, 2)"
        " · point (x, y) · segment (0, 0), (1, a) · vertical a · shade x^2 from 0 to 1",
        3,
        is_formula=True,
    )
    across = _box("Ends of the horizontal axis", is_formula=True, placeholder="0, 10")
    up = _box("Ends of the vertical axis", is_formula=True)
    x_label = _box("Name of the horizontal axis")
    y_label = _box("Name of the vertical axis")
    letter = _box("Letter of its curves", is_formula=True)
    title = _box("Caption")
    description = _box("Description", "Alt text, for those who cannot see it. An image needs one.", 2)
    image = forms.CharField(required=False, widget=forms.HiddenInput)


class MistakeForm(Rows):
    answer = _box("Wrong answer", is_formula=True)
    id = _box("Id for reports", is_formula=True)
    feedback = _box("Feedback", rows=2)


class PartForm(Rows):
    kind = _select("Kind of answer", {name: editor.title for name, editor in EDITORS.items()})
    id = _box("Id", "A later key may use it, and then follows the student's own answer.", is_formula=True)
    prompt = _box("Prompt", rows=2)
    key = _box(
        "Key",
        "A formula in your values. For a choice with no list of options, the right one: mistakes are the others.",
        is_formula=True,
    )
    symbols = _box("Letters that the student may use", "As in: w, h positive, y data", is_formula=True)
    label = _box("Label before the box", "In LaTeX, as in: h^*", is_formula=True)
    form = _select(
        "Required form",
        {
            "": "Any",
            "expanded": "Expanded",
            "completed-square": "A completed square",
            "no-sum": "No sum left",
            "plain-number": "A plain number",
        },
    )
    weight = _box("Weight", WEIGHT_HELP, inputmode="decimal")
    rows = {"mistakes": (MistakeForm, definitions.MOST_MISTAKES)}


PartForm.base_fields |= {
    name: _tick(field.label) if field.default is False else _box(field.label, field.help, field.rows, is_formula=True)
    for name, field in ADDED_FIELDS.items()
}
_OPTIONAL = {field for editor in EDITORS.values() for field in editor.fields}
# Hides the boxes that the chosen kind of part lacks, with JavaScript or without.
PART_STYLE = "".join(
    f'.part:has([value="{name}"]:checked) > [data-field="{field}"] {{ display: none; }}'
    for name, editor in EDITORS.items()
    for field in sorted(_OPTIONAL - editor.fields)
)


class TemplateForm(Rows):
    title = _box("Title")
    text = _box("Statement", "Markdown, with maths between dollar signs. {{a}} puts in the value of a.", 5)
    plot = _tick("Plot the data in the table")
    conditions = _box("Conditions", "One a line, as in: mean(y) != median(y)", 2, is_formula=True)
    places = _numbers("Decimal places to ask for", 1, 6)
    hints = _box("Hints", "One a line.", 3)
    solution = _box(
        "Worked solution",
        "Like the statement. It may also put in the key of a part, by its id. Empty for just the keys.",
        5,
    )
    rows = {
        "values": (ValueForm, definitions.MOST_VALUES),
        "figures": (FigureForm, definitions.MOST_FIGURES),
        "parts": (PartForm, definitions.MOST_PARTS),
    }


class OriginalForm(Rows):
    id = _box("Id of the part", is_formula=True)
    prompt = _box("Prompt", rows=2, placeholder="{{original}}")
    left_out = _tick("Leave this part out")


class RewordedForm(Rows):
    title = _box("Title")
    family = forms.CharField(required=False, widget=forms.HiddenInput)
    level = _select("Level", LEVEL_NAMES)
    options = _box("Options to fix", rows=2, is_formula=True)
    text = _box(
        "Statement",
        "Empty for the original. {{rest}} is all of it after its first sentence. The preview lists the other names.",
        4,
        placeholder="{{original}}",
    )
    x_heading = _box("What x measures", "For the table and figures, if you tell your own story.")
    y_heading = _box("What y measures")
    drops_words = _tick("Allow my wording to leave out words that vary between versions")
    hints = _box("Hints", "One a line, where {{hint2}} is the original's second. Empty for the original's.", 3)
    solution = _box("Worked solution", "It may put in the key of a part, by its id.", 4, placeholder="{{original}}")
    rows = {"originals": (OriginalForm, definitions.MOST_PARTS), "parts": (PartForm, definitions.MOST_ADDED_PARTS)}


FORMS: dict[str, type[Rows]] = {"loss": LossForm, "data": DataForm, "template": TemplateForm, "reworded": RewordedForm}


class UploadForm(forms.Form):
    file = forms.FileField(label="Table", required=False, help_text="CSV or XLSX, with a heading above each column.")
    sheet = forms.CharField(required=False, help_text="Only if several sheets hold numbers.")
    decimal = _select(
        "Decimal mark", {"": "As the file shows", "point": "Point, as in 1.5", "comma": "Comma, as in 1,5"}
    )


class ImportForm(forms.Form):
    file = forms.FileField(required=False, help_text="Questions and problem sets in the text format.")
