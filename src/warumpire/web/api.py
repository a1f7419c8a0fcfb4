"""The rules desk as JSON."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from warumpire.app.house.template import starter
from warumpire.app.rules import desk, documents
from warumpire.app.rules.catalogue import all_rules, find_rule, find_ruling, house_from
from warumpire.app.rules.documents import OddsDocument, ReportDocument, RuleDocument, RulingDocument
from warumpire.app.rules.lookup import look_up
from warumpire.app.rules.search import search
from warumpire.errors import about
from warumpire.languages import ENGLISH, speaking, spoken
from warumpire.rulings.house import House
from warumpire.web.openapi import CHECK_BODY, describe
from warumpire.web.uploads import Submitted, check_submitted
from warumpire.web.views import ServedHouse, in_path


class Refusal(TypedDict):
    error: str


class Comparison(TypedDict):
    a: OddsDocument
    b: OddsDocument


class StrictBody(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Question(StrictBody):
    house: dict[str, Any] | str | None = Field(
        None, description="House rules, as an object or as TOML text, laid over the server's."
    )


class OddsQuestion(_Question):
    situation: dict[str, Any] = {}
    of: list[str] = Field([], max_length=20, description="Fields to give joint odds for.")


class RulingQuestion(_Question):
    situation: dict[str, Any] = {}
    dice: list[int] | str | None = Field(None, description="Faces, in the order rolled.")
    seed: int | None = None


class CompareQuestion(_Question):
    a: dict[str, Any]
    b: dict[str, Any]


def api_router(prefix: str, **more: Any) -> APIRouter:
    return APIRouter(
        prefix=prefix,
        responses={"4XX": {"model": Refusal, "description": "A refusal, which names its cause."}},
        generate_unique_id_function=lambda route: route.name,
        **more,
    )


router = api_router("/api")


def _ruling(rule: str, question: _Question, served: House) -> tuple[desk.AnyRuling, House]:
    """It may be one that the question's own house rules bring."""
    house = house_from(question.house, served)
    return in_path(find_ruling, rule, house), house


@router.get("/rules")
def list_rules(house: ServedHouse, q: str = "") -> list[RuleDocument]:
    """Every rule, or with `q` those that best fit a player's words."""
    rules = search(q, house) if q else all_rules(house)
    return [documents.rule_document(look_up(rule, house)) for rule in rules]


@router.get("/rules/{rule}")
def read_rule(rule: str, house: ServedHouse) -> RuleDocument:
    """One rule, with its origin, readings and values, and the facts that its ruling takes."""
    return documents.rule_document(look_up(in_path(find_rule, rule, house), house))


@router.post("/rules/{rule}/odds")
def odds(rule: str, question: OddsQuestion, house: ServedHouse) -> OddsDocument:
    """The chance of every outcome."""
    ruling, in_force = _ruling(rule, question, house)
    answer = desk.odds(ruling, question.situation, in_force)
    return documents.odds_document(answer, question.of)


@router.post("/rules/{rule}/resolve")
def resolve(rule: str, question: RulingQuestion, house: ServedHouse) -> RulingDocument:
    """A ruling with its reasons, from your dice, seeded dice or fresh ones."""
    ruling, in_force = _ruling(rule, question, house)
    answer = desk.resolve(ruling, question.situation, in_force, question.dice, question.seed)
    return documents.ruling_document(answer)


@router.post("/rules/{rule}/compare")
def compare(rule: str, question: CompareQuestion, house: ServedHouse) -> Comparison:
    """The odds of two situations."""
    ruling, in_force = _ruling(rule, question, house)

    def odds_of(name: str) -> OddsDocument:
        with about(name):
            return documents.odds_document(desk.odds(ruling, getattr(question, name), in_force))

    return {"a": odds_of("a"), "b": odds_of("b")}


@router.post("/check", openapi_extra=CHECK_BODY)
def check(fields: Submitted, house: ServedHouse) -> ReportDocument:
    """Every fault of a force. An illegal force is a 200, with `legal` false."""
    return documents.report_document(check_submitted(fields, house))


@router.get("/house-rules", response_class=PlainTextResponse)
def house_rules(house: ServedHouse) -> str:
    """A commented house-rules file that holds the server's changes, if it has any."""
    return starter(house, spoken())


@router.get("/openapi.json", include_in_schema=False)
def openapi(request: Request, house: ServedHouse) -> dict[str, Any]:
    with speaking(ENGLISH):
        return describe(request.app.routes, house)
