"""What an installation may find around it: a pooler, a Redis with a certificate, and the ways of macOS."""

import shutil
import subprocess
import sys

import pytest
import trustme

from tests.support.crowd import Crowd
from tests.support.servers import (
    PgBouncer,
    Postgres,
    Redis,
    Server,
    Site,
    clean_environment,
    find_pgbouncer,
    find_postgres,
    run,
)

SPAWNING = "import billiard; billiard.set_start_method('spawn'); from lossquiz.ops.cli import app; app()"


def test_a_site_runs_behind_pgbouncer_with_a_worker_where_processes_are_spawned(need, tmp_path):
    need(find_postgres() and find_pgbouncer() and shutil.which("redis-server"), "PostgreSQL, PgBouncer or Redis")
    with (
        Postgres() as postgres,
        PgBouncer(postgres) as pooler,
        Redis() as redis,
        Site(tmp_path / "data", DATABASE_URL=pooler.url, REDIS_URL=redis.url) as site,
        Server([sys.executable, "-c", SPAWNING, "worker"], env=site.environment, stdout=subprocess.DEVNULL),
    ):
        with Crowd(site) as crowd:
            crowd.gets_through()
        assert not crowd.refused
        assert crowd.lost_nothing()
        assert site.api(site.instructor, f"/courses/{site.course}/insight")
        assert run(site.environment, "backup", tmp_path / "site.gz", timeout=60).returncode == 0
        left_in_sessions = ["pg_locks WHERE locktype = 'advisory'", "pg_prepared_statements", "pg_cursors"]
        assert not [row for each in left_in_sessions for _ in "12" for row in site.sql(f"SELECT * FROM {each}")]


def outcome(script, tmp_path, **settings):
    environment = clean_environment(LOSSQUIZ_DATA=str(tmp_path), **settings)
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    return done.stdout.strip() or done.stderr


@pytest.mark.parametrize(
    ("name", "is_trusted", "expected"),
    [("127.0.0.1", True, "True"), ("127.0.0.1", False, "verify failed"), ("other.test", True, "mismatch")],
)
def test_the_certificate_of_redis_is_verified(need, tmp_path, name, is_trusted, expected):
    need(shutil.which("redis-server"), "Redis")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / "redis.pem")
    ping = "from lossquiz.core.celery import app; print(app.connection_for_write().channel().client.ping())"
    with Redis(certificate=tmp_path / "redis.pem") as redis:
        url = redis.url + (f"?ssl_ca_certs={tmp_path / 'ca.pem'}" if is_trusted else "")
        assert expected in outcome(ping, tmp_path, REDIS_URL=url, DJANGO_SETTINGS_MODULE="lossquiz.settings")


ON_MACOS = """
import importlib, os, sys, types, urllib.request
from unittest.mock import patch

sys.modules["_scproxy"] = types.SimpleNamespace(_get_proxy_settings=sys.exit, _get_proxies=sys.exit)
with patch("sys.platform", "darwin"):
    importlib.reload(urllib.request)
for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
    del os.environ[name]

import requests
from lossquiz.ops.server.startup import set_up

for given in {"HTTPS_PROXY": "http://proxy.test"}, {}:
    with patch.dict(os.environ, given):
        set_up()
        print(requests.utils.get_environ_proxies("https://lms.test").get("https"))
"""


def test_macos_is_never_asked_for_its_proxies(tmp_path):
    assert outcome(ON_MACOS, tmp_path).split() == ["http://proxy.test", "None"]
