"""From a part as it is written to one that can be marked."""

from collections.abc import Collection
from fractions import Fraction

from exercises.authoring import definitions
from exercises.authoring.faults import Fault, at
from exercises.authoring.numbers import as_key, fitted
from exercises.authoring.template.filling import rule_for, with_values
from exercises.authoring.template.functions import all_minimisers
from exercises.authoring.template.scope import Scope
from exercises.authoring.template.wording import Wording
from exercises.checker import Spec
from exercises.checker.read import Kind
from exercises.checker.read.vocabulary import Domain, symbols_of
from exercises.checker.wording import code, listed
from exercises.families.shared.draw import Draw
from exercises.families.shared.options import choice
from exercises.families.shared.parts import part
from exercises.questions.model import Part
from exercises.questions.selftest import faults_in_part
from exercises.solver import Minimum


def part_from(written: definitions.Part, wording: Wording, earlier: Collection[str], places: int, draw: Draw) -> Part:
    """`earlier` holds the names in the scope that are the keys of earlier parts."""
    with at("prompt"):
        prompt = wording.stated(written.prompt)
    if written.kind == "written":
        return part(written.id, "written", prompt, "", [])
    if written.kind == "choice":
        return _choice(written, prompt, wording, draw)
    with at("label"):
        label = wording.stated(f"${written.label}$")[1:-1]
    with at("symbols"):
        letters = _letters(written.symbols) if written.kind != "number" else {}
    kind, scope = Kind(written.kind), wording.scope
    fields = {
        "label": label,
        "symbols": letters,
        "form": written.form,
        "places": places if kind in (Kind.NUMBER, Kind.SET) else None,
        "match": "any" if kind is Kind.SET and written.any_member else None,
        "off_data": written.off_data and kind is Kind.EXPRESSION,
    }

    def answer(formula: str) -> str:
        text = _answer(formula, kind, scope, letters)
        Spec.of({**fields, "kind": kind, "key": text})  # raises if the checker could not use it
        return text

    with at("key"):
        key, rule = answer(written.key), earlier and _rule(written.key, kind, scope, letters, earlier)
    mistakes: dict[str, tuple[str, str, str]] = {}
    for place, (id, mistake) in enumerate(zip(written.mistake_ids, written.mistakes, strict=True)):
        with at("mistakes", place, "answer"):
            wrong = answer(mistake.answer)
        mistakes.setdefault(wrong, (id, wrong, _feedback(written, place, wording)))
    with at("key"):
        made = part(written.id, kind.value, prompt, key, mistakes.values(), [str(rule)] if rule else [], **fields)
        made = fitted(made, keeps_clashes=True)
        # Here, and not only in the self-test, so that no seed can give a student a part that has no right answer.
        if rejections := faults_in_part({**made, "mistakes": [], "follows": []}, []):
            raise Fault(f"This part cannot be marked, since {rejections[0]}")
        return made


def minimisers_as_key(lowest: Minimum) -> str:
    """Of a model with one parameter."""
    values = [as_key(value) for (value,) in lowest.best]
    return values[0] if len(values) == 1 else ("[{}]" if lowest.flat else "{{{}}}").format(", ".join(values))


def _answer(formula: str, kind: Kind, scope: Scope, letters: dict[str, str]) -> str:
    if kind is Kind.NUMBER:
        return as_key(scope.number(formula))
    if kind is Kind.SET and (lowest := all_minimisers(formula, scope)):
        return minimisers_as_key(lowest)
    return with_values(formula, kind, scope, letters)


def _rule(formula: str, kind: Kind, scope: Scope, letters: dict[str, str], earlier: Collection[str]) -> str:
    """A set has none, and nor has a formula that rests on a rounded key."""
    is_exact = kind is Kind.NUMBER or all(type(scope.values[name]) is Fraction for name in earlier)
    parts = {id: id for id in earlier}
    return rule_for(formula, kind, scope, letters, parts) if kind is not Kind.SET and is_exact else ""


def _choice(written: definitions.Part, prompt: str, wording: Wording, draw: Draw) -> Part:
    with at("key"):
        options = [wording.filled(written.key)]
    for place, mistake in enumerate(written.mistakes):
        with at("mistakes", place, "answer"):
            if (option := wording.filled(mistake.answer)) in options:
                raise Fault("This option is the same as another. Add a condition that keeps them apart.")
            options.append(option)
    feedback = [_feedback(written, place, wording) for place in range(len(written.mistakes))]
    mistakes = list(zip(written.mistake_ids, options[1:], feedback, strict=True))
    # Sorted first, so that the order stays as it was when another option is made the key.
    return choice(written.id, prompt, draw.shuffled(sorted(options)), options[0], mistakes)


def _feedback(written: definitions.Part, place: int, wording: Wording) -> str:
    with at("mistakes", place, "feedback"):
        return wording.filled(written.mistakes[place].feedback)


def _letters(text: str) -> dict[str, str]:
    """From `w, h positive, y data`."""
    letters = {}
    for entry in filter(None, map(str.strip, text.split(","))):
        name, _, domain = entry.partition(" ")
        if (domain := domain.replace(" ", "-") or "real") not in list(Domain):
            raise ValueError(f"Put commas between letters. After one may stand {listed(map(code, Domain))}.")
        letters[name] = domain
    symbols_of(letters)
    return letters
