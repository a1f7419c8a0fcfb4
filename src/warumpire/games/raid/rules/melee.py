"""A whole melee, from the dice to the loser's Honour Roll."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from warumpire.dice import MOST_DICE, Dice, DieTable
from warumpire.errors import UmpireError
from warumpire.games.raid.rules.casualties import (
    Blows,
    WoundedUnit,
    WoundsAndStun,
    check_target,
    suffer,
    take_stun,
)
from warumpire.games.raid.rules.honour import Nerve, honour_roll
from warumpire.games.raid.rules.rolls import (
    GLANCE,
    MISS,
    WOUND,
    AttackDice,
    attack_pool,
    attack_table,
)
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import FEW, SOME
from warumpire.messages import _, _n, term
from warumpire.rulings import YES_NO, Count, Flag, Named, Whole, fact, one_of, part, row_of, ruling

RULE = "raid.melee"
ATTACKER, DEFENDER = "attacker", "defender"
MELEE_WEAPON = row_of("raid.equipment", having="slot", equal_to="melee")


@dataclass(frozen=True, kw_only=True)
class Fighters(WoundedUnit):
    in_contact: int = fact(SOME, "Figures in contact")
    weapon: str = fact(MELEE_WEAPON, "Weapon", "hand-weapon")
    others: int = fact(Whole(0, 50), "Figures not in contact", 0, more=True)
    honour: int | None = fact(FEW, "Honour, if not the rank's", None, more=True)
    extra_dice: int = fact(Whole(-50, MOST_DICE), "Extra dice, as from Strengthen", 0, more=True)


@dataclass(frozen=True, kw_only=True)
class Melee:
    attacker: Fighters = part(Fighters)
    defender: Fighters = part(Fighters)
    charge: bool = fact(YES_NO, "The attacker charged", False)
    reaction: str = fact(one_of("attack", "other", "fleeing"), "The defender's reaction", "attack")


Winner = Annotated[str | None, Named(_("Winner"), _("the {value} wins"), none=_("a draw"))]


class MeleeResult(NamedTuple):
    winner: Winner
    attacker_removed: Annotated[int, Count(_n("attacker removed", "attackers removed"), quiet=True)]
    defender_removed: Annotated[int, Count(_n("defender removed", "defenders removed"), quiet=True)]
    flees: Annotated[bool, Flag(_("the loser flees"), _("nobody flees"), quiet=True)]
    attacker_markers: Annotated[
        int, Count(_n("attacker wound marker", "attacker wound markers"), minor=True)
    ]
    defender_markers: Annotated[
        int, Count(_n("defender wound marker", "defender wound markers"), minor=True)
    ]
    attacker_stun: Annotated[
        int, Count(_n("attacker stun marker", "attacker stun markers"), minor=True)
    ]
    defender_stun: Annotated[
        int, Count(_n("defender stun marker", "defender stun markers"), minor=True)
    ]


class Exchange(NamedTuple):
    winner: Winner
    dealt: Annotated[int, Count(_n("wound on the defender", "wounds on the defender"))]
    taken: Annotated[int, Count(_n("wound on the attacker", "wounds on the attacker"))]
    attacker_hits: Annotated[
        bool, Flag(_("the attacker hit"), _("the attacker missed"), minor=True)
    ]
    defender_hits: Annotated[
        bool, Flag(_("the defender hit"), _("the defender missed"), minor=True)
    ]

    @property
    def by_attacker(self) -> Blows:
        return Blows(self.dealt, self.attacker_hits)

    @property
    def by_defender(self) -> Blows:
        return Blows(self.taken, self.defender_hits)


@ruling(
    RULE,
    Melee,
    MeleeResult,
    example={
        "attacker_rank": "elite",
        "attacker_in_contact": "3",
        "defender_in_contact": "3",
        "charge": "yes",
    },
)
def melee(dice: Dice, fight: Melee, rules: RaidRules) -> MeleeResult:
    sides = {ATTACKER: fight.attacker, DEFENDER: fight.defender}

    def take(dice: Dice, name: str, blows: Blows, lost: bool) -> tuple[WoundsAndStun, bool]:
        unit = sides[name]
        harm = suffer(dice, "raid.casualties", name, unit, unit.in_contact, *blows, rules)
        fleeing = name == DEFENDER and fight.reaction == "fleeing"
        if lost and 0 < harm.removed < unit.in_contact + unit.others and not fleeing:
            return _test_nerve(dice, name, unit, harm, rules)
        return harm, False

    blows = dice.follow(exchange.apply, fight, rules)
    winner = blows.winner
    attacker, attacker_flees = dice.follow(take, ATTACKER, blows.by_defender, winner == DEFENDER)
    defender, defender_flees = dice.follow(take, DEFENDER, blows.by_attacker, winner == ATTACKER)
    return MeleeResult(
        winner,
        attacker.removed,
        defender.removed,
        attacker_flees or defender_flees,
        attacker.markers,
        defender.markers,
        attacker.stun,
        defender.stun,
    )


def _check(fight: Melee, rules: RaidRules) -> None:
    check_target(ATTACKER, fight.attacker, rules)
    check_target(DEFENDER, fight.defender, rules)
    fewer, more = sorted([fight.attacker.in_contact, fight.defender.in_contact])
    if more > fewer * rules.most_opponents:
        text = _(
            "in_contact: {more} figures cannot all be in contact with {fewer}, "
            "as one figure fights at most {most}."
        )
        raise UmpireError(text.given(more=more, fewer=fewer, most=rules.most_opponents))


def _pool(dice: Dice, name: str, fight: Melee, rules: RaidRules) -> AttackDice:
    defending = name == DEFENDER
    unit, enemy = (
        (fight.defender, fight.attacker) if defending else (fight.attacker, fight.defender)
    )
    if defending and fight.reaction == "fleeing":
        dice.note(RULE, _("A fleeing unit rolls no dice."))
        return AttackDice(0, DieTable(RULE, "", (MISS,)))
    weapon = rules.equipment[unit.weapon]
    for_the_charge = weapon.dice_if_charged if defending else rules.charge_dice
    parts = {
        _("Attack"): rules.profiles[unit.rank].attack,
        _("figures"): unit.in_contact,
        _("the charge"): fight.charge and for_the_charge,
        _("extras"): unit.extra_dice,
    }
    unready = defending and fight.reaction != "attack"
    to_hit = {_("not reacting with Attack"): unready and rules.unready_modifier}
    to_wound = {_("the weapon"): weapon.to_wound, _("armour"): -enemy.armour}
    pool = attack_pool(dice, name, parts)
    return AttackDice(pool, attack_table(dice, RULE, name, to_hit, to_wound, rules))


def attacks(dice: Dice, fight: Melee, rules: RaidRules) -> tuple[AttackDice, AttackDice]:
    _check(fight, rules)
    return _pool(dice, ATTACKER, fight, rules), _pool(dice, DEFENDER, fight, rules)


@ruling(RULE, Melee, Exchange)
def exchange(dice: Dice, fight: Melee, rules: RaidRules) -> Exchange:
    """Both sides roll. The one with more wounds wins, and failing that the one with more hits."""
    attack, defence = dice.follow(attacks, fight, rules)
    attacker = dice.tally(*attack)
    dice.hand_to(DEFENDER)
    defender = dice.tally(*defence)
    dealt, taken = attacker[WOUND], defender[WOUND]
    lead, text = dealt - taken, _("The {role} wins on wounds.")
    if not lead:
        lead = attacker[GLANCE] - defender[GLANCE]
        text = _("The {role} wins on hits, the wounds being equal.")
    winner = winner_by(lead)
    dice.note(RULE, text.given(role=term(winner)) if winner else _("Wounds and hits are equal."))
    hits = dealt > 0 or attacker[GLANCE] > 0, taken > 0 or defender[GLANCE] > 0
    return Exchange(winner, dealt, taken, *hits)


def winner_by(lead: int) -> str | None:
    return ATTACKER if lead > 0 else DEFENDER if lead < 0 else None


def _test_nerve(
    dice: Dice, name: str, unit: Fighters, harm: WoundsAndStun, rules: RaidRules
) -> tuple[WoundsAndStun, bool]:
    """The loser's Honour Roll. Gives its harm afterwards, and whether it flees."""
    text = _("The {role} lost a figure and the melee, so takes an Honour Roll.", role=term(name))
    dice.note(RULE, text)
    honour = rules.profiles[unit.rank].honour if unit.honour is None else unit.honour
    nerve = Nerve(honour=honour, stun=harm.stun, title=unit.title)
    if honour_roll(dice, nerve, rules).passed:
        return harm, False
    if not unit.title or not rules.titles[unit.title].never_flees:
        return harm, True
    shaken = replace(unit, markers=harm.markers, stun=harm.stun)
    left = unit.in_contact + unit.others - harm.removed
    more = take_stun(dice, "raid.damage", name, shaken, left, rules)
    return more._replace(removed=harm.removed + more.removed), False
