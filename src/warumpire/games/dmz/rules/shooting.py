"""Fire at infantry."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from warumpire.dice import SIDES, Dice, DieTable, Then, check_pool, needs
from warumpire.games.dmz.rules.grenades import landing
from warumpire.games.dmz.rules.hits import (
    DOUBLE_SHOCK,
    HIT,
    KILL,
    MISS,
    SHOCK,
    SHOCK_MARKERS,
    Harm,
    counted,
    each_cover,
    effect_table,
)
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import COVER, COVERS, INCHES, QUALITY, WEAPONS, Weapon
from warumpire.lengths import Length
from warumpire.messages import Message, Words, _, term, terms
from warumpire.rulings import YES_NO, Counts, fact, objects, ruling
from warumpire.words import dice_count

RULE = "dmz.fire"
[REROLL] = terms("reroll")


class Rolls(NamedTuple):
    to_hit: DieTable
    effects: tuple[DieTable, ...]
    """For each team that shares the hits, from the worst cover."""


class FirePool(NamedTuple):
    """Dice that need the same rolls."""

    rolls: Rolls
    number: int
    weapons: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class DmzVolley:
    weapons: Counts = fact(WEAPONS, "Weapons firing")
    range: Length = fact(INCHES, "Range")
    quality: str = fact(QUALITY, "The target's quality", "regular")
    cover: str = fact(COVER, "The target's cover", "open")
    shock: int = fact(SHOCK_MARKERS, "Shock on the firers", 0)
    moving: bool = fact(YES_NO, "The firers move too", False)
    pinned: bool = fact(YES_NO, "The firers are pinned", False, more=True)
    one_man: bool = fact(YES_NO, "Machine guns have one man each", False, more=True)
    covering_fire: bool = fact(YES_NO, "The firers are under covering fire", False, more=True)
    target_pinned: bool = fact(YES_NO, "The target is pinned by shock", False, more=True)
    tactical: bool = fact(YES_NO, "The target moved tactically", False, more=True)
    enclosed: bool = fact(YES_NO, "The target is in an enclosed space", False, more=True)
    smoke: bool = fact(YES_NO, "The fire is through a grenade's smoke", False, more=True)
    unseen: bool = fact(YES_NO, "The firers cannot see the target", False, more=True)
    covers: Counts = fact(
        COVERS, "Teams that share the hits, by cover", (), more=True, help="Such as 1 open, 1 hard."
    )


@ruling("dmz.fire", DmzVolley, Harm, example={"weapons": "3 m16, 1 m79", "range": "15in"})
def fire(dice: Dice, volley: DmzVolley, rules: DmzRules) -> Harm:
    return dice.fold(_throw, Harm(kills=0, shock=0), dice.follow(pools_of, volley, rules))


def _throw(dice: Dice, so_far: Harm, pool: FirePool) -> Harm:
    kills, shock = dice.follow(_harm, pool.rolls, pool.number)
    return Harm(so_far.kills + kills, so_far.shock + shock)


def _harm(dice: Dice, rolls: Rolls, number: int) -> Harm:
    teams = dice.deal(number, rolls.to_hit, HIT, rolls.effects)
    return Harm(counted(teams, KILL), counted(teams, SHOCK) + counted(teams, DOUBLE_SHOCK, 2))


def protection(cover: str, rules: DmzRules) -> tuple[int, int]:
    """Sorts the worst cover first, which is where odd hits go."""
    return rules.cover[cover].kill_on, rules.cover[cover].shock_on


def cover_taken(
    dice: Dice, cover: str, pinned: bool, tactical: bool, rules: DmzRules, team: Words
) -> str:
    for text, holds in (
        (_("{team} is pinned, and so has better cover: {cover}."), pinned),
        (_("{team} is tactical, and so has better cover: {cover}."), tactical),
    ):
        if holds:
            cover = rules.cover[cover].better
            dice.note(RULE, text.given(team=team, cover=term(cover)))
    return cover


def out_of_range(dice: Dice, weapon: Weapon, distance: Length) -> bool:
    if weapon.reaches(distance):
        return False
    return objects(dice, "dmz.weapons", {why_not(weapon, distance): True})


def why_not(weapon: Weapon, distance: Length) -> Message:
    """For a distance that it does not reach."""
    text, limit = _("{weapon}: {far} is past its {limit}."), weapon.longest
    if limit is None or distance < weapon.shortest:
        text, limit = _("{weapon}: {far} is under its {limit}."), weapon.shortest
    return text.given(weapon=weapon.name, far=distance.beside(limit), limit=limit)


def pools_of(dice: Dice, volley: DmzVolley, rules: DmzRules) -> tuple[FirePool, ...]:
    terrain = each_cover(volley.covers) or [volley.cover]
    taken = {
        cover: cover_taken(
            dice, cover, volley.target_pinned, volley.tactical, rules, _("The target")
        )
        for cover in dict.fromkeys(terrain)
    }
    covers = sorted((taken[cover] for cover in terrain), key=lambda each: protection(each, rules))
    if len(covers) > 1:
        text = _("{n} teams share the hits evenly, with odd ones to the worst cover.")
        dice.note(RULE, text.given(n=len(covers)))
    pools: Counter[Rolls] = Counter()
    names: dict[Rolls, list[str]] = defaultdict(list)
    for name, number in volley.weapons:
        weapon = rules.weapons[name]
        if not (firing := _on_target(dice, weapon, number, volley, rules)):
            continue
        close = not volley.unseen if weapon.mortar else weapon.is_close(volley.range)
        pool = firing * _dice_of(weapon, close, volley)
        text = _("{n} × {weapon} at effective range: {dice}.")
        if close:
            text = _("{n} × {weapon} at close range: {dice}.")
        dice.note("dmz.weapons", text.given(n=firing, weapon=weapon.name, dice=dice_count(pool)))
        effects = tuple(effect_of(weapon, cover, rules) for cover in covers)
        rolls = Rolls(_to_hit(weapon, close, volley, rules), effects)
        pools[rolls] += pool
        names[rolls].append(weapon.name)
    check_pool(pools.total())
    found = []
    for rolls, number in _cut_to(_firepower(dice, pools.total(), volley, rules), pools):
        to_hit = rolls.to_hit
        if len(pools) > 1:
            to_hit = to_hit.called(_("{roll} ({weapons})", weapons=names[rolls]))
        found.append(FirePool(rolls._replace(to_hit=to_hit), number, tuple(names[rolls])))
    return tuple(found)


def _on_target(dice: Dice, weapon: Weapon, number: int, volley: DmzVolley, rules: DmzRules) -> int:
    """How many of these weapons go on to roll to hit."""
    blind = {_("{weapon}: it must see its target.", weapon=weapon.name): not weapon.mortar}
    if out_of_range(dice, weapon, volley.range) or (volley.unseen and objects(dice, RULE, blind)):
        return 0
    return dice.follow(landing, number, volley.range, rules) if weapon.thrown else number


def _dice_of(weapon: Weapon, close: bool, volley: DmzVolley) -> int:
    if volley.enclosed and weapon.enclosed_dice is not None:
        return weapon.enclosed_dice
    if volley.one_man and weapon.one_man_dice is not None:
        return weapon.one_man_dice
    if not close and weapon.far_dice is not None:
        return weapon.far_dice
    return weapon.dice


def effect_of(weapon: Weapon, cover: str, rules: DmzRules) -> DieTable:
    if weapon.cover != "counts":
        cover = rules.cover[cover].worse if weapon.cover == "drops" else "open"
    return effect_table(rules.cover[cover], DOUBLE_SHOCK if weapon.doubles_shock else SHOCK)


def _to_hit(weapon: Weapon, close: bool, volley: DmzVolley, rules: DmzRules) -> DieTable:
    target = rules.qualities[volley.quality].hit_on + (0 if close else rules.far_penalty)
    target = weapon.hits_on or target
    if volley.smoke:
        target = min(target + rules.smoke_penalty, max(target, SIDES))
    if volley.covering_fire:
        target = min(target + rules.covering_fire_penalty, max(target, SIDES))
    table = needs(target, "dmz.to-hit", _("to hit"), HIT, MISS)
    if weapon.rerolls_ones and target > 1:
        faces = (Then(REROLL, table), *table.faces[1:])
        return DieTable(table.rule, _("{roll}, rerolling 1s", roll=table.purpose), faces, MISS)
    return table


def _firepower(dice: Dice, pool: int, volley: DmzVolley, rules: DmzRules) -> int:
    if volley.shock and (lost := volley.shock // rules.shock_per_fire_die):
        pool = max(pool - lost, 0)
        text = _("{shock} shock costs {dice}, which leaves {n}.")
        dice.note(RULE, text.given(shock=volley.shock, dice=dice_count(lost), n=pool))
    for text, holds in (
        (_("Moving halves the dice to {n}."), volley.moving),
        (_("Being pinned halves the dice to {n}."), volley.pinned),
    ):
        if holds:
            pool //= 2
            dice.note(RULE, text.given(n=pool))
    return pool


def _cut_to(left: int, pools: Counter[Rolls]) -> tuple[tuple[Rolls, int], ...]:
    """Share the dice that are left in proportion, with odd ones to the largest remainders."""
    if not left:
        return ()
    shares = {table: divmod(number * left, pools.total()) for table, number in pools.items()}
    odd = left - sum(share for share, _ in shares.values())
    lucky = sorted(shares, key=lambda table: -shares[table][1])[:odd]
    return tuple((table, share + (table in lucky)) for table, (share, _) in shares.items())
