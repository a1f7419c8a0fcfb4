"""Pioneers in a game of DMZ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from warumpire.board.scenery import Fieldwork
from warumpire.engine import Card, Entrant, Field, Sees, Stored, pick
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.screen.survey import DmzSurvey
from warumpire.games.dmz.sequence.supports import NOBODY, Shop
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Support, Written
from warumpire.games.dmz.troops import RESERVE
from warumpire.games.pioneers.building import build, given_pioneers, works_cards
from warumpire.games.pioneers.fieldworks import Built, fieldworks
from warumpire.games.pioneers.in_dmz import PIONEERS
from warumpire.games.pioneers.in_dmz.force import ROLE, RULE, SkilledSquad, price
from warumpire.games.pioneers.in_dmz.settings import DmzPioneerRules
from warumpire.games.pioneers.settings import PioneerRules
from warumpire.games.pioneers.siting import Plot
from warumpire.messages import _
from warumpire.numerals import as_number
from warumpire.scenario.survey import zones_around


@dataclass
class SkilledSquads(Stored):
    levels: dict[str, str] = field(default_factory=dict)
    """By the squad's id."""
    given: str | None = None
    """A level that the side has by agreement, for a squad of its choice."""


built, skilled = PIONEERS.state(Built), PIONEERS.secrets(SkilledSquads)


@PIONEERS.on(hooks.MUSTERED)
def mustered(rules: DmzRules, game: DmzState, side: DmzSide, entrant: Entrant) -> None:
    """In a campaign the roster says who has the skill, and the force's list no longer does."""
    own = skilled(game, side.id)
    own.given = entrant.skills.get(PIONEERS.id)
    if side.in_campaign:
        side.listed = [entry for entry in side.listed if not entry.get("pioneer")]
        for id, unit in entrant.roster.items():
            level = unit.skills.get(PIONEERS.id)
            if level and unit.figures and f"{side.id}-{id}" in game.squads:
                own.levels[f"{side.id}-{id}"] = level


@PIONEERS.modifies(hooks.SUPPORT_POINTS)
def paid_for(play: DmzPlay, points: Fraction, side: DmzSide) -> Fraction:
    """A campaign's pioneers are always there, at the price of the level that they have now."""
    for id, level in skilled(play.game, side.id).levels.items():
        cost = price(level, play.rules)
        points = max(points - cost, Fraction())
        text = _("{squad}'s skill costs {n}.", squad=play.game.squads[id].name, n=as_number(cost))
        play.say(RULE, text, side.id)
    return points


@PIONEERS.modifies(hooks.SHOP_FIELDS)
def for_sale(shop: Shop, fields: list[Field]) -> list[Field]:
    rules, side = shop.rules, shop.side
    if shop.row_for(ROLE) and not (side.in_campaign or skilled(shop.game, side.id).given):
        cost = as_number(rules.of(DmzPioneerRules).pioneer_level_cost)
        levels = {level.id: level.name for level in rules.of(PioneerRules).levels.values()}
        fields.append(shop.squad_field("pioneers-are", _("Pioneers ({cost} a level)", cost=cost)))
        fields.append(pick("pioneer-level", _("Their level"), levels))
    return fields


@PIONEERS.modifies(hooks.BASKET)
def bought(shop: Shop, basket: list[Written], facts: Mapping[str, Any]) -> list[Written]:
    if (squad := facts.get("pioneers-are", NOBODY)) != NOBODY and (row := shop.row_for(ROLE)):
        basket.append({"option": row.id, "squad": squad, "pioneer": facts["pioneer-level"]})
    return basket


@PIONEERS.on(hooks.DELIVERED)
def trained(play: DmzPlay, side: DmzSide, entry: SkilledSquad, _: Support | None) -> None:
    if entry.pioneer and play.rules.supports[entry.option].role == ROLE:
        skilled(play.game, side.id).levels[f"{side.id}-squad-{entry.squad}"] = entry.pioneer


@PIONEERS.on(hooks.PREPARING)
def set_to_work(play: DmzPlay) -> None:
    game = play.game
    for side in game.sides:
        own, teams = skilled(game, side), [t for t in game.teams_of(side, RESERVE) if t.squad]
        known = {team.squad: game.squads[team.squad].name for team in teams if not team.hidden}
        if own.given and known:
            own.levels = {given_pioneers(play, side, own.given, known): own.given}
        for squad in dict.fromkeys(team.squad for team in teams if team.squad in own.levels):
            name, plot = game.squads[squad].name, _plot(play, side) if game.on_screen else None
            play.reveal()
            built(game).works += build(play, side, name, own.levels[squad], plot)


def _plot(play: DmzPlay, side: str) -> Plot:
    game, survey = play.game, DmzSurvey(play.game, play.rules)
    sites = [site.base.at for site in game.sides[side].sites]
    zones = zones_around(game.mission, side, sites, play.rules.of(DmzPioneerRules).works_reach.cm)
    return Plot(survey.terrain, zones, survey.heading(side))


@PIONEERS.offers(hooks.BUILT)
def works_on_the_map(rules: DmzRules, game: DmzState) -> tuple[Fieldwork, ...]:
    return fieldworks(game, built(game).works, rules.of(PioneerRules))


@PIONEERS.offers(hooks.CARDS)
def cards(rules: DmzRules, game: DmzState, sees: Sees, after: Support | None) -> Iterator[Card]:
    return works_cards([] if after else built(game).works, rules.of(PioneerRules))
