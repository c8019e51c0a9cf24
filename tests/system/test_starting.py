import os
import re
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import requests

from tests.support.servers import LOSSQUIZ, Server, Site, clean_environment, free_port, run

ROOT = Path(__file__).parents[2]


def serving(folder, port, **settings):
    environment = clean_environment(LOSSQUIZ_DATA=str(folder), **settings)
    return Server([LOSSQUIZ, "serve", "--port", port], env=environment, stdout=subprocess.PIPE, text=True)


def test_a_first_run_is_safe_and_prints_the_administrators_link(tmp_path):
    port, folder = free_port(), tmp_path / "new" / "data"
    with serving(folder, port) as server:
        link = re.search(r"http\S+/setup/\S+", server.process.stdout.readline() + server.process.stdout.readline())[0]
        page = requests.get(link)
        assert "Create the administrator" in page.text
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "DEBUG" not in requests.get(f"http://127.0.0.1:{port}/nothing").text
        assert requests.get(link, headers={"Host": "example.com"}).status_code == 400

        second = subprocess.run(server.command, env=server.options["env"], capture_output=True, text=True)
        assert second.returncode == 1
        assert "Choose another --port" in second.stderr
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (folder, folder / "lossquiz.sqlite3")} == {0}


def test_behind_https_cookies_are_secure_and_plain_http_is_redirected(tmp_path):
    port = free_port()
    with serving(tmp_path, port, LOSSQUIZ_URL="https://quiz.example.edu") as server:
        server.process.stdout.readline()
        page = f"http://127.0.0.1:{port}/accounts/login/"
        assert requests.get(page, allow_redirects=False).headers["Location"].startswith("https://quiz.example.edu/")
        proxied = requests.get(page, headers={"X-Forwarded-Proto": "https"}, allow_redirects=False)
        assert "Secure" in proxied.headers["Set-Cookie"]
        assert (
            requests.get(f"http://127.0.0.1:{port}/healthz", headers={"Host": "web"}, allow_redirects=False).status_code
            == 200
        )


def test_djangos_own_deployment_check_is_clean_behind_https(tmp_path):
    environment = clean_environment(LOSSQUIZ_DATA=str(tmp_path), LOSSQUIZ_URL="https://quiz.example.edu")
    check = [sys.executable, "manage.py", "check", "--deploy"]
    done = subprocess.run(check, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert "no issues (0 silenced)" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("words", "settings", "cause"),
    [
        (["worker"], {}, "REDIS_URL"),
        (["worker"], {"REDIS_URL": "junk"}, "redis://"),
        (["reset-link", "nobody"], {}, "Nobody has"),
        (["reset-link", "x"], {"LOSSQUIZ_URL": "quiz.example.edu"}, "LOSSQUIZ_URL"),
        (["reset-link", "x"], {"DATABASE_URL": "mysql://127.0.0.1/x"}, "DATABASE_URL"),
    ],
)
def test_a_bad_start_names_its_cause(tmp_path, words, settings, cause):
    environment = clean_environment(LOSSQUIZ_DATA=str(tmp_path), **settings)
    done = run(environment, *words)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_the_wheel_serves_pages_and_static_files_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    where = [sys.executable, "-c", "import lossquiz; print(lossquiz.__file__)"]
    found = subprocess.run(where, cwd=tmp_path, env={**os.environ, "PYTHONPATH": installed}, capture_output=True)
    assert found.stdout.decode().startswith(str(installed))

    with Site(tmp_path / "data", PYTHONPATH=str(installed)) as site:
        student = site.students[0]
        (question,) = site.questions(student, site.publish(["risk-parabola"]))
        page = site.signed_in(student).get(question["url"]).text
        assets = [*re.findall(r'"(/static/[^"]+)"', page), "/static/fonts/STIXTwoMath-Regular.ttf"]
        assert len(assets) > 4
        assert {requests.get(site.url + asset).status_code for asset in assets} == {200}


def test_capacity_is_measured_on_a_site_of_its_own(tmp_path):
    elsewhere = {"LOSSQUIZ_DATA": str(tmp_path), "DATABASE_URL": "postgres://nobody@127.0.0.1:1/none"}
    said = run(clean_environment(**elsewhere), "capacity", "--students", 2, "--processes", 1)
    rate, size = (int(each.replace(",", "")) for each in re.findall(r"(?:takes|about) ([\d,]+)", said.stdout))
    assert abs(size - 20 * rate) <= 15
    assert not list(tmp_path.iterdir())
