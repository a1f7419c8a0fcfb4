"""Springing an ambush, and bringing troops that were hidden onto the table."""

from collections.abc import Iterable, Iterator

from warumpire.engine import Option, Question
from warumpire.games.dmz import hooks
from warumpire.games.dmz.arms import arms, launcher, small_arms
from warumpire.games.dmz.ground import CALL_OFF, DmzPlay, Troops
from warumpire.games.dmz.reinforcements import at_hand, is_late
from warumpire.games.dmz.sequence import firing
from warumpire.games.dmz.sequence.chain_dice import CHAIN_DIE, SPENT_ON_AMBUSH, spend_chain_die
from warumpire.games.dmz.sequence.harm import pin_for_now
from warumpire.games.dmz.sequence.orders import DmzOrder
from warumpire.games.dmz.state import DmzSide, DmzState, Support
from warumpire.games.dmz.troops import IN_PLAY, RESERVE, TABLE, DmzUnit
from warumpire.lengths import Length
from warumpire.messages import _

RULE = "dmz.ambush"


def _single_teams(game: DmzState, side: DmzSide) -> Iterator[DmzUnit]:
    """A leader waits with the rest of his squad."""
    for team in (t for t in game.teams_of(side.id, RESERVE) if not is_late(game, t)):
        unit = game.unit(team)
        yield unit._replace(leaders=[]) if game.around(team).teams[1:] else unit


def _shape(unit: DmzUnit) -> tuple[int, ...]:
    """Units of one shape need the same room."""
    return *(team.size for team in unit.teams), len(unit.leaders)


def ambush_reach(play: DmzPlay, unit: DmzUnit, quiet: bool = True) -> Length:
    dice = play.reasons(unit.side, quiet)
    return hooks.AMBUSH_RANGE(play.rules, play.rules.ambush_reach, dice, unit)


def _with_room(play: DmzPlay, units: Iterable[DmzUnit], target: Troops) -> Iterator[DmzUnit]:
    fits: dict[object, bool] = {}
    for unit in units:
        key = _shape(unit), (reach := ambush_reach(play, unit))
        if key not in fits:
            fits[key] = play.ground.has_room_to_ambush(unit, target, reach)
        yield from [unit] * fits[key]


class SpringAmbush(DmzOrder[hooks.Sighting, Support | None]):
    """Once a phase. The Ambush support brings on a whole unit, and a die brings one team.

    Nothing is spent or shown until the side has seen its chances, and gone ahead.
    """

    id, looks_every = "ambush", 4

    def allowed(self, play: DmzPlay, seen: hooks.Sighting) -> bool:
        return not seen.side.ambushed and seen.side.captured < seen.side.jump_offs

    def legal(self, play: DmzPlay, seen: hooks.Sighting, support: Support | None) -> bool:
        """The smallest team with each reach stands for the rest."""
        teams = sorted(_single_teams(play.game, seen.side), key=_shape, reverse=True)
        smallest = {ambush_reach(play, team): team for team in teams}
        return any(_with_room(play, smallest.values(), seen.enemy))

    def targets(self, play: DmzPlay, seen: hooks.Sighting) -> list[Support | None]:
        return [*play.game.unspent(seen.side.id, "ambush"), *[None] * (seen.side.chain_dice > 0)]

    def option(self, play: DmzPlay, seen: hooks.Sighting, support: Support | None) -> Option:
        enemy = seen.enemy
        if support is None:
            return Option(self.id, _("Ambush {enemy} with a team", enemy=enemy.name), CHAIN_DIE)
        label = _("Ambush {enemy}", enemy=enemy.name)
        return Option(f"{self.id}:{support.id}", label, support.name, on=enemy.id)

    def carry_out(self, play: DmzPlay, seen: hooks.Sighting, support: Support | None) -> None:
        game, side, target = play.game, seen.side, seen.enemy
        if not (unit := _pick_ambushers(play, seen, whole_units=support is not None)):
            return
        ambush = hooks.Ambush(unit, target, support, caught=[])
        if not (take_places := play.ground.site_ambush(ambush, ambush_reach(play, unit))):
            return
        _spring(play, side, support)
        _come_out(play, unit)
        take_places()
        hooks.AMBUSH_LAID(play, ambush)
        if (left := game.still_there(target)) is not None:
            _open_fire(play, unit, left)
        for caught in {each.id: each for each in ambush.caught}.values():
            pin_for_now(play, caught)


def _spring(play: DmzPlay, side: DmzSide, support: Support | None) -> None:
    side.ambushed = True
    if support:
        support.used, support.hidden = True, False
        play.reveal()
        play.act(RULE, _("{side}: an ambush is sprung!", side=play.game.names[side.id]), side.id)
    else:
        spend_chain_die(play, side, SPENT_ON_AMBUSH)


def _come_out(play: DmzPlay, unit: DmzUnit) -> None:
    """A leader whose squad is left behind waits with that."""
    game, first = play.game, unit.teams[0]
    if first.squad and len(unit.teams) < len(game.in_squad(first.squad, *IN_PLAY)):
        rest = [team for team in game.in_squad(first.squad, RESERVE) if team not in unit.teams]
        for leader in game.unit(*unit.teams).leaders if rest else ():
            leader.team = leader.team if leader in unit.leaders else rest[0].id
        first.apart = len(unit.teams) == 1
    bring_on(play, unit)
    text = _(
        "{unit} is placed in cover, within {reach} of a jump-off point, "
        "and over {gap} from the enemy."
    )
    reach = ambush_reach(play, unit, quiet=False)
    play.say(RULE, text.given(unit=unit.name, reach=reach, gap=play.rules.nearby), unit.side)


def _open_fire(play: DmzPlay, unit: DmzUnit, target: Troops) -> None:
    """A launcher needs a leader's order, so it fires only if one lies in ambush too."""
    rules = play.rules
    launchers = (
        launcher(team, weapon, rules)
        for team in (unit.teams if unit.leaders else ())
        for weapon in arms(team, rules)[0]
        if rules.weapons[weapon].piercing
    )
    if firing.can_fire(play, small_arms(unit, rules), target):
        firing.volley(play, unit, target)
    elif firer := next((each for each in launchers if firing.can_fire(play, each, target)), None):
        firing.fire(play, firer, target)
    else:
        text = _("{unit} has no shot that could harm {target}.", unit=unit.name, target=target.name)
        play.say(RULE, text, unit.side)


def _pick_ambushers(play: DmzPlay, seen: hooks.Sighting, whole_units: bool) -> DmzUnit | None:
    game, side = play.game, seen.side
    units = [*(at_hand(game, side.id) if whole_units else ()), *_single_teams(game, side)]
    named = {unit.id: unit for unit in _with_room(play, units, seen.enemy)}
    options = [*(Option(id, unit.name) for id, unit in named.items()), CALL_OFF]
    asked = Question(side.id, "ambush", _("Who lies in ambush?"), options, rule=RULE, secret=True)
    return named.get(play.ask(asked).option)


def bring_on(play: DmzPlay, unit: DmzUnit) -> None:
    """Put troops on the table, where whatever was secret about them is seen."""
    play.game.put(unit, TABLE)
    joined = [man for man in hooks.SPECIALISTS(play.rules) if unit.has(man.id)]
    if joined or any(piece.hidden for piece in (*unit.teams, *unit.leaders)):
        play.reveal()
    for piece in (*unit.teams, *unit.leaders):
        piece.hidden = False
    for man in joined:
        text = _("A {specialist} is with {unit}.", specialist=man.name, unit=unit.name)
        play.say(man.rule, text, unit.side)
