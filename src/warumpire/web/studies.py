"""The host's pages for testing a scenario."""

from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from warumpire.app.play import autoplay
from warumpire.app.play.new_game import army_from
from warumpire.app.play.starting import GamePlan, IllegalForce
from warumpire.app.rules.catalogue import house_from
from warumpire.app.scenarios.catalogue import (
    all_scenarios,
    find_scenario,
    is_playable_on_screen,
    on_offer,
)
from warumpire.app.studies import records
from warumpire.app.studies.runner import StudyRunner
from warumpire.app.studies.study import MOST_GAMES, Study
from warumpire.engine.bots.players import BOTS, GREEDY, RANDOM
from warumpire.errors import NotFound, UmpireError, about
from warumpire.lab.findings import FORMATS
from warumpire.languages import ENGLISH, spoken
from warumpire.messages import (
    Words,
    _,
)
from warumpire.store.studies import MOST_STUDIES, ListedStudy
from warumpire.web.access import HOST, TheClub
from warumpire.web.hosting import force_choices, force_in, see
from warumpire.web.report_files import written
from warumpire.web.uploads import Submitted, download, file_in
from warumpire.web.views import Visit, Visiting
from warumpire.words import known_word

router = APIRouter(prefix="/studies", include_in_schema=False, dependencies=[HOST])

OTHER_HOUSE, OTHER_SET = "house:", "rules:"
"""Neither can begin a side's id."""


async def _runner(request: Request) -> StudyRunner:
    runner: StudyRunner = request.app.state.studies
    return runner


TheRunner = Annotated[StudyRunner, Depends(_runner)]


@router.get("")
def form(visit: Visiting, runner: TheRunner, scenario: str = "") -> Response:
    first = next(each for each in all_scenarios().values() if each.battle)
    return _form(visit, runner, visit.club.scenarios.opened(scenario) or first.id)


@router.post("/own")
def own_file(visit: Visiting, fields: Submitted, runner: TheRunner) -> Response:
    return _form(visit, runner, fields.get("scenario"))


def _form(
    visit: Visit, runner: StudyRunner, typed: object, illegal: IllegalForce | None = None
) -> Response:
    scenario, picked = find_scenario(typed), visit.request.query_params
    bots = BOTS if is_playable_on_screen(scenario) else (RANDOM,)
    return visit.page(
        "studies/new.html",
        illegal,
        rule_sets=visit.rule_sets.names(),
        picked=picked,
        scenario=scenario,
        scenarios=on_offer(visit.club.scenarios),
        own_file=scenario not in all_scenarios().values(),
        choices=force_choices(scenario.game, visit.picked_rules(picked), visit.club.forces),
        bots=bots,
        usual_bot=GREEDY if GREEDY in bots else RANDOM,
        most_games=MOST_GAMES,
        other_house=OTHER_HOUSE,
        other_set=OTHER_SET,
        studies=[(each, _summary(runner, each)) for each in runner.listed()],
        most_studies=MOST_STUDIES,
    )


def _summary(runner: StudyRunner, listed: ListedStudy) -> Words:
    """The English is stored with it, and saves opening each study."""
    if spoken() is not ENGLISH:
        with suppress(UmpireError):
            return records.summary(runner.find(listed.id).findings, listed.running)
    return listed.summary


@router.post("")
def start(visit: Visiting, fields: Submitted, runner: TheRunner, club: TheClub) -> Response:
    named, house = club.scenarios.opened(fields.get("scenario")), visit.picked_rules(fields)
    scenario, armies = find_scenario(named), {}
    for id, side in scenario.sides.items():
        if fields.get(f"{id}.force"):
            with about(side.name):
                armies[id] = army_from(
                    force_in(fields, id, club.forces), scenario.game, house, club.rosters
                )
    bots = [str(fields.get(name, "")) for name in ("first", "second")]
    plan = autoplay.between(scenario, house, bots, armies, "anyway" in fields)
    with about(_("Compare with")):
        against = _against(plan, fields, visit)
    try:
        study = Study(plan, against, fields.get("games", ""), fields.get("seed"), "swap" in fields)
    except IllegalForce as error:
        return _form(visit, runner, named, error)
    return see(f"/studies/{runner.start(study)}")


def _against(plan: GamePlan, fields: dict[str, object], visit: Visit) -> GamePlan | None:
    if not (what := fields.get("against")):
        return None
    if what == OTHER_HOUSE:
        file = file_in(fields, "against:.file", _("pick a house-rules file."))
        return replace(plan, house=house_from(file, plan.house))
    if (id := str(what).removeprefix(OTHER_SET)) != what:
        return replace(plan, house=visit.rule_sets.find(id))
    club, side = visit.club, known_word(what, plan.scenario.sides, _("a side"))
    army = army_from(
        force_in(fields, "against:", club.forces), plan.scenario.game, plan.house, club.rosters
    )
    return replace(plan, armies={**plan.armies, side: army})


@router.get("/{id}")
def watch(visit: Visiting, id: str, runner: TheRunner) -> Response:
    study = runner.find(id)
    return visit.page(
        "studies/study.html",
        id=id,
        study=study,
        summary=records.summary(study.findings, study.running),
        map="" if study.running else records.map_of(study),
        is_saved=runner.is_saved(id),
        formats=FORMATS,
    )


@router.post("/{id}/stop")
def stop(id: str, runner: TheRunner) -> Response:
    runner.stop(id)
    return see(f"/studies/{id}")


@router.post("/{id}/delete")
def delete(id: str, runner: TheRunner) -> Response:
    runner.delete(id)
    return see(f"/studies?deleted={id}")


@router.get("/{id}/report.{format}")
def report(id: str, format: str, runner: TheRunner) -> Response:
    if format not in FORMATS:
        raise NotFound(_("There is no such report."))
    study = runner.find(id)
    content = written(study.findings, records.map_of(study), format)
    return download(f"study-{id}.{format}", content, FORMATS[format])


@router.get("/{id}/failures/{place}")
def failed_game(id: str, place: int, runner: TheRunner) -> Response:
    if game := runner.find(id).failed_games.get(place):
        return download(game.name, b64decode(game.base64), "application/gzip")
    raise NotFound(_("There is no such game, or it failed before it could be saved."))
