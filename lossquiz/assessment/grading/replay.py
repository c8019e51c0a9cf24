"""Goes through a question's answers in the order that gives them their meaning, marking those that need it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from exercises.verdicts import Verdict
from lossquiz.assessment.grading.attempts import Answer, PartScore, Standing
from lossquiz.assessment.problemsets.terms import Terms, Timing

# Gives an answer back with a new marking. Its second argument gives the text in another part that it may follow from.
Marker = Callable[[Answer, Callable[[str], str]], Answer]
Run = tuple[int, Timing]  # blind answers with the same timing, and no checked answer between them
Step = tuple[Answer, Timing, Standing | None]


def replay(
    part_ids: Sequence[str],
    with_options: Collection[str],
    answers: Iterable[Answer],
    terms: Terms,
    mark: Marker | None = None,
) -> dict[str, PartScore]:
    """Scores each part from its answers. Without `mark`, an answer whose marking is missing or out of date waits."""
    parts = {id: PartScore(terms, has_options=id in with_options) for id in part_ids}
    for answer, timing, passed_over in _sequence(part_ids, answers, terms):
        if passed_over:
            parts[answer.part].pass_over(answer, passed_over)
            continue
        if answer.basis and _is_out_of_date(answer, timing, parts):
            answer = replace(answer, marking=None)
        if mark and answer.marking is None:
            answer = mark(answer, lambda id, timing=timing: parts[id].followed(timing))  # type: ignore[misc]
        parts[answer.part].take(answer, timing)
    for part in parts.values():
        part.entries.sort(key=lambda entry: entry.answer.submission_id)
    return parts


def _is_out_of_date(answer: Answer, timing: Timing, parts: Mapping[str, PartScore]) -> bool:
    """Whether follow-through used a text that no longer stands. What was told right, in time, stays so."""
    was_promised = answer.verdict == Verdict.CORRECT and answer.told <= Timing.LATE and not answer.is_blind
    if was_promised or timing > Timing.LATE:
        return False
    return any(parts[id].followed(timing) != text for id, text in answer.basis)


def _sequence(part_ids: Sequence[str], answers: Iterable[Answer], terms: Terms) -> list[Step]:
    """Each answer with its timing, and why it is passed over, if it is.

    A run of blind answers is one sheet: it is taken part by part, and only a part's last readable text is on it.
    """
    place = {id: index for index, id in enumerate(part_ids)}
    runs: dict[tuple[Run, str], list[Answer]] = defaultdict(list)
    steps: list[tuple[tuple[int, int, int], Step]] = []
    checked = 0
    for answer in sorted(answers, key=lambda answer: answer.submission_id):
        timing = terms.timing(answer.told, answer.arrived_at)
        if answer.is_blind and timing <= Timing.LATE:
            runs[(checked, timing), answer.part].append(answer)
        else:
            checked = answer.submission_id if timing <= Timing.LATE else checked
            steps.append(((answer.submission_id, -1, place[answer.part]), (answer, timing, None)))
    for (run, part), sent in runs.items():
        passed_over = _passed_over(sent)
        steps += [((*run, place[part]), (each, run[1], passed_over.get(each.submission_id))) for each in sent]
    steps.sort(key=lambda step: step[0])
    return [step for _, step in steps]


def _passed_over(sent: Sequence[Answer]) -> dict[int, Standing]:
    """The blind answers that do not count: all but the last readable text, of whose repeats the first is marked."""
    readable = [answer for answer in sent if answer.verdict not in (None, Verdict.INVALID)]
    last: list[Answer] = []
    while readable and (not last or readable[-1].bare_text == last[0].bare_text):
        last.append(readable.pop())
    replaced = {answer.submission_id: Standing.REPLACED for answer in readable}
    return replaced | {answer.submission_id: Standing.REPEATED for answer in last[:-1]}
