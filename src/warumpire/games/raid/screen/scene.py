"""A game on screen as anyone may see it."""

from collections.abc import Iterator

from warumpire.board.scene import DrawnToken, Model, Scene, Zone
from warumpire.engine import Sees
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.messages import _, joined
from warumpire.scenario.survey import zones_of

DRESSED = ("samurai", "ashigaru", "monk", "ninja", "undead")
"""The titles that have a look of their own."""


def scene(game: RaidState, sees: Sees, rules: RaidRules) -> Scene | None:
    if not game.on_screen:
        return None
    targets = dict.fromkeys(id for each in game.mission.objectives for id in each.targets)
    done = tuple(id for id in targets if any(game.has_done(side, id) for side in game.sides))
    tokens = (
        DrawnToken(id, game.mission.tokens[id].name, t.at, id in done)
        for id, t in game.tokens.items()
        if not t.bearer
    )
    survey = RaidSurvey(game, rules)
    return survey.scene(
        game.scenario,
        burning=tuple(fire.id for fire in game.burning()),
        fire_reach=rules.fire_reach.cm,
        done=done,
        zones=tuple(_zones(game, rules)),
        tokens=tuple(tokens),
        models=tuple(model for unit in game.units.values() for model in _models(survey, unit)),
    )


def _zones(game: RaidState, rules: RaidRules) -> Iterator[Zone]:
    for side, edge in game.edges.items() if not game.turn else ():
        for outline, _rest in zones_of(game.mission, side, edge, rules.zone_depth.cm):
            yield Zone(game.names[side], outline, side)
    objectives = game.objectives(rules)
    for area in dict.fromkeys(filter(None, map(objectives.area_of, objectives))):
        yield Zone(area.name, area.outline)


def _emblem(unit: RaidUnit, rules: RaidRules) -> str:
    if unit.is_a("creature", rules):
        return "claws"
    if ranged := unit.item("ranged", rules):
        return "gun" if rules.equipment[ranged].reloads else "bow"
    weapon = rules.equipment[unit.item("melee", rules) or "hand-weapon"]
    return "spear" if weapon.dice_if_charged else "great" if weapon.to_wound else "sword"


def _dress(unit: RaidUnit, rules: RaidRules) -> str:
    if unit.is_a("creature", rules):
        return "creature"
    if unit.title in DRESSED:
        return unit.title
    return "" if unit.is_a("warrior", rules) and not unit.item("armour", rules) else "samurai"


def _models(survey: RaidSurvey, unit: RaidUnit) -> Iterator[Model]:
    rules, bearers = survey.rules, {token.figure for token in survey.game.tokens.values()}
    signs, dress = "✚" * unit.markers + "✱" * unit.stun, _dress(unit, rules)
    for model in survey.models(
        unit,
        _emblem(unit, rules),
        joined([*filter(None, [signs]), *[_("fleeing")] * unit.fleeing]),
        active=survey.game.activation_of(unit) is not None,
        used=unit.used,
        general=unit.general,
        leader=unit.general or unit.is_a("hero", rules),
        mounted=bool(unit.item("mount", rules)),
    ):
        yield model._replace(marks=model.marks + ("carrying",) * (model.id in bearers), dress=dress)
