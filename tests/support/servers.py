"""Real servers on loopback, each in a folder that is thrown away."""

import csv
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import requests

LOSSQUIZ = str(Path(sys.executable).with_name("lossquiz"))
SETTINGS = ("LOSSQUIZ_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(look, seconds=60):
    """The first true thing that `look` gives. It looks ever less often, as looking takes a core from the servers."""
    start = time.monotonic()
    while not (found := look()):
        waited = time.monotonic() - start
        assert waited < seconds, "Gave up waiting."
        time.sleep(min(0.05 + waited / 10, 0.5))
    return found


def find_postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def clean_environment(**settings):
    return {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)} | settings


def run(environment, *words, **options):
    return subprocess.run([LOSSQUIZ, *map(str, words)], env=environment, capture_output=True, text=True, **options)


def sql(environment, statement):
    """On the installation's database, and past the product."""
    if url := environment.get("DATABASE_URL"):
        database = psycopg.connect(url, autocommit=True)
    else:
        database = sqlite3.connect(f"{environment['LOSSQUIZ_DATA']}/lossquiz.sqlite3", timeout=20, isolation_level=None)
    with closing(database):
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Server:
    """A command in a process group of its own."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, **options):
        self.command, self.options = [str(word) for word in command], options
        self.start()

    def start(self):
        self.process = psutil.Popen(self.command, start_new_session=True, **self.options)

    def processes(self):
        with suppress(psutil.NoSuchProcess):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def cpu_seconds(self):
        total = 0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

    def send(self, signal):
        for process in self.processes():  # PostgreSQL's leave the group
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal)

    def limit_files(self, size):
        """At 0 every write to a file fails, as on a full disk, for these processes alone."""
        for process in self.processes():
            # As the server's own user, who needs no privilege for it.
            subprocess.run(["prlimit", f"--pid={process.pid}", f"--fsize={size}:"], user=self.options.get("user"))

    def kill(self):
        self.send(signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.process.stdout:
            self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            self.process.send_signal(self.stop_signal)
            self.process.wait(10)
        self.kill()


class Listener(Server):
    """It has started once its `port` is open."""

    def start(self):
        super().start()
        eventually(self._listens)

    def _listens(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0


class Redis(Listener):
    def __init__(self, certificate=None):
        self.port = free_port()
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{self.port}/0"
        tls = [
            0,
            "--tls-auth-clients",
            "no",
            "--tls-cert-file",
            certificate,
            "--tls-key-file",
            certificate,
            "--tls-port",
        ]
        command = ["redis-server", "--bind", "127.0.0.1", "--save", "", "--port", *(tls if certificate else [])]
        super().__init__([*command, self.port], stdout=subprocess.DEVNULL)


class PgBouncer(Listener):
    """In transaction mode, giving out its few sessions in turn."""

    def __init__(self, postgres):
        self.port, folder = free_port(), Path(postgres.folder)
        self.url = f"postgres://lossquiz@127.0.0.1:{self.port}/postgres"
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={urlsplit(postgres.url).port} user=lossquiz\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nmin_pool_size = 2\nserver_round_robin = 1\n"
        )
        (folder / "pgbouncer.ini").chmod(0o644)
        super().__init__([find_pgbouncer(), "pgbouncer.ini"], **postgres.options)


class Postgres(Server):
    stop_signal = signal.SIGINT

    def __init__(self, migrated=False):
        programs, port, self.folder = find_postgres(), free_port(), tempfile.mkdtemp()
        self.url = f"postgres://lossquiz@127.0.0.1:{port}/postgres"
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": self.folder}
        if migrated:
            shutil.copytree(migrated_postgres().name, self.folder, dirs_exist_ok=True)
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            options["user"] = "nobody"
            subprocess.run(["chown", "-R", "nobody", self.folder], check=True)
        initdb = [programs / "initdb", "-U", "lossquiz", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync", "."]
        if not migrated:
            subprocess.run(initdb, check=True, **options)
        self.is_ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
        super().__init__([programs / "postgres", "-D", ".", "-h", "127.0.0.1", "-p", port, "-k", ""], **options)

    def start(self):
        super().start()
        eventually(lambda: subprocess.run(self.is_ready).returncode == 0)

    def __exit__(self, *_):
        super().__exit__()
        shutil.rmtree(self.folder)


def migrate(**settings):
    """Makes an empty site's tables. Doing that once, and copying them, saves each test's site most of its start."""
    environment = clean_environment(**settings)
    assert "Nobody has" in run(environment, "reset-link", "nobody").stderr


@cache
def migrated_sqlite():
    folder = tempfile.TemporaryDirectory()
    migrate(LOSSQUIZ_DATA=folder.name)
    return folder


@cache
def migrated_postgres():
    folder = tempfile.TemporaryDirectory()
    with Postgres() as server, tempfile.TemporaryDirectory() as data:
        migrate(LOSSQUIZ_DATA=data, DATABASE_URL=server.url)
        Server.__exit__(server)
        shutil.copytree(server.folder, folder.name, dirs_exist_ok=True)
    return folder


class Site(Server):
    """`lossquiz demo`, with the sign-ins that it printed."""

    def __init__(self, folder, students=3, program=(LOSSQUIZ,), **settings):
        self.program, self.environment = program, clean_environment(LOSSQUIZ_DATA=str(folder), **settings)
        if "DATABASE_URL" not in settings and not Path(folder).exists():
            shutil.copytree(migrated_sqlite().name, folder)
        command = [*program, "demo", "--json", "--port", free_port(), "--students", students]
        super().__init__(command, env=self.environment, stdout=subprocess.PIPE, cwd=Path(folder).parent)

    def start(self):
        super().start()
        demo = json.loads(self.process.stdout.readline())
        self.url, self.course = demo["url"], demo["course"]
        self.instructor, self.students = demo["instructor"], demo["students"]
        requests.get(f"{self.url}/healthz", timeout=30).raise_for_status()

    def worker(self):
        return Server([*self.program, "worker"], env=self.environment, stdout=subprocess.DEVNULL)

    def sql(self, statement):
        return sql(self.environment, statement)

    def api(self, person, path, body=None, method=None, **headers):
        headers["Authorization"] = f"Bearer {person['token']}"
        method = method or ("GET" if body is None else "POST")
        reply = requests.request(method, f"{self.url}/api/v1{path}", json=body, headers=headers, timeout=60)
        assert reply.ok, reply.text
        return reply.json() if reply.content and "json" in reply.headers["Content-Type"] else reply.text

    def publish(self, families, title="Set", **fields):
        body = {"title": title, "items": [{"family": family, "points": 12} for family in families], **fields}
        id = self.api(self.instructor, f"/courses/{self.course}/problem-sets", body)["id"]
        self.api(self.instructor, f"/problem-sets/{id}/publish", {})
        return id

    def questions(self, student, problem_set):
        return self.api(student, f"/problem-sets/{problem_set}/questions?limit=1000")["items"]

    def points(self, student, title):
        """As the gradebook's file has them."""
        book = csv.DictReader(self.api(self.instructor, f"/courses/{self.course}/gradebook.csv").splitlines())
        return next(row[title] for row in book if row["username"] == student["username"])

    def signed_in(self, person):
        """A browser without JavaScript."""
        browser, page = requests.Session(), f"{self.url}/accounts/login/"
        browser.get(page)
        reply = browser.post(page, {**person, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert reply.url == f"{self.url}/"
        return browser
