"""Questions that a tap on the board answers: an arc, a point of aim, a new jump-off point."""

from collections.abc import Callable, Sequence
from math import dist

from warumpire.board.bases import Base, middle
from warumpire.board.scene import Ring, Sketch
from warumpire.board.shapes import Point, stepped
from warumpire.board.terrain import OFF_THE_TABLE
from warumpire.engine import Option, Preview
from warumpire.engine.asking.plans import Aiming, Pointing, too_far
from warumpire.engine.sequence.placing import place
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.screen import aiming, barrage_area
from warumpire.games.dmz.screen.country import man_at
from warumpire.games.dmz.screen.figures import DmzFigures
from warumpire.games.dmz.screen.survey import apart, bases, bases_of
from warumpire.games.dmz.state import JumpOff
from warumpire.games.dmz.troops import DmzUnit, Element, Team
from warumpire.messages import Words, _

KEEP = Option("keep", _("Keep the die"))


def watch(survey: DmzFigures, team: Team) -> float:
    def show(facing: float) -> Preview:
        return Preview("", Sketch(fans=(aiming.overwatch_fan(survey.rules, team, facing),)))

    at = middle(bases(team))
    plan = Aiming("dmz.overwatch", at, aiming.likely_targets(survey, team.side, at), show)
    prompt = _("Which way does {unit} watch?", unit=team.name)
    [move] = place(survey.play, team.side, team.id, prompt, plan).values()
    return move.end.facing


def _in_view(
    survey: DmzFigures,
    viewers: Sequence[Element],
    prompt: Words,
    rule: str,
    show: Callable[[Point], Preview],
) -> Point:
    side, own = viewers[0].side, bases_of(viewers)
    at = middle(own)

    def objection(point: Point) -> Words:
        if not survey.layout.box().holds(*point):
            return OFF_THE_TABLE
        return (
            ""
            if point == own[0].at or survey.sees_point(viewers, point)
            else _("That is out of sight.")
        )

    def places() -> list[Point]:
        heading = survey.heading(side)
        about = (
            stepped(at, heading + turn, far) for far in (60, 40, 20, 10) for turn in (0, -45, 45)
        )
        likely = (man_at(p).at for p in (*aiming.likely_targets(survey, side, at), *about))
        return [point for point in likely if not objection(point)] or [own[0].at]

    def framed(point: Point | None) -> Preview:
        shown = show(point or at)
        return shown._replace(sketch=shown.sketch._replace(frame=(at,)))

    plan = Pointing(rule, objection, places, framed)
    [move] = place(survey.play, side, viewers[0].id, prompt, plan).values()
    return move.end.at


def covering_fire(survey: DmzFigures, unit: DmzUnit) -> Base:
    front = survey.rules.squad_front if len(unit.teams) > 1 else survey.rules.team_front

    def show(point: Point) -> Preview:
        ring = Ring((Base(*point, size=0, round=True),), front.cm / 2, front.words)
        return Preview("", Sketch((ring,)))

    at = _in_view(survey, unit.teams, _("Where does the covering fire fall?"), "dmz.orders", show)
    return Base(*at, size=front.cm, round=True)


def barrage(survey: DmzFigures, viewers: Sequence[Element]) -> Point:
    def show(point: Point) -> Preview:
        square = barrage_area.square_at(point, survey.rules)
        names = [
            _("{unit} (yours)", unit=each.name) if each.side == viewers[0].side else each.name
            for each in barrage_area.beneath(survey.game, square)
        ]
        text = _("If it is on target, it falls on {units}.", units=names or _("nobody"))
        return Preview(text, Sketch(zones=(square.corners,)))

    return _in_view(survey, viewers, _("Aim the barrage"), "dmz.fire-support", show)


def pick_jump_off(
    play: DmzPlay, side: str, sites: Sequence[JumpOff], prompt: Words, rule: str
) -> JumpOff:
    names = {s.id: _("Jump-off point {n}", n=s.id.rpartition("-")[2]) for s in sites}
    picked = play.choose(side, "jump-off", prompt, names, rule, on_board=True)
    return next(site for site in sites if site.id == picked)


def move_jump_off(survey: DmzFigures, side: str) -> bool:
    rule, rules, country = "dmz.chain-dice", survey.rules, survey.country
    free = [site for site in survey.game.sides[side].sites if not site.held]
    site = pick_jump_off(survey.play, side, free, _("Which jump-off point is moved?"), rule)
    start, reach, behind = site.base.at, rules.relocation, rules.relocation_behind
    front = max((survey.from_edge(side, base.at) for base in survey.troops(side)), default=0)

    def is_behind(point: Point) -> bool:
        return round(front - survey.from_edge(side, point), 4) >= behind.cm

    def objection(point: Point) -> Words:
        base = man_at(point)
        if (far := apart(start, point)) > reach.cm:
            return too_far(far, reach)
        if not is_behind(point):
            return _("It must be {far} or more behind your leading troops.", far=behind)
        exposed = "" if country.shelter(base) else _("It must be in cover.")
        return country.terrain.objection(base) or exposed

    def places() -> list[Point]:
        most = reach.cm
        near = [at for at, cover in country.spots if cover and dist(at, start) <= most]
        return sorted(filter(is_behind, near), key=lambda at: -survey.from_edge(side, at))

    shown = Preview(
        "", Sketch((Ring((site.base._replace(size=0),), reach.cm, reach.words),), frame=(start,))
    )
    plan = Pointing(rule, objection, places, lambda point: shown)
    moves = place(survey.play, side, site.id, _("Move it to cover, behind your troops"), plan, KEEP)
    for move in moves.values():
        site.base = move.end
    return bool(moves)
