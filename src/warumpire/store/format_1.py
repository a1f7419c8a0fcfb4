"""Upgrades from format 1, which left out defaults and stock values. `format_1.json` has them."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from warumpire.store.formats import Document


@cache
def _as_released() -> Any:
    return json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))


def _found_at(part: Any, path: list[str]) -> Iterator[Any]:
    """In a path, `*` is each member of a list or an object."""
    if part is not None and not path:
        yield part
    elif part is not None:
        members = part.values() if isinstance(part, dict) else part
        for inner in members if path[0] == "*" else [part[path[0]]]:
            yield from _found_at(inner, path[1:])


def _with_defaults(document: Document, sort: str) -> Document:
    for path, defaults in _as_released()["defaults"].get(sort, {}).items():
        for record in _found_at(document, path.split(".") if path else []):
            for name, default in defaults.items():  # in one order, so that an export stays small
                record[name] = record.pop(name) if name in record else deepcopy(default)
    return document


def _own(values: Document, game: str) -> Document:
    return {key: v for key, v in values.items() if key.split(".")[0] in {"name", game, "pioneers"}}


def _spelt_out(changes: Document, game: str) -> Document:
    """A row's other names were given as additions, and a new row's blank cells not at all."""
    stock, whole = _as_released()["rules"], _own(changes, game)
    for key, value in _own(changes, game).items():
        row, _, column = key.rpartition(".")
        if column == "also":
            whole[key] = [*stock.get(key, ()), *value]
        if column == "name" and row and key not in stock:
            blanks = _as_released()["columns"][row.rpartition(".")[0]]
            whole = {f"{row}.{name}": blank for name, blank in blanks.items()} | whole
    return whole


def _rules(changes: Document, game: str) -> Document:
    return {"name": ""} | _own(_as_released()["rules"], game) | _spelt_out(changes, game)


def game(document: Document) -> Document:
    """A finished game is given its last step, with the result that its log tells."""
    setup, books, steps = (_with_defaults(document, "game")[k] for k in ("setup", "books", "steps"))
    deeds, id = 0, setup["game"]
    for step in steps:
        state = _with_defaults(json.loads(step["snapshot"]), id)
        state |= {"supplements": {}, "secrets": {}, "house": _spelt_out(state["house"], id)}
        state |= {"tracker": False, "tracked": False, "solo": None, "fallen": []}
        state["by_post"] = False
        step["snapshot"] = json.dumps(state)
        _put_edits_first(step)
        _number_offerings(step)
    for record in (*(r for step in steps for r in step["records"]), *books["waiting_edits"]):
        deeds += record["kind"] not in {"dice", "reveal", "method", "measured"}
        record["serial"] = deeds
    steps[-1]["spare_dice"] = books.pop("spare_dice")
    logged = [e["event"] for e in document["log"] if e["step"] is not None and not e["struck"]]
    headings = [event["text"] for event in logged if event["kind"] == "heading"]
    books |= {"deeds": deeds, "status": headings[-1] if headings else "Before the game"}
    if logged and (result := _result(logged[-1], state["names"])):
        last = {"number": len(steps), "snapshot": json.dumps(state | {"result": result})}
        steps.append(last)
    backdrop = re.search(r"(?m)^backdrop = .(\w+)", state["scenario"])
    setup |= {"version": 1, "backdrop": backdrop[1] if backdrop else ""}
    setup.setdefault("battle", "")
    rules, switch = _rules({}, id), f"{id}.use-"
    setup["supplements"] = [key.removeprefix(switch) for key in rules if key.startswith(switch)]
    return document | {"rules": rules}


def _result(last: Document, names: dict[str, str]) -> Document | None:
    winner = last["side"] or None
    verdict = f"Victory to {names[winner]}. " if winner else "A draw. "
    is_verdict = last["kind"] == "result" and last["text"].startswith(verdict)
    return {"winner": winner, "why": last["text"].removeprefix(verdict)} if is_verdict else None


def _put_edits_first(step: Document) -> None:
    """What an edit had settled used to follow it at once, and a stop had a reveal of its own."""
    records = step["records"]
    for index, record in enumerate(records):
        if (record["kind"], record["key"]) == ("edit", "stop"):
            del records[index + 1 : index + 2]
    records.sort(key=lambda record: record["kind"] != "edit")


def _number_offerings(step: Document) -> None:
    """A card's claim used to go by the words for its roll."""
    for each in (*step["records"], *step["windows"]):
        name, _, count = each["key"].partition("#")
        if name == "offering":
            id = f"offering:{step['number']}:{count}"
            each |= (
                {"value": id} if "kind" in each else {"claims": [each["claims"][0] | {"id": id}]}
            )


def invitation(document: Document) -> Document:
    rules = _rules(document.pop("house"), document["game"])
    skills = {"pioneers": document.pop("pioneers")}
    return _with_defaults(document, "invitation") | {"rules": rules, "skills": skills}


def campaign(document: Document) -> Document:
    """Only the battles were kept as figures. Whatever else changed a unit is put in between."""
    _with_defaults(document, "campaign")
    units, battles, ledger = document.pop("units"), document.pop("battles"), []
    gained = {
        unit["id"]: unit["figures"] - unit["full"] + sum(b["losses"][unit["id"]] for b in battles)
        for unit in units
    }
    for battle in battles:
        ledger.append(battle | {"kind": "battle", "fought": True})
        for id, lost in battle["losses"].items():
            if (made_good := min(gained[id], lost)) > 0:
                ledger.append({"kind": "correction", "unit": id, "by": made_good})
                gained[id] -= made_good
    ledger += [{"kind": "correction", "unit": id, "by": by} for id, by in gained.items() if by]
    for unit in units:
        unit["skills"] = {"pioneers": level} if (level := unit.pop("pioneer")) else {}
    force = {
        "name": document["name"],
        "file": document.pop("force"),
        "raised": [unit | {"figures": unit["full"]} for unit in units],
        "ledger": ledger,
        "lacks_posts": True,
    }
    terms = {"dead_up_to": 6, "wounded_up_to": 6, "replacements": 999, "most_steps": 0}
    log, rules = document.pop("ledger"), _rules(document.pop("house"), document["game"])
    return document | {"rules": rules, "terms": terms, "forces": [force], "log": log}
