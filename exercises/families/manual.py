"""The manual's catalogue, written from the families themselves."""

from collections.abc import Iterator
from itertools import groupby

from exercises.families.catalogue import Family, catalogue
from exercises.kinds import kind_of

SAMPLES = range(12)


def catalogue_page() -> str:
    lines = [
        "# Catalogue",
        "",
        f"The {len(catalogue())} question families. `make catalogue` writes this page from the code. The kinds and "
        f"mistakes are those of {len(SAMPLES)} versions at each level.",
    ]
    for topic, families in groupby(catalogue().values(), lambda family: family.topic):
        lines += ["", f"## {topic}", *(line for family in families for line in _entry(family))]
    return "\n".join(lines)


def _entry(family: Family) -> Iterator[str]:
    versions = [family.generate(seed, level) for level in family.level_names for seed in SAMPLES]
    parts = [part for version in versions for part in version["parts"]]
    mistakes = {each["id"] for part in parts for each in part["mistakes"]}
    mistakes |= {each["id"] for part in parts for each in kind_of(part).conditions}
    yield from ["", f"### {family.title} (`{family.id}`)", "", family.summary, ""]
    yield from (f"- Level {level}: {asks}" for level, asks in enumerate(family.levels, start=1))
    for name, option in family.options.items():
        yield f"- Option `{name}`. {option.label}: {', '.join(option.values)}"
    yield f"- Kinds: {', '.join(sorted({part['kind'] for part in parts}))}"
    yield f"- Mistakes: {', '.join(f'`{id}`' for id in sorted(mistakes))}"
