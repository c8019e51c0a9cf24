import re
import subprocess
from fractions import Fraction

import pytest

from tests.support.lms_files import READERS
from tests.support.servers import LOSSQUIZ, clean_environment


def export(words, folder):
    command = [LOSSQUIZ, "export", *words.split()]
    return subprocess.run(command, cwd=folder, env=clean_environment(COLUMNS="999"), capture_output=True, text=True)


@pytest.mark.parametrize("format", READERS)
def test_a_file_has_the_keys_of_its_own_data_and_says_what_it_changes(format, tmp_path):
    done = export(f"best-slope risk-parabola best-slope --format {format} --count 3 --output out", tmp_path)
    assert re.search(r"pick it from .*\n +2\. .* \(a\)", done.stderr)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    read = READERS[format]((tmp_path / "out").read_bytes())
    slopes = [asked for asked in read if "Best slope" in asked.name and "c" in asked.parts]
    assert len({asked.html for asked in slopes}) == 6
    for asked in slopes:
        x, y = (list(map(Fraction, asked.data[name])) for name in "xy")
        slope = sum(a * b for a, b in zip(x, y, strict=True)) / sum(a * a for a in x)
        assert [asked.parts["c"][0].accepts(round(slope, 2) + Fraction(off, 50)) for off in (-1, 0, 1)] == [0, 1, 0]


def test_papers_and_keys_are_two_files_that_the_seed_decides(tmp_path):
    def made(name, seed):
        done = export(f"best-slope --format html --count 2 --output {name}.html --seed {seed}", tmp_path)
        papers, keys = ((tmp_path / f"{name}{end}.html").read_text() for end in ("", "-keys"))
        return papers, keys, done.stderr

    (papers, keys, warning), again, other = made("a", 1), made("b", 1), made("c", 10**19)
    codes = [re.findall("Version <b>(.*?)</b>", text) for text in (papers, keys, other[0])]
    assert (papers, keys) == again[:2]
    assert codes[0] == codes[1]
    assert len({*codes[0], *codes[2]}) == 4
    assert ("±" in papers, "±" in keys) == (False, True)
    assert ("secret" in warning, "secret" in other[2]) == (True, False)


def test_the_seed_is_random_unless_given_and_is_printed(tmp_path):
    seeds = [
        re.search(r"--seed (\d{20})", export(f"best-slope --format moodle --output {name}", tmp_path).stdout)[1]
        for name in "ab"
    ]
    export(f"best-slope --format moodle --output c --seed {seeds[0]}", tmp_path)
    assert seeds[0] != seeds[1]
    assert (tmp_path / "a").read_bytes() == (tmp_path / "c").read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("best-slop --output out", "no family 'best-slop'"),
        ("best-slope --output out --count 5001", "5,000 in all"),
        ("best-slope --output out --option colour=red", "option 'colour'"),
        ("best-slope best-constant --output out --option loss=red", "must be one of"),
        ("best-slope --output missing/out", "cannot be written"),
    ],
)
def test_a_bad_request_names_its_cause_and_writes_nothing(words, cause, tmp_path):
    done = export(f"{words} --format moodle", tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr
    assert not list(tmp_path.iterdir())
