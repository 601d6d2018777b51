import fcntl

import pytest
from platformdirs import user_cache_path

from glowmaze.labs import watch_command
from glowmaze.labs.sandbox import Sandbox


@pytest.fixture(scope="session")
def sandbox():
    """The first worker builds it, if it is not in the cache, and the others wait."""
    with open(user_cache_path("glowmaze", ensure_exists=True) / "sandbox.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return Sandbox()


@pytest.fixture
def mark(cli, sandbox, tmp_path_factory, monkeypatch):
    """The command, with its failing cases kept out of the user's real cache."""
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(watch_command, "user_cache_path", lambda *_, **__: cache)
    return lambda *arguments: cli("mark", *arguments)
