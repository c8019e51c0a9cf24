"""Goes through a question's answers in the order that gives them their meaning, marking those that need it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from lossquiz.assessment.grading.attempts import Answer, PartScore
from lossquiz.assessment.problemsets.terms import Terms, Timing

# Gives an answer back with a new marking. Its second argument gives the text in another part that it may follow from.
Marker = Callable[[Answer, Callable[[str], str]], Answer]
Run = tuple[int, Timing]  # blind answers with the same timing, and no checked answer between them


def replay(
    part_ids: Sequence[str],
    with_options: Collection[str],
    answers: Iterable[Answer],
    terms: Terms,
    mark: Marker | None = None,
) -> dict[str, PartScore]:
    """Without a way to `mark` it, an answer whose marking is missing or out of date waits."""
    parts = {id: PartScore(terms, has_options=id in with_options) for id in part_ids}
    for answer, timing, is_replaced in _sequence(part_ids, answers, terms):
        if is_replaced:
            parts[answer.part].pass_over(answer)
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
    """Follow-through looked at a text that no longer stands. What was told right, in time, stays so."""
    was_promised = answer.verdict == "correct" and answer.told <= Timing.LATE and not answer.is_blind
    if was_promised or timing > Timing.LATE:
        return False
    return any(parts[id].followed(timing) != text for id, text in answer.basis)


def _sequence(part_ids: Sequence[str], answers: Iterable[Answer], terms: Terms) -> list[tuple[Answer, Timing, bool]]:
    """Each answer with its timing, and whether it was replaced.

    A run of blind answers is one sheet: it is taken part by part, and only a part's last readable text is on it.
    """
    place = {id: index for index, id in enumerate(part_ids)}
    runs: dict[tuple[Run, str], list[Answer]] = defaultdict(list)
    steps, checked = [], 0
    for answer in sorted(answers, key=lambda answer: answer.submission_id):
        timing = terms.timing(answer.told, answer.arrived_at)
        if answer.is_blind and timing <= Timing.LATE:
            runs[(checked, timing), answer.part].append(answer)
        else:
            checked = answer.submission_id if timing <= Timing.LATE else checked
            steps.append(((answer.submission_id, -1, place[answer.part]), answer, timing, False))
    for (run, part), sent in runs.items():
        replaced = _replaced(sent)
        steps += [((*run, place[part]), each, run[1], each.submission_id in replaced) for each in sent]
    steps.sort(key=lambda step: step[0])
    return [step[1:] for step in steps]


def _replaced(sent: Sequence[Answer]) -> set[int]:
    """All but the last readable text. Where that was sent several times over, the first of them holds its mark."""
    readable = [answer for answer in sent if answer.verdict not in ("", "invalid")]
    last = readable[-1].bare_text if readable else ""
    while readable and readable[-1].bare_text == last:
        readable.pop()
    return {answer.submission_id for answer in readable}
