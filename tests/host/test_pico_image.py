import hashlib

import pytest

from glowmaze.errors import GlowmazeError
from glowmaze.virtual import pico

IMAGE = b"UF2\n and the rest"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A file in place of micropython.org, and an empty cache."""
    monkeypatch.delenv(pico.IMAGE_VARIABLE, raising=False)
    monkeypatch.setattr(pico, "user_cache_path", lambda *names, **options: tmp_path)
    monkeypatch.setattr(pico, "_IMAGE_URL", (tmp_path / "source").as_uri())
    monkeypatch.setattr(pico, "_IMAGE_SHA256", hashlib.sha256(IMAGE).hexdigest())
    return tmp_path / "source"


def test_the_image_is_downloaded_once(source):
    source.write_bytes(IMAGE)
    path = pico.image()
    source.unlink()
    assert (pico.image(), path.read_bytes()) == (path, IMAGE)


def test_a_failed_or_wrong_download_is_not_kept(source):
    with pytest.raises(GlowmazeError, match="cannot download"):
        pico.image()
    source.write_bytes(IMAGE[:-1])
    with pytest.raises(GlowmazeError, match="not the expected file"):
        pico.image()
    assert pico.local_image() is None


def test_the_variable_comes_first(source, monkeypatch):
    monkeypatch.setenv(pico.IMAGE_VARIABLE, str(source))
    with pytest.raises(GlowmazeError, match=r"not a \.uf2"):
        pico.image()
    source.write_bytes(IMAGE)
    assert pico.image() == source
