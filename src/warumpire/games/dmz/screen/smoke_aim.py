"""Picking the spot for smoke, and finding where it comes down."""

from math import dist

from warumpire.board.bases import Base, middle
from warumpire.board.scene import Ring, Sketch
from warumpire.board.shapes import Point, bearing, circle, stepped
from warumpire.board.terrain import OFF_THE_TABLE
from warumpire.engine import Preview
from warumpire.engine.asking.plans import Pointing
from warumpire.engine.sequence.placing import place
from warumpire.games.dmz.ground import SmokeAim
from warumpire.games.dmz.rules import smoke
from warumpire.games.dmz.rules.grenades import each_inch
from warumpire.games.dmz.rules.shooting import why_not
from warumpire.games.dmz.screen.aiming import likely_targets, limits_of
from warumpire.games.dmz.screen.country import man_at
from warumpire.games.dmz.screen.figures import DmzFigures
from warumpire.games.dmz.screen.marching import AN_INCH
from warumpire.games.dmz.screen.survey import bases, inches
from warumpire.games.dmz.tables import Weapon
from warumpire.games.dmz.troops import Team
from warumpire.lengths import Length
from warumpire.messages import Words, _

TURNS = {"long": 0, "right": 90, "short": 180, "left": 270}


def ask(survey: DmzFigures, team: Team, weapon: Weapon, prompt: Words) -> SmokeAim:
    """A grenade's may be dropped as near as its thrower likes."""
    own, width = bases(team), survey.rules.smoke_width.cm
    at, least = middle(own), weapon.shortest.cm * weapon.mortar
    rule = (smoke.mortar_smoke if weapon.mortar else smoke.smoke_grenade).id

    limits = *limits_of([weapon]), *each_inch(weapon)

    def range_to(point: Point) -> Length:
        return inches(min([base.to_point(point) for base in own]), *limits)

    def objection(point: Point) -> Words:
        if not survey.layout.box().holds(*point):
            return OFF_THE_TABLE
        far = range_to(point)
        in_reach = weapon.reaches(far) or (far < weapon.shortest and not weapon.mortar)
        return "" if in_reach else why_not(weapon, far)

    def places() -> list[Point]:
        foe = likely_targets(survey, team.side, at)[0]
        near = (stepped(at, bearing(at, foe) + turn, least + 12) for turn in range(0, 360, 20))
        likely = (man_at(point).at for point in (*near, *survey.layout.outline, at))
        return sorted((p for p in likely if not objection(p)), key=lambda p: dist(p, foe))

    def show(point: Point | None) -> Preview:
        limit = weapon.shortest if weapon.mortar else weapon.longest
        rings = (Ring(own, limit.cm, limit.words),) if limit else ()
        cloud = (circle(point, width / 2, 16),) if point else ()
        text = _("{far} away.", far=range_to(point)) if point else ""
        return Preview(text, Sketch(rings, zones=cloud, frame=(at,)))

    plan, asked = Pointing(rule, objection, places, show), _("{move}: where to?", move=prompt)
    [move] = place(survey.play, team.side, team.id, asked, plan).values()
    spot = move.end.at
    heading = bearing(min(own, key=lambda base: base.to_point(spot)).at, spot)

    def site(fall: smoke.SmokeFall) -> Base:
        off = stepped(spot, heading + TURNS[fall.way or "long"], (fall.inches or 0) * AN_INCH)
        return Base(0, 0, size=width, round=True).placed((*off, 0))

    return SmokeAim(lambda: range_to(spot), lambda: survey.sees_point([team], spot), site)
