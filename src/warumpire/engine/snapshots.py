"""Records as JSON and back. Unknown fields are refused, and so is a value of the wrong type."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def frozen(record: object) -> str:
    adapter = _adapter(type(record))  # type: ignore[arg-type]
    return adapter.dump_json(record, exclude_defaults=True, warnings="error").decode()


def thawed(kind: type[T], text: str | bytes) -> T:
    record: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    return record
