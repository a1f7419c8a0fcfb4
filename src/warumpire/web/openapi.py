"""The OpenAPI file, in which each ruling has its own routes and its own typed situation."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from importlib.metadata import version
from typing import Any

from fastapi.openapi.utils import get_openapi
from starlette.routing import BaseRoute

from warumpire.app.play.new_game import skill_ids
from warumpire.app.rules.catalogue import RULINGS, rule_by_id
from warumpire.app.rules.lookup import Lookup, look_up
from warumpire.engine.bots.players import BOTS
from warumpire.engine.match.actions import ACTIONS
from warumpire.engine.solo.tempers import SOLO_STYLES
from warumpire.languages import ENGLISH
from warumpire.rulings.facts import Fact, names_of
from warumpire.rulings.house import House
from warumpire.web.uploads import HEADING

Json = dict[str, Any]


def _listed(ids: Iterable[str], style: str = "") -> str:
    return ENGLISH.format_field(list(ids), style)


def _check_form(force: Json, house: Json) -> Json:
    heading = {name: {"type": ["string", "number"]} for name in HEADING}
    fields = {"force": force, "house": house, **heading}
    return {"schema": {"type": "object", "required": ["force"], "properties": fields}}


_FILE = {"type": "string", "format": "binary"}
CHECK_BODY = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": _check_form(
                {"type": "string", "description": "TOML, CSV, or a list as it is posted."},
                {"type": ["object", "string"]},
            ),
            "multipart/form-data": _check_form(_FILE, _FILE),
        },
    }
}


def _json_body(required: str, **properties: Json) -> Json:
    schema = {"type": "object", "required": [required], "properties": properties}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


GAME_BODY = _json_body(
    "scenario",
    scenario={"type": "string", "examples": ["dmz/patrol"]},
    mode={"enum": ["table", "screen"]},
    forces={"type": "object", "description": "By side: a sample's name, or a file's text."},
    **{
        id: {"type": "object", "description": "By side: a level, by agreement."}
        for id in skill_ids()
    },
    bots={
        "type": "object",
        "description": f"By side. On screen: {_listed(BOTS, 'or')}. "
        f"At a real table: {_listed(SOLO_STYLES, 'or')}.",
    },
    house={"type": ["object", "string"]},
    tracker={"type": "boolean", "description": "At a table, it follows `light` unless given."},
    light={"type": "boolean", "default": True},
    anyway={"type": "boolean", "default": False, "description": "Allow an illegal force."},
)
ACTION_BODY = _json_body(
    "action",
    action={"enum": list(ACTIONS)},
    once={"type": "string", "description": "With this, sending it again changes nothing."},
    **{
        name: {
            "description": f"For {_listed(a for a in ACTIONS if name in names_of(ACTIONS[a][0]))}."
        }
        for facts, _ in ACTIONS.values()
        for name in names_of(facts)
    },
)


def describe(routes: Sequence[BaseRoute], house: House) -> Json:
    document = get_openapi(
        title="Warumpire",
        version=version("warumpire"),
        description="An unofficial umpire for Pioneers, Chain of Command DMZ and Kensei: Raid.",
        routes=routes,
    )
    for rule_id in RULINGS:
        lookup = look_up(rule_by_id(rule_id), house)
        document["components"]["schemas"][rule_id] = _situation(lookup)
        for verb in ("odds", "resolve"):
            general = document["paths"][f"/api/rules/{{rule}}/{verb}"]["post"]
            document["paths"][f"/api/rules/{rule_id}/{verb}"] = {"post": _own(general, lookup)}
    return document


def _situation(lookup: Lookup) -> Json:
    return {
        "type": "object",
        "title": lookup.rule.title,
        "properties": {fact.name: _property(fact) for fact in lookup.facts},
        "required": [fact.name for fact in lookup.facts if fact.required],
        "additionalProperties": False,
    }


def _property(fact: Fact) -> Json:
    described = fact.kind.schema() | {"description": f"{fact.label}: {fact.kind.describe()}."}
    if fact.required or fact.default is None:
        return described
    return described | {"default": fact.kind.write(fact.default)}


def _own(general: Json, lookup: Lookup) -> Json:
    rule, operation = lookup.rule, deepcopy(general)
    del operation["parameters"]
    operation["operationId"] += "_" + rule.id.replace(".", "_").replace("-", "_")
    operation |= {"summary": rule.title, "description": rule.summary, "tags": [rule.game]}
    body = operation["requestBody"]["content"]["application/json"]
    situation = {"properties": {"situation": {"$ref": f"#/components/schemas/{rule.id}"}}}
    body["schema"] = {"allOf": [body["schema"], situation]}
    example = {
        fact.name: fact.kind.write(fact.kind.read(lookup.example[fact.name]))
        for fact in lookup.facts
        if fact.name in lookup.example
    }
    body["example"] = {"situation": example}
    return operation
