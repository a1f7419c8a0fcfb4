"""Pictures of a shot or a charge, drawn from the very lines and paths that the ruling would use."""

from fractions import Fraction
from math import inf

from warumpire.board.bases import in_contact
from warumpire.board.scene import Ghost, Ring, Sketch, Stroke
from warumpire.dice import distribution
from warumpire.engine import Preview
from warumpire.games.raid import movement
from warumpire.games.raid.play.ground import Sight
from warumpire.games.raid.play.screen import closing
from warumpire.games.raid.play.screen.survey import Survey
from warumpire.games.raid.play.state import Group, Unit
from warumpire.games.raid.tables import BANDS
from warumpire.lengths import CM, Length, measured
from warumpire.numerals import percent
from warumpire.words import counted


def _refused(
    survey: Survey, group: Group, target: Unit, limit: Length, rule: str, rings: tuple[Ring, ...]
) -> Preview:
    seen = min(survey.aims(group, target, inf), default=None)
    if seen is None:
        dark = f" At night, sight is {survey.rules.night_sight}." * survey.mission.night
        return Preview(
            f"{target.does('is')} out of sight.{dark}", Sketch(rings), False, "raid.sight"
        )
    far = measured(seen.distance, CM, limit)
    line = Stroke((seen.line.a, seen.line.b), str(far), good=False)
    return Preview(
        f"{target.does('is')} {far} away, and the limit is {limit}.",
        Sketch(rings, (line,)),
        False,
        rule,
    )


def shot_in_prospect(
    survey: Survey, group: Group, target: Unit, weapon: str
) -> tuple[Preview, Sight | None]:
    limits, bases = survey.rules.equipment[weapon].ranges or (), tuple(survey.bases(group).values())
    rings = tuple(
        Ring(bases, at.cm, f"{band} {at}") for band, at in zip(BANDS, limits, strict=True)
    )
    aims = sorted(survey.aims(group, target, limits[-1].cm))
    if not aims:
        return _refused(survey, group, target, limits[-1], "raid.shoot", rings), None
    sight = survey.sight(aims, group, target, limits)
    nearest = {aim.shooter: aim for aim in reversed(aims)}.values()
    lines = tuple(Stroke((a.line.a, a.line.b), str(sight.range) * (a is aims[0])) for a in nearest)
    band = next(band for band, limit in zip(BANDS, limits, strict=True) if sight.range <= limit)
    shooters, cover = counted(sight.shooters, "shooter"), ", in cover" * sight.cover
    text = f"{shooters} at {sight.range}, {band} range{cover}."
    return Preview(text, Sketch(rings, lines), rule="raid.shoot"), sight


def charge_in_prospect(
    survey: Survey, group: Group, target: Unit, charging: bool
) -> tuple[Preview, tuple[int, int] | None]:
    """With the figures of each that would be in contact on the best roll."""
    unit, rules, bases = group.unit, survey.rules, survey.bases(group)
    longest, rule = (
        (unit.charge_range(rules), "raid.charge") if charging else (rules.melee_move, "raid.melee")
    )
    rings = (Ring(tuple(bases.values()), longest.cm, str(longest)),)
    if charging and not any(survey.aims(group, target, longest.cm)):
        return _refused(survey, group, target, longest, rule, rings), None
    moves = closing.charge(survey, group, target, longest.cm, advance=charging)
    ends, enemies = bases | {id: move.end for id, move in moves.items()}, survey.bases(target.whole)
    pairs = [
        (own, id)
        for own, end in ends.items()
        for id, enemy in enemies.items()
        if in_contact(end, enemy)
    ]
    paths = tuple(
        Stroke(tuple(step.spot[:2] for step in move.path), good=bool(pairs))
        for move in moves.values()
    )
    sketch = Sketch(
        rings, paths, tuple(Ghost(id, move.end, bool(pairs)) for id, move in moves.items())
    )
    if not pairs:
        return Preview(
            f"No way into contact within {longest}. It would only advance.", sketch, rule=rule
        ), None
    own, facing = (len(set(side)) for side in zip(*pairs, strict=True))
    text = f"{own} against {facing} in contact."
    brief, reaches = "", Fraction(1)
    if charging:
        needed = min(moves[id].path[-1].cost for id, _ in pairs)
        reaches = _chance_to_reach(survey, unit, needed)
        chance = percent(reaches)
        text = f"Reaches on {chance} of rolls, at {measured(needed, CM, longest)}. At best, {text}"
        brief = f"{chance} to reach"
    return Preview(text, sketch, rule=rule, brief=brief, chance=float(reaches)), (own, facing)


def _chance_to_reach(survey: Survey, unit: Unit, needed: float) -> Fraction:
    if unit.shambles(survey.rules):
        return Fraction(1)
    reaches = distribution(movement.charge.apply, unit.move(survey.rules), survey.rules).weights
    return Fraction(
        sum(weight for reach, weight in reaches.items() if reach.cm + 0.005 >= needed),
        sum(reaches.values()),
    )
