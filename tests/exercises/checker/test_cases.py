from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from exercises.checker import Spec, check, matches
from tests.exercises.checker.labelled import CASES


@pytest.mark.parametrize(
    ("part", "response", "verdict"), CASES, ids=[f"{part['key']} | {response}" for part, response, _ in CASES]
)
def test_a_response_gets_its_verdict_and_so_does_its_reading(part, response, verdict, caplog):
    spec = Spec.of(part)
    result = check(spec, response)
    assert result.verdict == verdict, result.message
    assert not caplog.records
    if verdict != "invalid":
        assert "\\" not in "".join(ElementTree.fromstring(convert(result.read_as)).itertext())
        assert matches(spec, result.read_as) == (verdict == "correct")


def test_threads_get_the_results_of_a_run_alone():
    asked = [(Spec.of(part), response) for part, response, _ in CASES[::9]]
    alone = [check(*case) for case in asked]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda case: check(*case), asked)) == alone
