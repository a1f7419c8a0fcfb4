"""When a side may break in on the enemy's phase, and at which point of a move."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from typing import Any

from warumpire.board.scene import Ghost
from warumpire.engine import Deed, Option, Preview, Question
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import small_arms
from warumpire.games.dmz.ground import CALL_OFF, Course, DmzPlay, Troops
from warumpire.games.dmz.hooks import Sighting
from warumpire.games.dmz.screen.survey import pieces_of
from warumpire.games.dmz.sequence import firing
from warumpire.games.dmz.sequence.ambush import SpringAmbush
from warumpire.games.dmz.sequence.interrupts import RULE, FireOrMove, OverwatchFire, interrupters
from warumpire.games.dmz.sequence.orders import DmzMenu, DmzOrder, NoAction
from warumpire.games.dmz.state import DmzSide, DmzState
from warumpire.games.dmz.troops import TABLE, DmzUnit, Leader, Vehicle
from warumpire.lengths import INCH, Length
from warumpire.messages import _

PASS, PASS_ALL = "pass", "pass-all"


def expose(
    play: DmzPlay,
    actor: Troops,
    course: Course | None = None,
    *,
    deploying: bool = False,
    assaulting: bool = False,
) -> None:
    """Leave the enemy its chance, as `actor` moves, or just after it has deployed or attacked."""
    side, way = play.game.sides[play.game.enemy(actor.side)], course or Course()
    seen = Sighting(side, actor, deploying, moving=course is not None)
    if (left := play.game.still_there(actor)) is not None:
        hooks.SIGHTED(play, seen._replace(enemy=left))
    if play.game.tracked and not play.game.is_solo(side.id):
        return  # a player always has on offer all that he could claim
    while deed := _breaks_in(play, seen, way, assaulting):
        if (stop := _pick_point(play, deed, side, actor, way)) is None:
            continue
        way.stop_at(stop)
        deed.carry_out(play)
        if course and (_halts(deed) or _is_stopped(play.game, actor)):
            if play.game.still_there(actor) is not None:
                play.say(RULE, _("{unit} goes no further.", unit=actor.name), actor.side)
            way, course = Course(), None
        way.go_on()
    way.finish()


def _halts(deed: Deed) -> bool:
    return isinstance(deed.order, DmzOrder) and deed.order.halts


def _is_stopped(game: DmzState, actor: Troops) -> bool:
    left = game.still_there(actor)
    if isinstance(left, Vehicle):
        return bool(left.out.get("driver") or left.faults.get("immobilised"))
    return left is None or left.pinned or left.broken or any(each.out for each in _alone(left))


def _alone(unit: DmzUnit) -> list[Leader]:
    return [] if unit.teams else unit.leaders


def _chances(play: DmzPlay, seen: Sighting) -> Iterator[tuple[Deed, int]]:
    """All that the side could pay for, wherever the enemy is, and how often each looks."""
    offers: list[tuple[Any, DmzOrder[Any, Any]]] = []
    if (left := play.game.still_there(seen.enemy)) is not None:
        reactions = *hooks.REACTIONS(play), OverwatchFire(), SpringAmbush()
        offers += [(seen._replace(enemy=left), order) for order in reactions]
    offers += [(seen.side, order) for order in (FireOrMove(), *hooks.INTERRUPTS(play))]
    for who, order in offers:
        if order.affordable(play, who) and order.allowed(play, who):
            for target in order.targets(play, who):
                yield Deed(order, who, target), order.looks_every


def _points(
    play: DmzPlay, deed: Deed, actor: Troops, course: Course, every: int = 1
) -> Generator[float]:
    """A leader is no target of his own where he passes close to a team."""
    order, who, target = deed
    is_a_leader = course.has_stops and isinstance(actor, DmzUnit) and not actor.teams
    teams = play.game.teams_of(actor.side, TABLE) if is_a_leader else []
    company = [play.game.unit(team)._replace(leaders=[]) for team in teams]

    def holds() -> bool:
        is_alone = not any(play.ground.within(actor, each, play.rules.nearby) for each in company)
        return is_alone and order.legal(play, who, target)

    return course.where(holds, every)


def _breaks_in(play: DmzPlay, seen: Sighting, course: Course, assaulting: bool) -> Deed | None:
    """Play stops only on public facts, or for a player whom the computer would leave no time."""
    side, actor, menu = seen.side, seen.enemy, DmzMenu(play, previews=not course.has_stops)
    for deed, every in _chances(play, seen):
        with closing(_points(play, deed, actor, course, every)) as points:
            is_open = next(points, None) is not None
        menu.add(*[deed] * is_open)
    watched = any(isinstance(deed.order, OverwatchFire) for deed in menu)
    key, ways_out = "interrupt", [NoAction(PASS, _("Let it pass"))]
    if not (play.rules.breaking_in == "asked" or (play.game.on_screen and (watched or assaulting))):
        key = "interrupt/wait"
        if play.game.is_solo(actor.side) and not play.game.on_screen:
            is_waited_for = any(not isinstance(deed.order, FireOrMove) for deed in menu)
        else:
            is_waited_for = play.waits_for(side.id, key) and _bears_on(play, menu, side, actor)
        if side.lets_pass or not is_waited_for:
            return menu.claimed(side.id, "interrupt")
        ways_out.append(NoAction(PASS_ALL, _("Let the rest of this phase pass")))
    menu.of(side, *ways_out)
    prompt = _("Break in on {enemy}?", enemy=actor.name)
    deed = menu.pick(side.id, key, prompt, RULE, secret=True)
    side.lets_pass |= deed.order.id == PASS_ALL
    return None if isinstance(deed.order, NoAction) else deed


def _bears_on(play: DmzPlay, menu: DmzMenu, side: DmzSide, actor: Troops) -> bool:
    """A die could always be spent on moving, which is not worth stopping the game for."""
    if any(not isinstance(deed.order, FireOrMove) for deed in menu):
        return True
    left = play.game.still_there(actor)
    units = interrupters(play.game, side).values() if menu and left is not None else ()
    return left is not None and any(
        firing.can_fire(play, small_arms(unit, play.rules), left) for unit in units
    )


def _pick_point(
    play: DmzPlay, deed: Deed, side: DmzSide, actor: Troops, course: Course
) -> float | None:
    """How many inches along its move the enemy is stopped, unless the side thinks better of it."""
    if not course.has_stops:
        return 0
    order, who, target = deed
    points: dict[str, tuple[Option, float, Preview]] = {}
    for inches in _points(play, deed, actor, course):
        men = {id: s.base for piece in pieces_of(actor) for id, s in piece.stands.items()}
        shown = order.preview(play, who, target) or Preview("")
        ghosts = tuple(Ghost(id, base, True) for id, base in men.items())
        shown = shown._replace(sketch=shown.sketch._replace(ghosts=ghosts))
        label = _("After {far}", far=Length.of(round(inches, 1), INCH))
        option = Option(f"at:{inches:.1f}", label, previewed=True, order=order.id)
        points[option.id] = option, inches, shown

    def preview(raw: object) -> Preview | None:
        id = raw.get("option") if isinstance(raw, Mapping) else raw
        return points[id][2] if isinstance(id, str) and id in points else None

    options = [*(option for option, *_rest in points.values()), CALL_OFF]
    prompt = _("Where do you stop {enemy}?", enemy=actor.name)
    asked = Question(side.id, "stop", prompt, options, rule=RULE, secret=True, previews=preview)
    picked = points.get(play.ask(asked).option)
    return picked[1] if picked else None
