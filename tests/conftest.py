import pytest
from hypothesis import settings

import warumpire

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
