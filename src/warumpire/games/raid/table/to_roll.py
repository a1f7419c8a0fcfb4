"""What players who roll for themselves are told to throw. The rulings work out every number."""

from collections.abc import Sequence
from dataclasses import replace

from warumpire.dice import Rehearsal
from warumpire.games.raid.rules import melee, rolls, shooting
from warumpire.games.raid.settings import RaidRules
from warumpire.lengths import Length
from warumpire.messages import Words, _, _n, joined


def shot(volley: shooting.RaidVolley, limits: Sequence[Length], rules: RaidRules) -> Words:
    """For all the figures that could shoot, in each band of range."""

    def aim(limit: Length, cover: bool) -> rolls.AttackDice:
        at = replace(volley, range=limit, target=replace(volley.target, cover=cover))
        aimed = shooting.aim(Rehearsal(), at, rules)
        assert aimed, "Every limit is within the weapon's range."
        return aimed

    limits = limits[:1] if volley.hold_and_shoot else limits
    in_the_open = [aim(limit, cover=False) for limit in limits]
    by_range = _("{needed}+") if volley.hold_and_shoot else _("{needed}+ to {limit}")
    text = _n(
        "{n} die, to hit on {open:, } (in cover {cover:, }), to wound on {wound}+.",
        "{n} dice, to hit on {open:, } (in cover {cover:, }), to wound on {wound}+.",
        in_the_open[0].number,
        open=[
            by_range.given(needed=attack.hits_on, limit=limit)
            for limit, attack in zip(limits, in_the_open, strict=True)
        ],
        cover=[_("{needed}+", needed=aim(limit, cover=True).hits_on) for limit in limits],
        wound=in_the_open[0].wounds_on,
    )
    fewer = _("One die fewer for each figure that cannot shoot.") if volley.figures > 1 else ""
    return joined([text, fewer])


def fight(situation: melee.Melee, names: Sequence[str], rules: RaidRules) -> Words:
    """`names` are the attacker's and the defender's."""
    lines = []
    for name, attack in zip(names, melee.attacks(Rehearsal(), situation, rules), strict=True):
        text = _n(
            "{unit}: {n} die, {hit}+ to hit, {wound}+ to wound.",
            "{unit}: {n} dice, {hit}+ to hit, {wound}+ to wound.",
            attack.number,
            hit=attack.hits_on,
            wound=attack.wounds_on,
        )
        lines.append((text if attack.number else _("{unit}: no dice.")).given(unit=name))
    return joined(lines, "\n")


def attempt(rules: RaidRules) -> Words:
    needed = rolls.interact_table(Rehearsal(), "raid.interact", rules).lowest(rolls.SUCCESS)
    return _("A die for each figure that touches it. One {needed}+ is enough.", needed=needed)
