"""The Forces section: the host's kept forces, and a check of any file."""

from functools import lru_cache
from secrets import token_hex
from typing import Any

from fastapi import APIRouter, Request, Response

from warumpire.app.forces.army_lists import ArmyList
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.forces.form import sample_label
from warumpire.forces.settling import UnclearColumn
from warumpire.languages import say
from warumpire.messages import Words, _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House
from warumpire.store.user_files import KEPT, MOST_KEPT, Kept
from warumpire.web.access import HOST, TheClub
from warumpire.web.hosting import play_with, see
from warumpire.web.uploads import HEADING, Submitted, check_submitted
from warumpire.web.views import ServedHouse, Visit, Visiting
from warumpire.words import known_word

router = APIRouter(prefix="/forces")

SAMPLES = {name: path for game in GAMES.values() for name, path in game.sample_forces().items()}


def sample(name: object) -> Source:
    return Source.at(SAMPLES[known_word(name, SAMPLES, _("a sample force"))])


@router.get("")
def section(visit: Visiting) -> Response:
    if name := visit.request.query_params.get("sample"):
        return check(visit, {"force": sample(name).text()})
    return _page(visit, {})


@router.post("")
def check(visit: Visiting, fields: Submitted) -> Response:
    try:
        report = check_submitted(fields, visit.house)
    except UnclearColumn as question:
        return _page(visit, fields, question=question)
    except UmpireError as error:
        return _page(visit, fields, faults=say(error.words).splitlines())
    return _page(visit, fields, report=report)


def _page(visit: Visit, fields: dict[str, object], **answer: Any) -> Response:
    typed = {n: t if isinstance(t := fields.get(n), str) else "" for n in ("force", *HEADING)}
    shelf = visit.club.forces if visit.is_host else None
    kept = shelf and [(each, *_standing(each, visit.house)) for each in shelf.listed()]
    answer = {"report": None, "question": None, "sample_label": sample_label} | answer
    return visit.page("forces.html", typed=typed, kept=kept, once=token_hex(6), **answer)


@lru_cache(MOST_KEPT)
def _standing(kept: Kept, house: House) -> tuple[Words, bool]:
    """Its verdict under today's house rules, and whether that is legal."""
    try:
        army = ArmyList.read(kept.source, {}, house)
    except UmpireError as error:
        return error.words, False
    return army.summary, bool(army.report and army.report.legal)


@router.get("/{id}/play", dependencies=[HOST])
def play(request: Request, id: str, club: TheClub) -> Response:
    kept = club.forces.find(id)
    return play_with(
        request, club, kept.game, kept.name, KEPT + id, f"/forces/build?force={KEPT}{id}"
    )


@router.post("/{id}/copy", dependencies=[HOST])
def copy(id: str, club: TheClub, house: ServedHouse, once: str = "") -> Response:
    army = ArmyList.read(club.forces.find(id).source, {}, house)
    return see(f"/forces/build?force={KEPT}{club.forces.copy(army.work(), once)}")


@router.post("/{id}/delete", dependencies=[HOST])
def delete(id: str, club: TheClub) -> Response:
    club.forces.delete(id)
    return see(f"/forces?deleted={id}")
