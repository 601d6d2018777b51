import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Keeps the files that a test saves out of the checkout."""
    monkeypatch.chdir(tmp_path)
