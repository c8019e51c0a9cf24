import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from django import forms

from exercises.exploring.board import Window
from exercises.exploring.losses import LONGEST_FORMULA, LOSSES, SYMBOLS, TYPED, TYPED_TITLE
from exercises.solver import read_number
from exercises.solver.losses import SETTINGS
from lossquiz.core.refusal import Refusal

MOST_CHARACTERS = 100_000
LARGEST_FILE = 200_000
MOST_LOSSES = 4  # and a typed one: a figure has five styles of line
MODELS = {"constant": "A constant", "origin": "A line through the origin", "line": "A line"}
DEFAULTS = {"p": "4", "tau": "0.8", "delta": "2"}
OF_THE_TABLE = ("x", "y", "weights", "decimal")
OF_DESCENT = ("descent", "step", "start", "slope")
_RANGES = {"p": ("0.1", "20"), "tau": ("0", "1"), "delta": ("0.000001", "1000000000")}
_FINEST = 10**6
_TITLES = {name: loss.title for name, loss in LOSSES.items()}
_NO_LOSS = "Choose at least one of the listed losses, or type one."


def _short_text(label: str, longest: int = 100, blank: str = "") -> forms.CharField:
    widget = forms.TextInput({"placeholder": blank} if blank else {})
    return forms.CharField(label=label, required=False, max_length=longest, widget=widget)


class ViewForm(forms.Form):
    readings = forms.CharField(
        label="Readings",
        required=False,
        strip=False,  # or a blank first line would put every row's number out
        max_length=MOST_CHARACTERS,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "wrap": "off"}),
        help_text="One reading a row, x before y. Paste from a spreadsheet, or type with commas.",
        error_messages={"max_length": f"The readings run to more than {MOST_CHARACTERS:,} characters."},
    )
    file = forms.FileField(
        label="Or a CSV or XLSX file",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )
    model = forms.ChoiceField(
        label="Model",
        choices=MODELS,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of the three models."),
    )
    loss = forms.MultipleChoiceField(
        label=f"Losses, up to {MOST_LOSSES}",
        choices=_TITLES,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _NO_LOSS},
    )
    formula = forms.CharField(
        label="Type a loss",
        required=False,
        max_length=LONGEST_FORMULA,
        widget=forms.TextInput({"spellcheck": "false", "autocapitalize": "off", "placeholder": "ln(1 + e^2)"}),
        help_text="In the reading y and the prediction h, or the miss e = y − h.",
        error_messages={"max_length": f"A loss may have {LONGEST_FORMULA} characters at most."},
    )
    descent = forms.ChoiceField(
        label="Descend on", required=False, choices={"": "Nothing", **_TITLES, TYPED: TYPED_TITLE}
    )
    step = _short_text("Step size", 20, "automatic")
    start = _short_text("Start", 20, "0")
    slope = _short_text("Starting slope", 20, "0")
    window = forms.CharField(required=False, widget=forms.HiddenInput)
    delta = _short_text("Huber δ", 20)
    tau = _short_text("Pinball τ", 20)
    p = _short_text("Power p", 20)
    x = _short_text("Column of x")
    y = _short_text("Column of y")
    weights = _short_text("Column of weights")
    decimal = forms.ChoiceField(
        label="Decimal mark", required=False, choices={"": "Work it out", "point": "Point", "comma": "Comma"}
    )

    def chosen(self) -> dict[str, Any]:
        """The cleaned fields. Refuses with all their faults in one message, which takes the place of the results."""
        if not self.is_valid():
            raise Refusal(" ".join(str(message) for messages in self.errors.values() for message in messages))
        return self.cleaned_data

    @property
    def has_settings(self) -> bool:
        return any(self[name].value() for name in OF_THE_TABLE)

    @property
    def settled(self) -> str:
        """Which readings the page's settings were made for. It comes back in the next request."""
        return json.dumps(_settled(self.data))

    def clean_loss(self) -> list[str]:
        losses = [name for name in LOSSES if name in self.cleaned_data["loss"]]
        if len(losses) > MOST_LOSSES:
            raise forms.ValidationError(f"Choose at most {MOST_LOSSES} losses, so that their lines can be told apart.")
        return losses

    def clean_window(self) -> Window | None:
        """Where the script holds the picture's axes. Any that could not be drawn are chosen afresh."""
        with suppress(ValueError):
            left, right, low, high = map(float, self.cleaned_data["window"].split())
            window: Window = [(left, right), (low, high)]
            if all(-1e16 < a < b < 1e16 and b - a > 1e-8 * max(abs(a), abs(b), 1e-40) for a, b in window):
                return window
        return None

    def clean(self) -> dict[str, Any]:
        """Adds `settings`: those that the chosen losses need."""
        self.cleaned_data["settings"] = {}
        losses = self.cleaned_data.get("loss", [])
        if not (losses or self.cleaned_data.get("formula") or self.errors):
            self.add_error("loss", _NO_LOSS)
        for name in filter(None, map(SETTINGS.get, dict.fromkeys([*losses, self.cleaned_data.get("descent", "")]))):
            try:
                self.cleaned_data["settings"][name] = _setting(name, self.cleaned_data.get(name) or DEFAULTS[name])
            except ValueError as error:
                self.add_error(name, f"For {SYMBOLS[name]}, {error}")
        return self.cleaned_data


def stale_settings(data: Mapping[str, Any], is_new_table: bool) -> list[str]:
    """The settings that were made for other readings, known by their first line, and not touched since."""
    now = _settled(data)
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        before = json.loads(data["settled"])
        if is_new_table or now["first"] != before["first"]:
            return [name for name in OF_THE_TABLE if now[name] and now[name] == before[name]]
    return []


def _settled(data: Mapping[str, Any]) -> dict[str, Any]:
    first = "".join(data.get("readings", "").strip().splitlines()[:1])
    return {"first": zlib.crc32(first.encode()), **{name: data.get(name, "") for name in OF_THE_TABLE}}


def _setting(name: str, text: str) -> Fraction:
    value, (low, high) = read_number(text), _RANGES[name]
    if not Fraction(low) <= value <= Fraction(high) or value.denominator > _FINEST:
        raise ValueError(f"give a number from {low} to {int(high):,}, with at most six decimal places.")
    return value
