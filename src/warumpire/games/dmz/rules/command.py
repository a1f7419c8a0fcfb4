"""Command dice and force morale."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from warumpire.dice import D6, MOST_DICE, Dice, DieTable, Tally
from warumpire.games.dmz.settings import SOME, DmzRules
from warumpire.games.dmz.tables import QUALITY
from warumpire.messages import _, _n, terms
from warumpire.rulings import Count, Flag, Named, Usually, Whole, fact, row_of, ruling

POINT, SIX = terms("Chain of Command point", "six")
ACTIVATES = terms("team", "squad", "junior leader", "senior leader")
COMMAND_DIE = DieTable("dmz.command-dice", _("for command"), (*ACTIVATES, POINT, SIX))


@dataclass(frozen=True, kw_only=True)
class Hand:
    hand: int = fact(Whole(1, MOST_DICE), "Command dice", Usually("dmz.command-dice"))


class Command(NamedTuple):
    sixes: Annotated[int, Count(_n("six", "sixes"))]
    chain_points: Annotated[int, Count(_n("Chain of Command point", "Chain of Command points"))]
    plays_again: Annotated[bool, Flag(_("you play again"), _("the opponent plays next"))]
    turn_ends: Annotated[bool, Flag(_("the turn ends"), _("the turn goes on"), minor=True)]
    event: Annotated[bool, Flag(_("a random event"), _("no event"), minor=True)]


@ruling("dmz.command-dice", Hand, Command, example={}, headline="plays_again")
def command_dice(dice: Dice, player: Hand, rules: DmzRules) -> Command:
    return read_hand(dice, dice.tally(player.hand, COMMAND_DIE), rules)


def read_hand(dice: Dice, hand: Tally, rules: DmzRules) -> Command:
    rule, sixes = "dmz.command-dice", hand[SIX]
    plays_again = sixes >= rules.sixes_to_play_again
    turn_ends = sixes >= rules.sixes_to_end_turn
    event = sixes >= rules.sixes_for_event
    text = _n(
        "With {n} six, the next phase is the opponent's.",
        "With {n} sixes, the next phase is the opponent's.",
    )
    if plays_again:
        text = _n(
            "With {n} six, the next phase is yours.", "With {n} sixes, the next phase is yours."
        )
    dice.note(rule, text.given(n=sixes))
    if turn_ends:
        dice.note(rule, _("The turn ends after this phase."))
    if event:
        dice.note(rule, _("You also gain a whole Chain of Command die, and roll a random event."))
    return Command(sixes, hand[POINT], plays_again, turn_ends, event)


@dataclass(frozen=True, kw_only=True)
class Troops:
    quality: str = fact(QUALITY, "Troop quality", "regular")


class Morale(NamedTuple):
    morale: Annotated[int, Named(_("Force morale"), _("force morale {value}"))]


@ruling("dmz.morale-start", Troops, Morale, example={"quality": "regular"})
def morale_start(dice: Dice, troops: Troops, rules: DmzRules) -> Morale:
    rule, quality = "dmz.morale-start", rules.qualities[troops.quality]
    score = dice.total(D6, rule, _("for force morale")) + quality.morale_bonus
    if quality.morale_bonus:
        text = _("{quality} troops count {bonus:+}, making {n}.")
        dice.note(rule, text.given(quality=quality.name, bonus=quality.morale_bonus, n=score))
    ladder = rules.starting_morale
    return Morale(ladder[min(max(score, 1), len(ladder)) - 1])


@dataclass(frozen=True, kw_only=True)
class Blow:
    setback: str = fact(row_of("dmz.setbacks"), "Setback")
    morale: int = fact(SOME, "Force morale before it", 9)


class Spirit(NamedTuple):
    lost: Annotated[int, Count(_n("point of morale lost", "points of morale lost"))]
    morale: Annotated[int, Named(_("Force morale"), _("force morale {value}"))]
    dice_lost: Annotated[int, Count(_n("command die fewer", "command dice fewer"), minor=True)]
    defeated: Annotated[bool, Flag(_("defeated"), _("fights on"), minor=True)]


@ruling("dmz.force-morale", Blow, Spirit, example={"setback": "jl-killed", "morale": "6"})
def force_morale(dice: Dice, blow: Blow, rules: DmzRules) -> Spirit:
    roll = dice.total(D6, "dmz.force-morale", _("for the setback"))
    return spirit_after(dice, blow, rules.setbacks[blow.setback].losses[roll - 1], rules)


def spirit_after(dice: Dice, blow: Blow, lost: int, rules: DmzRules) -> Spirit:
    morale, setback = max(blow.morale - lost, 0), rules.setbacks[blow.setback]
    text = _("{setback}: that roll costs {n}, which leaves {morale}.")
    dice.note("dmz.force-morale", text.given(setback=setback.name, n=lost, morale=morale))
    if not morale:
        dice.note("dmz.low-morale", _("With no morale left, the force is defeated."))
        return Spirit(lost, morale, dice_lost=0, defeated=True)
    if morale <= rules.jump_off_lost_at < blow.morale:
        dice.note("dmz.low-morale", _("The opponent removes a jump-off point, at no further test."))
    return Spirit(lost, morale, dice_lost(morale, rules), defeated=False)


def dice_lost(morale: int, rules: DmzRules) -> int:
    return rules.command_dice_lost[morale - 1] if 0 < morale <= len(rules.command_dice_lost) else 0
