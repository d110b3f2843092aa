import pytest

from tests.teaching.course import small_kit


@pytest.fixture
def kit(tmp_path, monkeypatch):
    return small_kit.install(tmp_path / "kit", monkeypatch)


@pytest.fixture
def student(kit, tmp_path, monkeypatch):
    folder = small_kit.start(tmp_path / "Ελένη")
    monkeypatch.chdir(folder / "exercises")
    return folder
