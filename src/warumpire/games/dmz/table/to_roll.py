"""What players who roll for themselves are told to throw. The rulings work out every number."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from warumpire.dice import DieTable, Rehearsal
from warumpire.games.dmz.rules import barrage, close_combat, shooting, vehicles
from warumpire.games.dmz.rules.close_combat import KILL_AND_SHOCK, Assault
from warumpire.games.dmz.rules.hits import DOUBLE_SHOCK, HIT, KILL, SHOCK, effect_table
from warumpire.games.dmz.rules.shooting import DmzVolley, FirePool
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.tables import Weapon
from warumpire.games.dmz.troops import TABLE
from warumpire.lengths import ZERO, Length
from warumpire.messages import Message, Words, _, _n, _p, joined

ARCS = {"front": _p("arc", "Front"), "flank": _p("arc", "Flank"), "rear": _p("arc", "Rear")}
_HAIR = Length(1, ZERO.unit)
_DICE = _n("{n} die on {needed}+", "{n} dice on {needed}+")
_UNLESS = {
    "enclosed": _("Into an enclosed space: {rolls:; }."),
    "smoke": _("Through a grenade's smoke: {rolls:; }."),
    "unseen": _("If only a friend sees it: {rolls:; }."),
    "covering_fire": _("Under covering fire: {rolls:; }."),
}


def doubts(game: DmzState, enemy: str, weapons: Sequence[Weapon]) -> list[str]:
    """The facts of a volley that could be so, and that only the players know."""
    possible = {
        "enclosed": any(weapon.enclosed_dice is not None for weapon in weapons),
        "smoke": any(not cloud.thick for cloud in game.smoke),
        "unseen": any(weapon.mortar for weapon in weapons),
        "covering_fire": any(team.covering for team in game.teams_of(enemy, TABLE)),
    }
    return list(filter(possible.get, possible))


class _Span(NamedTuple):
    """Ranges over which a volley's dice stay the same."""

    near: Length
    far: Length | None
    volley: DmzVolley
    pools: Sequence[FirePool]

    @property
    def words(self) -> Message:
        if self.far is None:
            text = _("Past {near}: {rolls}.") if self.near > ZERO else _("{rolls}.")
        else:
            text = _("{near} to {far}: {rolls}.") if self.near > ZERO else _("To {far}: {rolls}.")
        return text.given(near=self.near, far=self.far, rolls=_rolls(self.pools))


def fire(
    volley: DmzVolley, unknown: Iterable[str], taken: Mapping[str, Sequence[str]], rules: DmzRules
) -> Words:
    """The dice to hit, by range and for each fact that is `unknown`, and then their effect.

    `taken` gives, for each team that is shot at, what every level of cover counts as.
    """
    hardest = max(rules.cover, key=lambda cover: shooting.protection(cover, rules))
    spans = list(_spans(replace(volley, cover=hardest), rules))  # where most weapons differ
    lines: list[Words] = [span.words for span in spans]
    if any(rules.weapons[id].thrown for id, _number in volley.weapons):
        throw = _("It lands if {dice} beat the range in inches.", dice=rules.throw_dice)
        lines.insert(0, throw)
    for fact in unknown:
        changed = (replace(span.volley, **{fact: True}) for span in spans)  # type: ignore[arg-type]
        if rolls := [_rolls(pools) for each in changed if (pools := _pools(each, rules))]:
            lines.append(_UNLESS[fact].given(rolls=rolls))
    return joined([*lines, *_effects(volley, taken, rules)], "\n")


def to_hit(volley: DmzVolley, near: Length, far: Length, rules: DmzRules) -> Words:
    """In short, for a target that is known to be between two ranges. Rerolls are left out."""
    weapons = [rules.weapons[id] for id, _number in volley.weapons]
    limits = {at for w in weapons for at in (w.shortest, w.close_range, w.longest) if at}
    ends = sorted(at for at in limits if near < at < far)
    rolls: list[tuple[Words, Length]] = []
    for start, end in pairwise([near, *ends, far]):
        dice = Counter[int | None]()
        for pool in _pools(replace(volley, range=start + _HAIR), rules):
            dice[pool.rolls.to_hit.lowest(HIT)] += pool.number
        each = [_DICE.given(n=n, needed=needed) for needed, n in dice.most_common()]
        roll = _("{rolls}", rolls=each) if each else ""
        rolls[-1:] = [*(last for last in rolls[-1:] if last[0] != roll), (roll, end)]
    if not any(roll for roll, _end in rolls[:-1]):
        return rolls[-1][0]
    further = _("{roll} beyond")
    by_range = (
        (further if end == far else _("{roll} within {far}", far=end)).given(roll=roll)
        for roll, end in rolls
        if roll
    )
    return _("{rolls:or}", rolls=list(by_range))


def has_dice(volley: DmzVolley, rules: DmzRules) -> bool:
    return any(_spans(volley, rules))


def _pools(volley: DmzVolley, rules: DmzRules) -> list[FirePool]:
    pools = shooting.pools_of(Rehearsal(), volley, rules)
    return sorted((pool for pool in pools if pool.number), key=lambda pool: -pool.number)


def _spans(volley: DmzVolley, rules: DmzRules) -> Iterator[_Span]:
    """The usual ones: neither point blank for a launcher, nor beyond the first effective range."""
    weapons = [rules.weapons[id] for id, _number in volley.weapons]
    close = max((weapon.close_range or ZERO for weapon in weapons), default=ZERO)
    start = max((w.shortest for w in weapons if w.shortest < close), default=ZERO)
    limits = {at for w in weapons for at in (w.shortest, w.close_range, w.longest) if at}
    for near, far in pairwise([start, *sorted(at for at in limits if at > start), None]):
        assert near is not None
        within = replace(volley, range=near + _HAIR)
        if pools := _pools(within, rules):
            yield _Span(near, far, within, pools)
            if near >= close:
                return


def _rolls(pools: Iterable[FirePool]) -> Words:
    """All but the largest pool go by their weapons."""
    rolls = []
    for n, (tables, number, weapons) in enumerate(pools):
        roll = _DICE.given(n=number, needed=tables.to_hit.lowest(HIT))
        if tables.to_hit.lowest(shooting.REROLL) == 1:
            roll = _("{roll}, rerolling 1s", roll=roll)
        rolls.append(_("{roll} ({weapons})", roll=roll, weapons=weapons) if n else roll)
    return joined(rolls, ", ")


def _effects(
    volley: DmzVolley, taken: Mapping[str, Sequence[str]], rules: DmzRules
) -> Iterator[Words]:
    """A weapon or a team is named only if it differs from those before it."""
    weapons = sorted((rules.weapons[id] for id, _number in volley.weapons), key=lambda w: w.cover)
    usual = _("Shock/kill: {row}."), _("On {team}: {row}.")
    special = _("{weapon}: {row}."), _("{weapon} on {team}: {row}.")
    rows: list[Words] = []
    for weapon in weapons:
        on_all, on_one = special if rows else usual
        for n, (team, covers) in enumerate(taken.items()):
            row = _by_cover([shooting.effect_of(weapon, cover, rules) for cover in covers], rules)
            if row not in rows:
                rows.append(row)
                yield (on_one if n else on_all).given(weapon=weapon.name, team=team, row=row)


def _by_cover(tables: Sequence[DieTable], rules: DmzRules) -> Words:
    """Each table is for the level of cover in its place."""
    rolls = [_shock_and_kill(table) for table in tables]
    if all(roll == rolls[0] for roll in rolls):
        return _("{roll} in any cover", roll=rolls[0])
    named = zip(rolls, rules.cover.values(), strict=True)
    return joined((_("{cover:lower} {roll}", roll=r, cover=c.name) for r, c in named), ", ")


def _shock_and_kill(table: DieTable) -> Message:
    text = (
        _("{shock}+ (doubled)/{kill}+") if DOUBLE_SHOCK in table.results else _("{shock}+/{kill}+")
    )
    return text.given(shock=table.lowest(SHOCK, DOUBLE_SHOCK, KILL), kill=table.lowest(KILL))


def in_the_open(rules: DmzRules) -> Words:
    roll = _shock_and_kill(effect_table(rules.cover["open"]))
    return _("A die for each hit. Shock/kill: {roll}.", roll=roll)


def shelling(quality: str, rules: DmzRules) -> Words:
    roll = _DICE.given(
        n=rules.barrage_dice, needed=barrage.to_hit(quality, "open", rules).lowest(HIT)
    )
    row = _by_cover([effect_table(cover) for cover in rules.cover.values()], rules)
    return _("For each team, {roll}. Shock/kill: {row}.", roll=roll, row=row)


def anti_tank(shot: vehicles.AntiTankShot, rules: DmzRules) -> Words:
    by = _("{needed}+ {what:lower}")
    to_hit = [
        by.given(
            needed=vehicles.to_hit(Rehearsal(), replace(shot, exposure=id), rules), what=row.name
        )
        for id, row in rules.exposures.items()
    ]
    to_strike = [by.given(needed=row.strikes_on, what=row.name) for row in rules.facings.values()]
    armour = rules.vehicles[shot.vehicle].armour
    saves = _("Armour saves with {roll}.", roll=_DICE.given(n=armour, needed=rules.armour_saves_on))
    return joined(
        [
            _("{dice} to hit: {needs:, }.", dice=rules.anti_tank_dice, needs=to_hit),
            _n(
                "{n} die to strike: {needs:, }.",
                "{n} dice to strike: {needs:, }.",
                rules.weapons[shot.weapon].piercing or 0,
                needs=to_strike,
            ),
            saves if armour else "",
        ],
        "\n",
    )


def assault(defended: Callable[[str, str], Assault], rules: DmzRules) -> Words:
    """`defended` gives the combat for the defender's cover, and the arc that is attacked."""
    dice, arcs = Rehearsal(), dict[tuple[int, ...], list[Words]]()
    for arc, name in ARCS.items():
        combats = [defended(cover, arc) for cover in rules.cover]
        pools = (close_combat.opening_dice(dice, each, False, rules) for each in combats)
        arcs.setdefault(tuple(pools), []).append(_("{arc:lower}", arc=name))
    table, by_arc = close_combat.kill_table("attacker", rules), _("{arcs:or} {dice:/}")
    return _(
        "Dice in the first round: attacker {attacker}; defender, in {covers:lower} cover: "
        "{arcs:, }. {kill}+ kills, and {shock}+ adds a shock.",
        attacker=close_combat.opening_dice(dice, combats[0], True, rules),
        covers=joined((cover.name for cover in rules.cover.values()), "/"),
        arcs=[by_arc.given(arcs=names, dice=pools) for pools, names in arcs.items()],
        kill=table.lowest(KILL, KILL_AND_SHOCK),
        shock=table.lowest(KILL_AND_SHOCK),
    )
