"""How often two students have different keys in every typed part of a question: `python -m benchmarks.keys [PAIRS]`.

Keys are the same if one student's is marked right for the other, however it is written.
"""

import sys
from statistics import fmean

from exercises.families import LEVELS, catalogue
from exercises.kinds import kind_of
from exercises.questions.model import Question
from exercises.verdicts import Verdict


def all_differ(mine: Question, theirs: Question) -> bool | None:
    """None if nothing is typed."""
    copied = {part["id"]: kind_of(part).example(part["key"]) for part in theirs["parts"]}
    typed = [kind for kind in map(kind_of, mine["parts"]) if not kind.has_options]
    verdicts = (kind.judge(copied[kind.part["id"]]).verdict for kind in typed if kind.part["id"] in copied)
    return Verdict.CORRECT not in verdicts if typed else None


def main(pairs: int) -> None:
    found = []
    print("The share of pairs whose keys all differ, at each level:")
    for id, family in catalogue().items():
        rows = [
            [all_differ(family.generate(seed, level), family.generate(pairs + seed, level)) for seed in range(pairs)]
            for level in LEVELS
        ]
        print(f"{id:26}", *(f"{fmean(map(bool, row)):4.0%}" for row in rows), flush=True)
        found += [each for row in rows for each in row]
    typed = [each for each in found if each is not None]
    print(f"All questions: {fmean(map(bool, found)):.1%}. Those with a typed part: {fmean(typed):.1%}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
