"""Games and campaigns as files, which are gzipped JSON.

A step holds only how its state differs from the last one's, so a file grows with the answers.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any

from warumpire.engine.history.going_back import STEPS_IN_REACH
from warumpire.engine.history.snapshots import frozen
from warumpire.errors import UmpireError
from warumpire.files import MOST_GAME_BYTES
from warumpire.messages import _, joined
from warumpire.store.formats import DAMAGED, Document

MOST_STATE_BYTES = 4 * MOST_GAME_BYTES
"""Of all a game's snapshots, once they are made whole again."""
_GZIP = b"\x1f\x8b"
_COMPACT = (",", ":")
_CUT_SHORT = {
    "game": _("the game is cut short or damaged. Export it again."),
    "campaign": _("the campaign is cut short or damaged. Export it again."),
}
_NOT_ONE = {
    "game": _("this is not a game that Warumpire exported."),
    "campaign": _("this is not a campaign that Warumpire exported."),
}
_IS_ONE = {"game": _("It is a game."), "campaign": _("It is a campaign.")}


def packed(stored: object) -> bytes:
    """Of a record, or of its document if that could not be read into one."""
    document = dict(stored) if isinstance(stored, dict) else json.loads(frozen(stored))
    if "steps" in document and document["format"] > 1:
        document["steps"] = list(_as_changes(document["steps"]))
    text = json.dumps(document, separators=_COMPACT)
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def _as_changes(steps: list[Document]) -> Iterator[Document]:
    before = None
    for place, step in enumerate(steps, -len(steps)):
        step, state = dict(step), json.loads(step["snapshot"])
        del step["snapshot"]
        if place < -STEPS_IN_REACH:
            step["windows"] = []
        yield step | {"changes": list(_changes(before, state, []))}
        before = state


def _changes(before: Any, after: Any, path: list[str | int]) -> Iterator[tuple[Any, Any]]:
    """Each path and its new value. JSON Patch would lose the order of keys, which play follows."""
    if isinstance(before, dict) and isinstance(after, dict):
        if list(after)[: len(before)] != list(before):
            yield path, after
            return
        for key, value in after.items():
            yield from _changes(before.get(key, ...), value, [*path, key])
    elif _is_list_of_objects(before) and _is_list_of_objects(after) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from _changes(*pair, [*path, index])
    elif before != after:
        yield path, after


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _make_whole(steps: list[Document]) -> None:
    root: dict[Any, Any] = {}
    size = 0
    for step in steps:
        for path, value in step.pop("changes"):
            keys = ["state", *path]
            reduce(getitem, keys[:-1], root)[keys[-1]] = value
        step["snapshot"] = json.dumps(root["state"], separators=_COMPACT)
        if (size := size + len(step["snapshot"])) > MOST_STATE_BYTES:
            most = MOST_STATE_BYTES // 2**20
            raise UmpireError(_("too large. The limit is {n} MB of states.", n=most))


def unpacked(content: bytes, sort: str) -> Document:
    """`sort` is `game` or `campaign`. Some browsers unzip a download, so plain JSON is read too."""
    if not content.strip():
        raise UmpireError(_("the file is empty."))
    if content.startswith(_GZIP):
        content = _inflated(content)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        document = None
        if b'"warumpire"' in content[:100].replace(b"\0", b""):
            raise UmpireError(_CUT_SHORT[sort]) from None
    found = document.get("warumpire") if isinstance(document, dict) else None
    if found != sort:
        raise UmpireError(joined([_NOT_ONE[sort], _IS_ONE.get(str(found), "")]))
    try:
        if sort == "game" and any("changes" in step for step in document["steps"][:1]):
            _make_whole(document["steps"])
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise UmpireError(DAMAGED) from None
    return dict(document)


def _inflated(content: bytes) -> bytes:
    inflater = zlib.decompressobj(wbits=31)
    try:
        whole = inflater.decompress(content, MOST_GAME_BYTES + 1)
    except zlib.error:
        raise UmpireError(_("the file is damaged. Export it again.")) from None
    if len(whole) > MOST_GAME_BYTES:
        most = MOST_GAME_BYTES // 2**20
        raise UmpireError(_("too large. The limit is {n} MB, unpacked.", n=most))
    if not inflater.eof:
        raise UmpireError(_("the file is cut short. Export it again."))
    return whole
