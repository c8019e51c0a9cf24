"""`lossquiz backup` and `restore`, on real databases."""

import base64
import gzip
import io
import json
import shutil
import stat
import subprocess

import pytest
import requests

from lossquiz.core.refusal import Refusal
from lossquiz.ops.server.backup import archive
from tests.support.crowd import Crowd
from tests.support.files import WITH_IMAGE, image_file
from tests.support.make_release_fixture import RELEASES, STUDENT
from tests.support.servers import LOSSQUIZ, Postgres, Site, clean_environment, find_postgres, migrated_sqlite, run, sql

FIXTURES = sorted(RELEASES.glob("*.gz"))
CONVERTED = {("grading_submission", "was_late"), ("grading_adjustment", "credit")}  # see test_upgrade.py


@pytest.fixture
def postgres(need, tmp_path, request):
    need(find_postgres(), "PostgreSQL")
    with Postgres(migrated="fixture" not in request.fixturenames) as server:  # a release's goes into no tables at all
        yield clean_environment(LOSSQUIZ_DATA=str(tmp_path / "postgres"), DATABASE_URL=server.url)


@pytest.fixture
def sqlite(tmp_path):
    return clean_environment(LOSSQUIZ_DATA=str(tmp_path / "sqlite"))


def succeed(environment, *words):
    done = run(environment, *words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(environment, *words):
    done = run(environment, *words)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def tables_in(path):
    """PostgreSQL respaces JSON and reorders its keys, so JSON is compared by what it holds."""
    tables, columns, rows = {}, [], []
    for line in lines_of(path):
        if isinstance(line, list):
            values = [json.loads(each) if str(each).startswith(('{"', "[{", '["', "[[")) else each for each in line]
            rows.append(dict(zip(columns, values, strict=True)))
        elif "table" in line:
            columns, rows = line["columns"], tables.setdefault(line["table"], [])
    return tables


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_releases_data_opens_whole_and_moves_between_the_databases(fixture, postgres, sqlite, tmp_path):
    succeed(postgres, "restore", fixture)
    piped = subprocess.run([LOSSQUIZ, "backup", "-"], env=postgres, capture_output=True, check=True).stdout
    subprocess.run([LOSSQUIZ, "restore", "-"], env=sqlite, input=piped, capture_output=True, check=True)
    succeed(sqlite, "backup", tmp_path / "again")
    after = tables_in(tmp_path / "again")
    for name, rows in tables_in(fixture).items():
        assert rows, f"The fixture has no row in {name}."
        assert sql(postgres, f"SELECT count(*) FROM {name}")[0][0] >= len(rows)
        for row in rows:  # a migration that means to change these must say so here
            row = {column: value for column, value in row.items() if (name, column) not in CONVERTED}
            assert any(row.items() <= other.items() for other in after[name]), name

    with Site(tmp_path / "postgres", students=1, DATABASE_URL=postgres["DATABASE_URL"]) as site:
        assert "Risk “∑” 🎓" in site.signed_in(STUDENT).get(site.url).text
        assert site.api(STUDENT, "/submissions/1")["parts"]["slope"]["verdict"] == "incorrect"
        assert requests.get(f"{site.url}/lti/jwks").json()["keys"][-1]["kid"] == after["lti_signingkey"][-1]["kid"]
        assert site.questions(site.students[0], site.publish(["best-slope"]))  # so the sequences have moved on


def copy_under_load(site, target, file):
    """Each submission in the copy has its verdict or its job, as it had at every moment."""
    with Crowd(site) as crowd:
        before = set(crowd.acknowledged)
        succeed(site.environment, "backup", file)
    assert not crowd.refused
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    succeed(target, "restore", file)
    stored = {id for (id,) in sql(target, "SELECT id FROM grading_submission")}
    settled = "SELECT submission_id FROM grading_verdict UNION ALL SELECT submission_id FROM grading_gradingjob"
    assert sorted(id for (id,) in sql(target, settled)) == sorted(stored)
    assert before <= stored


def test_a_backup_of_postgresql_under_load_is_one_moment(postgres, sqlite, tmp_path):
    with Site(tmp_path / "postgres", DATABASE_URL=postgres["DATABASE_URL"]) as site:
        file = WITH_IMAGE.format(base64.b64encode(image_file().read()).decode(), 4, "red.jpg")
        headers = {"Authorization": f"Bearer {site.instructor['token']}"}
        requests.post(f"{site.url}/api/v1/courses/{site.course}/text", files={"file": file}, headers=headers)
        ((name,),) = site.sql("SELECT name FROM authoring_image")
        image = requests.get(f"{site.url}/api/v1/images/{name}", headers=headers).content
        copy_under_load(site, sqlite, tmp_path / "backup")
    assert sql(sqlite, "SELECT name, content FROM authoring_image") == [(name, image)]


def test_a_backup_under_load_keeps_sessions_links_tokens_and_passwords(embedded, sqlite, tmp_path):
    student = embedded.students[0]
    browser = embedded.signed_in(student)
    link = succeed(embedded.environment | {"LOSSQUIZ_URL": embedded.url}, "reset-link", student["username"]).strip()
    copy_under_load(embedded, sqlite, tmp_path / "backup")
    with Site(tmp_path / "sqlite", students=0) as restored:
        assert browser.get(restored.url, allow_redirects=False).status_code == 200
        assert "Your username is" in requests.get(link.replace(embedded.url, restored.url)).text
        assert restored.api(student, f"/courses/{embedded.course}/problem-sets")["count"]
        assert restored.signed_in(student)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_restore_is_all_or_nothing_and_migrates_an_older_backup(database, request, tmp_path):
    environment, cut, older = request.getfixturevalue(database), tmp_path / "cut", tmp_path / "older"
    if database == "sqlite":  # an empty site, as the other is
        shutil.copytree(migrated_sqlite().name, environment["LOSSQUIZ_DATA"])
    key = sql(environment, "SELECT secret_key FROM server_installation")
    cut.write_bytes(FIXTURES[-1].read_bytes()[:-4])
    assert "cut short" in refusal(environment, "restore", cut)
    assert sql(environment, "SELECT secret_key FROM server_installation") == key
    assert sql(environment, "SELECT * FROM accounts_user") == []

    # From before one of django-axes' migrations, and unpacked on the way.
    header, *lines = lines_of(FIXTURES[-1])
    header["migrations"] = [each for each in header["migrations"] if each[0] != "axes" or each[1] < "0010"]
    header["secret_key"], table = "from the environment", "axes_accessattemptexpiration"
    start = next(index for index, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == table)
    older.write_text("".join(f"{json.dumps(line)}\r\n" for line in [header, *lines[:start], *lines[start + 3 :]]))
    succeed(environment, "restore", older)
    assert sql(environment, f"SELECT * FROM {table}") == []
    assert sql(environment, "SELECT secret_key FROM server_installation") == [("from the environment",)]
    assert "holds data" in refusal(environment, "restore", older)


def test_a_backup_of_nothing_or_over_another_file_is_refused(sqlite, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    assert "no installation" in refusal(sqlite, "backup", tmp_path / "new")
    assert "left alone" in refusal(sqlite, "backup", notes)
    assert (notes.read_text(), sorted(path.name for path in tmp_path.iterdir())) == ("mine", ["notes", "sqlite"])


def read_whole(content):
    _, tables = archive.read(io.BufferedReader(io.BytesIO(content)))
    return sum(len(list(table.rows)) for table in tables)


def test_no_damaged_or_foreign_file_reads_as_a_backup():
    whole = FIXTURES[-1].read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    assert read_whole(whole) == sum(line.startswith(b"[") for line in lines)
    flipped = whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:]
    cuts = [whole[:end] for end in range(1, len(whole), len(whole) // 20)]
    for content in *cuts, flipped, whole + whole, b"".join(lines[:-1]), b"".join(lines[:2] + lines[3:]):
        with pytest.raises(Refusal, match="damaged or cut short"):
            read_whole(content)
    for content in b"", b"SQLite format 3\0", gzip.compress(b"name,email\n"), b"[" * 100_000, b'{"format": 1}':
        with pytest.raises(Refusal, match="not a LossQuiz backup"):
            read_whole(content)
    with pytest.raises(Refusal, match="Upgrade"):
        read_whole(lines[0].replace(b'"version":1', b'"version":2'))
