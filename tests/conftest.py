import gc
import os
import random
import secrets
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

import warumpire
from warumpire.app.play.games import Club
from warumpire.dice import random_faces
from warumpire.store.database import Database

# Tests start many processes, and each would spend a second compiling the same source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["LANGUAGE"] = "en"  # commands follow the locale
gc.set_threshold(50_000)  # a worker holds every test's objects, and games make many small ones
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    lines = Path(__file__).with_name("thorough.txt").read_text(encoding="utf-8").splitlines()
    listed = tuple(line for line in lines if line.startswith("test_"))
    for item in items:
        if item.name.startswith(listed):
            item.add_marker(pytest.mark.thorough)


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        _move_data_home(patch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def _seeded_bots(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)


@pytest.fixture
def users_folder(monkeypatch, tmp_path):
    """The data folder that commands find by themselves, for this test alone."""
    _move_data_home(monkeypatch, tmp_path)
    (tmp_path / "warumpire").mkdir()
    return tmp_path / "warumpire"


def _move_data_home(patch, folder):
    """platformdirs reads the first on Linux and macOS, and the second on Windows."""
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        patch.setenv(name, str(folder))


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes as a file, and give its path."""

    def save(content, name="force.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def check(saved):
    """Check the force with this content."""
    return lambda content, name="force.toml", **given: warumpire.check(
        saved(content, name), **given
    )


@pytest.fixture
def club(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        database.rows("PRAGMA synchronous = OFF")  # no test cuts the power
        yield Club(database, random_faces(1))
