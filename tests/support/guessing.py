"""Ways to answer without a look at the question: two scripts that give a part's guesses, and the best fixed sheet."""

from collections import Counter, defaultdict
from functools import cache
from itertools import chain, combinations, cycle, permutations
from statistics import fmean

from exercises.families import catalogue
from exercises.kinds import kind_of
from exercises.questions.marking import mark, mark_part
from tests.support.versions import versions

STUDIED, ATTEMPTS = 120, 3


def keys_of(question):
    return {part["id"]: kind_of(part).example(part["key"]) for part in question["parts"]}


@cache
def studied(family, level):
    """Many versions, and how often each answer to each part is right in them."""
    made, counts = versions(family, level, STUDIED), defaultdict(Counter)
    for version in made:
        for id, key in keys_of(version).items():
            counts[id][key] += 1
    return made, counts


def in_turn(part, family, level):
    """Every option, or the whole numbers to 20, going on where the last version left off."""
    letters = [choice["id"] for choice in part.get("choices") or []]
    if part["kind"] == "order":
        return cycle(map(", ".join, permutations(letters)))
    if part["kind"] == "multi":
        return cycle(map(", ".join, chain(*(combinations(letters, size) for size in range(1, len(letters))))))
    return cycle(letters or map(str, [*range(21), *range(-1, -11, -1)]))


def likeliest(part, family, level):
    """The options or whole numbers that are most often right, learnt from other versions."""
    _, counts = studied(family, level)
    keys = [key for key, _ in counts[part["id"]].most_common()]
    found = keys[:1] if part.get("choices") else [key for key in keys if key.lstrip("-").isdecimal()][:3]
    return cycle(found) if found else in_turn(part, family, level)


def credit(made, script, family, level):
    """That of the best version. A part that was left wrong counts later only if every part is right."""
    missed, best, guesses = set(), 0, {}
    for version in made:
        parts = {part["id"]: part for part in version["parts"]}
        own, wrong = dict.fromkeys(parts, ""), set()
        for id, part in parts.items():
            if wrong and parts.keys() <= missed | wrong:  # nothing more can be earned here
                break
            if (id, part["kind"]) not in guesses:
                guesses[id, part["kind"]] = script(part, family, level)
            for _ in range(1 if "choices" in part else ATTEMPTS):
                own[id] = next(guesses[id, part["kind"]])
                if (verdict := mark_part(parts, id, own[id], own.get).verdict) != "incorrect":
                    break
            wrong |= {id} if verdict != "correct" else set()
        best = max(best, len(parts.keys() - missed - wrong) / len(parts) if wrong else 1)
        missed |= wrong
    return best


def best_sheet(family, level, tries, seeds):
    """What the best typed sheet earns on average, and that sheet.

    One sheet has each part's commonest key. The others are whole keys of typical versions, since answers that agree
    with each other can earn by follow-through.
    """
    made, counts = studied(family, level)
    typed = {part["id"] for version in made for part in version["parts"] if "choices" not in part}
    whole = {tuple(keys_of(version).items()): None for version in made}
    typical = sorted(whole, key=lambda sheet: -sum(counts[id][key] for id, key in sheet if id in typed))[:tries]
    commonest = [(id, keys.most_common(1)[0][0]) for id, keys in counts.items()]
    sheets = [{id: key for id, key in sheet if id in typed} for sheet in [commonest, *typical]]
    unseen = [catalogue()[family].generate(STUDIED + seed, level) for seed in range(seeds)]
    return max(((fmean(earned(each, sheet) for each in unseen), sheet) for sheet in sheets), key=lambda pair: pair[0])


def earned(question, sheet):
    return sum(each.verdict == "correct" for each in mark(question["parts"], sheet).values()) / len(question["parts"])
