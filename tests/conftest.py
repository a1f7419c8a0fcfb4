from contextlib import closing

import pytest
from hypothesis import settings

import warumpire
from warumpire.app.club import Club
from warumpire.dice import random_faces
from warumpire.store.database import Database

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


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
        yield Club(database, random_faces(1))
