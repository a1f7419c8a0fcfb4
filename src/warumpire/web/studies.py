"""The host's pages for testing a scenario."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from warumpire.app import autoplay
from warumpire.app.bench import Bench
from warumpire.app.catalogue import house_from
from warumpire.app.club import Club
from warumpire.app.planning import army_from
from warumpire.app.scenarios import all_scenarios, find_scenario, is_playable_on_screen, on_offer
from warumpire.app.starting import Plan
from warumpire.app.studies import FORMATS, MOST_GAMES, Study
from warumpire.bots import BOTS, GREEDY, RANDOM
from warumpire.errors import NotFound, UmpireError, about
from warumpire.files import Source
from warumpire.lab import report, wording
from warumpire.rulings.house import House
from warumpire.web.access import HOST, TheClub
from warumpire.web.hosting import force_choices, force_in, see
from warumpire.web.uploads import Submitted
from warumpire.web.views import ServedHouse, page
from warumpire.words import known_word

router = APIRouter(prefix="/studies", include_in_schema=False, dependencies=[HOST])

OTHER_HOUSE = "house:"
"""It cannot be a side's id."""


async def _bench(request: Request) -> Bench:
    bench: Bench = request.app.state.bench
    return bench


TheBench = Annotated[Bench, Depends(_bench)]


@router.get("")
def form(
    request: Request, bench: TheBench, club: TheClub, house: ServedHouse, scenario: str = ""
) -> Response:
    first = next(each for each in all_scenarios().values() if each.battle)
    return _form(request, bench, club, house, club.scenarios.opened(scenario) or first.id)


@router.post("/own")
def own_file(
    request: Request, fields: Submitted, bench: TheBench, club: TheClub, house: ServedHouse
) -> Response:
    return _form(request, bench, club, house, fields.get("scenario"))


def _form(request: Request, bench: Bench, club: Club, house: House, typed: object) -> Response:
    scenario = find_scenario(typed)
    bots = BOTS if is_playable_on_screen(scenario) else (RANDOM,)
    return page(
        request,
        "studies/new.html",
        scenario=scenario,
        scenarios=on_offer(club.scenarios),
        own_file=scenario not in all_scenarios().values(),
        choices=force_choices(scenario.game, house, club.forces),
        bots=bots,
        usual_bot=GREEDY if GREEDY in bots else RANDOM,
        most_games=MOST_GAMES,
        other_house=OTHER_HOUSE,
        studies=bench.listed(),
    )


@router.post("")
def start(fields: Submitted, bench: TheBench, club: TheClub, house: ServedHouse) -> Response:
    scenario, armies = find_scenario(club.scenarios.opened(fields.get("scenario"))), {}
    for id, side in scenario.sides.items():
        if fields.get(f"{id}.force"):
            with about(side.name):
                armies[id] = army_from(
                    force_in(fields, id, club.forces), scenario.game, house, club.rosters
                )
    bots = [str(fields.get(name, "")) for name in ("first", "second")]
    plan = autoplay.between(scenario, house, bots, armies)
    with about("Compare with"):
        against = _against(plan, fields, club)
    study = Study(plan, against, fields.get("games", ""), fields.get("seed"), "swap" in fields)
    return see(f"/studies/{bench.start(study)}")


def _against(plan: Plan, fields: dict[str, object], club: Club) -> Plan | None:
    if not (what := fields.get("against")):
        return None
    if what == OTHER_HOUSE:
        if not isinstance(file := fields.get("against:.file"), Source):
            raise UmpireError("pick a house-rules file.")
        return replace(plan, house=house_from(file, plan.house))
    side = known_word(what, plan.scenario.sides, "a side")
    army = army_from(
        force_in(fields, "against:", club.forces), plan.scenario.game, plan.house, club.rosters
    )
    return replace(plan, armies={**plan.armies, side: army})


@router.get("/report.css")
def style() -> Response:
    return Response(report.STYLE.read_bytes(), media_type="text/css")


@router.get("/{id}")
def watch(request: Request, id: str, bench: TheBench) -> Response:
    study = bench.find(id)
    over, found = study.over, study.findings()
    return page(
        request,
        "studies/study.html",
        id=id,
        over=over,
        found=found,
        set_up=wording.set_up(found | {"games": found["asked"]}),
        report=report.report(found, study.map()) if over else report.so_far(found),
        formats=FORMATS,
    )


@router.post("/{id}/stop")
def stop(id: str, bench: TheBench) -> Response:
    bench.stop(bench.find(id))
    return see(f"/studies/{id}")


@router.get("/{id}/report.{format}")
def download(id: str, format: str, bench: TheBench) -> Response:
    if format not in FORMATS:
        raise NotFound("There is no such report.")
    return _file(f"study-{id}.{format}", bench.find(id).written(format), FORMATS[format])


@router.get("/{id}/failures/{place}")
def failed_game(id: str, place: int, bench: TheBench) -> Response:
    study = bench.find(id)
    if 0 <= place < len(study.findings()["failures"]) and (game := study.failed_game(place)):
        return _file(*game, "application/gzip")
    raise NotFound("There is no such game, or it failed before it could be saved.")


def _file(name: str, content: bytes, kind: str) -> Response:
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind)
