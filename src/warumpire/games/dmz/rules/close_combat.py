"""Close combat between infantry."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from warumpire.dice import FACES, Dice, DieTable
from warumpire.errors import UmpireError
from warumpire.games.dmz.rules.hits import KILL, MEN, MISS, SHOCK_MARKERS
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import COVER, FEW, QUALITY
from warumpire.lengths import INCH, Length
from warumpire.messages import _, _n, _p, term, terms
from warumpire.rulings import YES_NO, Count, Named, Whole, fact, part, ruling

RULE = "dmz.close-combat"
[KILL_AND_SHOCK] = terms("kill with a shock")
ATTACKER, DEFENDER = terms("attacker", "defender")
FALLS_BACK, BREAKS, WIPED_OUT = terms("falls-back", "breaks", "is-wiped-out")


@dataclass(frozen=True, kw_only=True)
class Combatants:
    men: int = fact(MEN, "Men")
    assault_rifles: int = fact(FEW, "With assault rifles or submachine guns", 0)
    initiative: int = fact(FEW, "Leaders' initiatives", 0)
    quality: str = fact(QUALITY, "Quality", "regular")
    shock: int = fact(SHOCK_MARKERS, "Shock", 0)
    teams: int = fact(Whole(1, 50), "Teams", 1, more=True)
    aggressive: bool = fact(YES_NO, "Aggressive troops", False, more=True)
    pinned: bool = fact(YES_NO, "Pinned", False, more=True)


@dataclass(frozen=True, kw_only=True)
class Assault:
    attacker: Combatants = part(Combatants)
    defender: Combatants = part(Combatants)
    movement_dice: int = fact(Whole(0, 10), "Movement dice the attacker used", 2)
    cover: str = fact(COVER, "The defender's cover", "open")
    light_guns: int = fact(FEW, "Defending light machine guns in arc", 0)
    tripod_guns: int = fact(FEW, "Defending tripod guns in arc", 0, more=True)
    rear: bool = fact(YES_NO, "The defender is hit in the rear", False, more=True)


class Combat(NamedTuple):
    winner: Annotated[str | None, Named(_("Winner"), _("the {value} wins"), none=_("nobody wins"))]
    attackers_killed: Annotated[int, Count(_n("attacker killed", "attackers killed"), quiet=True)]
    defenders_killed: Annotated[int, Count(_n("defender killed", "defenders killed"), quiet=True)]
    loser: Annotated[str | None, Named(_("The loser"), _("the loser {value}"), minor=True)]
    retreat_in: Annotated[
        int | float, Named(_("Retreat, in inches"), _('retreating {value}"'), minor=True)
    ]
    attacker_shock: Annotated[
        int, Named(_("Attacker's shock"), _("attacker on {value} shock"), minor=True)
    ]
    defender_shock: Annotated[
        int, Named(_("Defender's shock"), _("defender on {value} shock"), minor=True)
    ]


class _Left(NamedTuple):
    """What is left of one side."""

    men: int
    shock: int


class _Fight(NamedTuple):
    attacker: _Left
    defender: _Left
    first_round: bool


@ruling(
    "dmz.close-combat",
    Assault,
    Combat,
    example={
        "attacker_men": "6",
        "attacker_assault_rifles": "4",
        "defender_men": "5",
        "cover": "light",
    },
)
def close_combat(dice: Dice, assault: Assault, rules: DmzRules) -> Combat:
    for name, side in (("attacker", assault.attacker), ("defender", assault.defender)):
        if side.assault_rifles > side.men:
            text = _("{field}: {n} is more than its men.")
            raise UmpireError(text.given(field=f"{name}_assault_rifles", n=side.assault_rifles))
    advantage = assault.attacker.men - assault.defender.men

    def strike(dice: Dice, attacking: bool, own: _Left, enemy: _Left, first_round: bool) -> _Left:
        pool = dice.follow(pool_of, attacking, own, first_round)
        killed, shock = dice.follow(_kills, attacking, pool, enemy.men, rules)
        return _Left(enemy.men - killed, enemy.shock + shock if killed < enemy.men else 0)

    def pool_of(dice: Dice, attacking: bool, own: _Left, first_round: bool) -> int:
        return _pool(dice, assault, attacking, own, first_round, rules)

    def one_round(dice: Dice, fight: _Fight) -> _Fight:
        attacker, defender, first_round = fight
        defender_left = dice.follow(strike, True, attacker, defender, first_round)
        attacker_left = dice.follow(strike, False, defender, attacker, first_round)
        return _Fight(attacker_left, defender_left, first_round=False)

    def decided(fight: _Fight) -> bool:
        attackers, defenders = fight.attacker.men, fight.defender.men
        return attackers - defenders != advantage or not attackers or not defenders

    start = [_Left(side.men, side.shock) for side in (assault.attacker, assault.defender)]
    opening = _Fight(start[0], start[1], first_round=True)
    end, _rounds = dice.repeat(one_round, opening, until=decided, at_most=rules.combat_rounds)
    return _aftermath(dice, assault, end, rules)


def _pool(
    dice: Dice, assault: Assault, attacking: bool, left: _Left, first_round: bool, rules: DmzRules
) -> int:
    side, enemy = assault.attacker, assault.defender
    if not attacking:
        side, enemy = enemy, side
    holding = first_round and not attacking
    levels_above = rules.qualities[side.quality].level - rules.qualities[enemy.quality].level
    modifiers = {
        _("leaders"): side.initiative * rules.dice_per_initiative,
        _("quality"): max(levels_above, 0) * rules.dice_per_quality,
        _("the enemy's move"): holding * assault.movement_dice * rules.dice_per_movement_die,
        _p("cause", "shock"): -(left.shock // rules.shock_per_combat_die),
        _("aggression"): side.aggressive * left.men // rules.aggressive_per_die,
        _("assault rifles"): min(side.assault_rifles, left.men) * rules.dice_per_assault_rifle,
        _("light guns"): holding * assault.light_guns * rules.dice_per_light_gun,
        _("tripod guns"): holding * assault.tripod_guns * rules.dice_per_tripod_gun,
    }
    pool = left.men * rules.combat_dice + sum(modifiers.values())
    if holding and (per := rules.cover[assault.cover].defence_per):
        modifiers[_("cover")] = max(pool, 0) // per
        pool += modifiers[_("cover")]
    reasons = [
        _n("{dice} for {n} man", "{dice} for {n} men", left.men, dice=left.men * rules.combat_dice),
        *(_("{n:+} for {cause}", n=n, cause=cause) for cause, n in modifiers.items() if n),
    ]
    halved = {
        _("halved from the rear"): holding and assault.rear,
        _("halved as pinned"): side.pinned,
    }
    for why in filter(halved.get, halved):
        pool //= 2
        reasons.append(why)
    pool, who = max(pool, 1), term(ATTACKER if attacking else DEFENDER)
    text = _n("The {role} has {n} die: {causes:, }.", "The {role} has {n} dice: {causes:, }.", pool)
    dice.note("dmz.close-dice", text.given(role=who, causes=reasons))
    return pool


def opening_dice(dice: Dice, assault: Assault, attacking: bool, rules: DmzRules) -> int:
    side = assault.attacker if attacking else assault.defender
    return _pool(dice, assault, attacking, _Left(side.men, side.shock), True, rules)


def kill_table(role: str, rules: DmzRules) -> DieTable:
    faces = tuple(
        KILL_AND_SHOCK
        if face >= rules.combat_shock_on
        else KILL
        if face >= rules.combat_kill_on
        else MISS
        for face in FACES
    )
    return DieTable(RULE, _("for the {role}", role=term(role)), faces, MISS)


def _kills(dice: Dice, attacking: bool, pool: int, men: int, rules: DmzRules) -> tuple[int, int]:
    """Kills and shock. Once all the men are dead, the shock no longer matters."""
    who = ATTACKER if attacking else DEFENDER
    dice.hand_to(who)
    results = dice.tally(pool, kill_table(who, rules))
    shock = results[KILL_AND_SHOCK]
    if shock >= men or shock + results[KILL] >= men:
        return men, 0
    return shock + results[KILL], shock


def combat_with(
    dice: Dice, assault: Assault, killed: tuple[int, int], shock: tuple[int, int], rules: DmzRules
) -> Combat:
    """The end of a combat in which the attacker and the defender took this much harm."""
    attacker, defender = (
        _Left(side.men - dead, side.shock + more)
        for side, dead, more in zip(
            (assault.attacker, assault.defender), killed, shock, strict=True
        )
    )
    return _aftermath(dice, assault, _Fight(attacker, defender, first_round=False), rules)


def _aftermath(dice: Dice, assault: Assault, end: _Fight, rules: DmzRules) -> Combat:
    attacker, defender = end.attacker, end.defender
    killed = (assault.attacker.men - attacker.men, assault.defender.men - defender.men)
    margin = abs(killed[0] - killed[1])
    if not attacker.men and not defender.men:
        dice.note(RULE, _("Both sides are wiped out."))
        return Combat(None, *killed, None, 0, 0, 0)
    attacker_wins = not defender.men or (attacker.men > 0 and killed[1] > killed[0])
    if attacker_wins:
        fate, retreat, shock = dice.follow(_beaten, defender, assault.defender.teams, margin, rules)
        return Combat(ATTACKER, *killed, fate, retreat, attacker.shock, shock)
    fate, retreat, shock = dice.follow(_beaten, attacker, assault.attacker.teams, margin, rules)
    return Combat(DEFENDER, *killed, fate, retreat, shock, defender.shock)


def _beaten(
    dice: Dice, loser: _Left, teams: int, margin: int, rules: DmzRules
) -> tuple[str, int | float, int]:
    """The loser's fate, how far it goes in inches, and the shock that it ends with."""
    distance: Length
    if not loser.men:
        dice.note(RULE, _("A side that is wiped out has lost."))
        return WIPED_OUT, 0, 0
    if not margin:
        fate, distance, shock = FALLS_BACK, rules.fall_back[0], loser.shock
        text = _("Every round was tied, so the attacker falls back {distance}.")
    elif margin <= len(rules.fall_back):
        fate, distance = FALLS_BACK, rules.fall_back[margin - 1]
        shock = loser.shock + margin * min(teams, loser.men)
        text = _("Beaten by {n}, the loser falls back {distance} with {n} more shock a team.")
    else:
        fate, distance = BREAKS, rules.combat_run
        shock = max(loser.shock, loser.men * rules.breaks_at)
        text = _("Beaten by {n}, the loser breaks and runs {distance}.")
    dice.note(RULE, text.given(n=margin, distance=distance))
    return fate, distance.number(INCH), shock
