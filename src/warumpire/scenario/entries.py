"""Adding, copying and deleting a draft's entries, with all that names them kept in step."""

from collections.abc import Iterator, Sequence

from warumpire.board.shapes import Point
from warumpire.errors import UmpireError
from warumpire.forces import numbered
from warumpire.messages import Words, _, _n, _p, stock_text
from warumpire.scenario import shaping
from warumpire.scenario.drafts import (
    AREA,
    CHARACTER,
    OBJECTIVE,
    PIECE,
    SIDE,
    TOKEN,
    Entry,
    Pick,
    ScenarioDraft,
)
from warumpire.scenario.faults import fault_at
from warumpire.scenario.objectives import (
    CARRY,
    ESCAPE,
    GENERAL,
    HOLD,
    INTERACT,
    KILL,
    LONGEST_TEXT,
    SEARCH,
    aimed_at,
)
from warumpire.scenario.pieces import SORTS, keys_of

COPY_OFFSET = 4
_USUAL_NAMES = {
    AREA: stock_text("Area"),
    TOKEN: stock_text("Token"),
    CHARACTER: stock_text("Character"),
}


def add_piece(draft: ScenarioDraft, kind: str, shape: str, points: Sequence[Point]) -> Pick:
    return draft.append(PIECE, {"kind": kind} | shaping.drawn(draft, kind, shape, points))


def add_area(draft: ScenarioDraft, shape: str, points: Sequence[Point]) -> Pick:
    return draft.append(AREA, _named(draft, AREA) | shaping.drawn(draft, "", shape, points))


def add_token(draft: ScenarioDraft, at: Point) -> Pick:
    return draft.append(TOKEN, _named(draft, TOKEN) | {"at": shaping.snapped(draft, at)})


def add_character(draft: ScenarioDraft, unit: Entry) -> Pick:
    side = draft.entries[SIDE][0]["id"]
    return draft.append(CHARACTER, _named(draft, CHARACTER) | {"side": side} | unit)


def add_objective(draft: ScenarioDraft) -> Pick:
    """It is the simplest that the map allows."""
    entry: Entry = {"kind": KILL, "targets": (GENERAL,)}
    if areas := draft.entries[AREA]:
        entry = {"kind": HOLD, "area": areas[-1]["id"]}
    return draft.append(OBJECTIVE, entry | {"text": wording(draft, entry)})


def wording(draft: ScenarioDraft, objective: Entry) -> str:
    """A file has it in English, whoever wrote it, and it is known again when that is read."""
    return str(draft.usual_text(objective))[:LONGEST_TEXT].strip()


def _named(draft: ScenarioDraft, sort: str) -> Entry:
    name = numbered(_USUAL_NAMES[sort], len(draft.entries[sort]) + 1)
    return {"id": draft.fresh_id(sort), "name": name}


def copy(draft: ScenarioDraft, pick: Pick) -> Pick:
    _not_a_side(pick)
    entry = {key: value for key, value in draft[pick].items() if key != "id"}
    entry |= {} if pick.sort in {PIECE, OBJECTIVE} else {"id": draft.fresh_id(pick.sort)}
    if draft.outline_of(pick):
        x, y = shaping.middle_of(entry)
        inwards = [1 if n < most - 15 else -1 for n, most in zip((x, y), draft.table, strict=True)]
        shaping.move(draft, entry, (COPY_OFFSET * inwards[0], COPY_OFFSET * inwards[1]))
    return draft.append(pick.sort, entry)


def delete(draft: ScenarioDraft, pick: Pick) -> None:
    """It is refused if an objective needs it, as the mission would then be won another way."""
    _not_a_side(pick)
    if pick.sort in {PIECE, AREA, TOKEN, CHARACTER}:
        id = draft.id_of(pick)
        if needing := _objectives_naming(draft, id):
            raise UmpireError(
                _n(
                    "{name} cannot be deleted, as it is needed for {objectives}. "
                    "Change or delete that objective first.",
                    "{name} cannot be deleted, as it is needed for {objectives}. "
                    "Change or delete those objectives first.",
                    len(needing),
                    name=draft.name_of(pick),
                    objectives=[_p("quoted", "“{text}”", text=draft.name_of(o)) for o in needing],
                )
            )
        _rename(draft.entries[SIDE], "zones", id, "")
    del draft.entries[pick.sort][pick.number - 1]


def _objectives_naming(draft: ScenarioDraft, id: str) -> list[Pick]:
    return [
        pick
        for pick in draft.picks(OBJECTIVE)
        if id in (draft[pick].get("area"), *draft[pick].get("targets", ()))
    ]


def on_the_wrong_side(draft: ScenarioDraft) -> Iterator[Words]:
    """Faults of objectives that have a side kill its own character, or look after the enemy's."""
    for character in draft.picks(CHARACTER):
        for pick in _objectives_naming(draft, draft.id_of(character)):
            kind, side = draft[pick]["kind"], draft[pick].get("side")
            is_own = side == draft[character]["side"]
            if side and is_own == (kind == KILL):
                text = (
                    _("{name} is on the side that is to kill it.")
                    if is_own
                    else _("{name} is on the enemy's side.")
                )
                yield fault_at(str(pick), text.given(name=draft.name_of(character)))


def _not_a_side(pick: Pick) -> None:
    if pick.sort == SIDE:
        raise UmpireError(_("A scenario has two sides, no more and no fewer."))


def restack(draft: ScenarioDraft, pick: Pick, on_top: bool) -> Pick:
    """Flat pieces are drawn in the file's order."""
    entries = draft.entries[pick.sort]
    place = len(entries) - 1 if on_top else 0
    entries.insert(place, entries.pop(pick.number - 1))
    return Pick(pick.sort, place + 1)


def pin_targets(draft: ScenarioDraft) -> None:
    """A piece with no id goes by its place in the file, which would change under an objective."""
    targets = {id for each in draft.entries[OBJECTIVE] for id in each.get("targets", ())}
    for pick in draft.picks(PIECE):
        if "id" not in draft[pick] and (was := draft.id_of(pick)) in targets:
            draft[pick]["id"] = draft.fresh_id(draft[pick]["kind"])
            _rename(draft.entries[OBJECTIVE], "targets", was, draft[pick]["id"])


def _rename(entries: list[Entry], key: str, was: str, now: str) -> None:
    for entry in entries:
        if ids := tuple(filter(None, (now if id == was else id for id in entry.get(key, ())))):
            entry[key] = ids
        else:
            entry.pop(key, None)


def kinds_like(entry: Entry) -> list[str]:
    """Those that a piece could become and keep its shape."""
    is_line = shaping.shapes_for(entry["kind"]) == (shaping.LINE,)
    return [kind for kind in SORTS if (shaping.shapes_for(kind) == (shaping.LINE,)) == is_line]


def change_kind(draft: ScenarioDraft, pick: Pick, kind: str) -> None:
    """It loses whatever the new kind cannot have."""
    entry = draft[pick]
    if pick.sort == PIECE:
        entry |= dict(filter(None, [shaping.box_of(entry)]))
        lost = {"height", *keys_of(entry["kind"])} - (set(keys_of(kind)) - {"height"})
    else:
        lost = set(objective_keys(entry["kind"])) - set(objective_keys(kind))
        fitting = {id for id, _ in targets_for(draft, kind)}
        entry["targets"] = tuple(id for id in entry.get("targets", ()) if id in fitting)
        lost |= set() if entry["targets"] else {"targets"}
    for key in lost:
        entry.pop(key, None)
    entry["kind"] = kind


def objective_keys(kind: str) -> list[str]:
    return [
        *["targets", "count"] * (kind != HOLD),
        *["area"] * (kind in {CARRY, HOLD, ESCAPE}),
        *["verb"] * (kind == INTERACT),
        *["caches"] * (kind == SEARCH),
        *["wounded"] * (kind == CARRY),
    ]


def targets_for(draft: ScenarioDraft, kind: str) -> Iterator[tuple[str, Pick | None]]:
    """The id of each that an objective of this kind could have. The general has no entry."""
    for sort in aimed_at(kind):
        if sort == CHARACTER:
            yield GENERAL, None
        picks = (pick for pick in draft.picks(sort) if not draft[pick].get("civilians"))
        yield from ((draft.id_of(pick), pick) for pick in picks)
