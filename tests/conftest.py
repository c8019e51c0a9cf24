import gc
import os
import shutil
from contextlib import ExitStack

import pytest

from tests.support.servers import Postgres, Redis, Site, find_postgres

ORDER = ("tests/exercises/", "tests/model/", "tests/system/", "tests/lti/", "tests/cli/", "tests/browser/", "")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Starts the folders with long files first, so that short ones keep both processes busy to the end."""
    items.sort(key=lambda item: [*map(item.nodeid.startswith, ORDER)].index(True))


def pytest_collection_finish():
    """Spares the collector thousands of tests' objects, as the web server spares it its own."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _nobody_rests(monkeypatch):
    """In process, where ids are used again and a slow machine would make any work costly."""
    monkeypatch.setattr("lossquiz.core.work.ledger.PRESENCE", 0)


@pytest.fixture(autouse=True)
def _rules_are_read_each_time(monkeypatch):
    """Or the query that renews them would now and then fall among those that a test counts."""
    monkeypatch.setattr("lossquiz.accounts.rules.REMEMBERED_SECONDS", 1e-7)


@pytest.fixture(scope="session")
def need():
    """Skips a test whose real part is missing, except in CI."""

    def needed(found, name):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return found

    return needed


@pytest.fixture
def scaled(need, tmp_path):
    """A site on PostgreSQL and Redis, with no worker yet."""
    need(find_postgres(), "PostgreSQL")
    need(shutil.which("redis-server"), "Redis")
    with (
        Postgres(migrated=True) as postgres,
        Redis() as redis,
        Site(tmp_path / "data", DATABASE_URL=postgres.url, REDIS_URL=redis.url) as site,
    ):
        site.postgres, site.redis = postgres, redis
        yield site


@pytest.fixture
def embedded(tmp_path):
    with Site(tmp_path / "data") as site:
        yield site


@pytest.fixture(params=["embedded", "scaled"])
def site(request):
    """Each deployment in turn, complete."""
    site = request.getfixturevalue(request.param)
    with ExitStack() as stack:
        if request.param == "scaled":
            stack.enter_context(site.worker())
        yield site
