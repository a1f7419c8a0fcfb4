"""The solo opponent's orders to attack, each with the dice that the player is to throw for it."""

from warumpire.dice import Rehearsal
from warumpire.games.raid import night
from warumpire.games.raid.ground import RaidSight
from warumpire.games.raid.rules import melee, shooting
from warumpire.games.raid.sequence import fighting, shots
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.messages import Message, Words, _, _n, joined


def shot(
    unit: RaidUnit, target: RaidUnit, span: tuple[float, float], game: RaidState, rules: RaidRules
) -> tuple[Words, Words]:
    """The order and its detail. The target is known to be between these centimetres away."""
    weapon, (near, far) = unit.ready_weapon(rules), span
    limits = night.ranges_in_sight(weapon, game, rules)
    limits = [each for each in limits if each.cm > near] or list(limits[-1:])
    limits = limits[: 1 + sum(each.cm < far for each in limits)]

    def needs(cover: bool) -> tuple[int, list[Words]]:
        sights = (RaidSight(limit, cover, unit.figures, target.whole) for limit in limits)
        volleys = (shots.volley(unit, target, sight, weapon, rules) for sight in sights)
        aims = [aim for each in volleys if (aim := shooting.aim(Rehearsal(), each, rules))]
        text = _("{needed}+ within {limit}") if limits[1:] else _("{needed}+")
        by_range = zip(aims, limits, strict=True)
        return aims[0].number, [text.given(needed=a.hits_on, limit=end) for a, end in by_range]

    dice, scores = needs(cover=False)
    told = _n(
        "{unit}: shoot at {target} with {n} die, on {scores:or}.",
        "{unit}: shoot at {target} with {n} dice, on {scores:or}.",
    )
    in_cover = _("If it is in cover: {scores:or}.", scores=needs(cover=True)[1])
    fewer = _("One die fewer for each figure that cannot shoot.") if unit.figures > 1 else ""
    order = told.given(n=dice, unit=unit.name, target=target.name, scores=scores)
    return order, joined([in_cover, fewer])


def fight(unit: RaidUnit, target: RaidUnit, charge: bool, rules: RaidRules) -> Message:
    """With every figure in contact that could be."""
    own = min(unit.figures, target.figures * rules.most_opponents)
    situation = fighting.melee_of(
        unit, target, (own, min(target.figures, own)), "attack", charge, rules
    )
    attack, _defence = melee.attacks(Rehearsal(), situation, rules)
    told = _n(
        "{unit}: attack {target} with {n} die, on {needed}+.",
        "{unit}: attack {target} with up to {n} dice, on {needed}+.",
    )
    if charge:
        told = _n(
            "{unit}: charge {target} with {n} die, on {needed}+.",
            "{unit}: charge {target} with up to {n} dice, on {needed}+.",
        )
    return told.given(n=attack.number, unit=unit.name, target=target.name, needed=attack.hits_on)
