"""The Kit Carson scout in play."""

from collections.abc import Iterator, Mapping
from typing import Any

from warumpire.dice import Dice
from warumpire.engine import Field, Form, switch
from warumpire.games.dmz import hooks
from warumpire.games.dmz.force import Purchase
from warumpire.games.dmz.ground import DmzPlay, Troops
from warumpire.games.dmz.screen.survey import DmzSurvey, inches
from warumpire.games.dmz.sequence.harm import bury
from warumpire.games.dmz.sequence.supports import NOBODY, Shop, priced
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Support, Written
from warumpire.games.dmz.supplements.scout import SCOUT
from warumpire.games.dmz.supplements.scout.rules import (
    AmbushRange,
    Loyalty,
    Service,
    scout_ambush,
    scout_loyalty,
    with_scout,
)
from warumpire.games.dmz.supplements.scout.settings import ScoutRules
from warumpire.games.dmz.tables import YEAR
from warumpire.games.dmz.troops import ABOARD, RESERVE, TABLE, DmzUnit
from warumpire.lengths import Length
from warumpire.messages import _


@SCOUT.modifies(hooks.SHOP_FIELDS)
def for_hire(shop: Shop, fields: list[Field]) -> list[Field]:
    first = shop.rules.of(ScoutRules).scouting[shop.side.platoon].scout_from
    if (row := shop.row_for(SCOUT.id)) and first and (shop.side.year or first) >= first:
        fields.append(shop.squad_field("scout-with", priced(row)))
        label = _("The year, which this force does not give. Scouts came in {first}", first=first)
        fields += [] if shop.side.year else [Field("year", label, YEAR, first)]
    return fields


@SCOUT.modifies(hooks.BASKET)
def hired(shop: Shop, basket: list[Written], facts: Mapping[str, Any]) -> list[Written]:
    if (squad := facts.get("scout-with", NOBODY)) != NOBODY and (row := shop.row_for(SCOUT.id)):
        basket.append({"option": row.id, "squad": squad})
    return basket


@SCOUT.on(hooks.DELIVERED)
def joins_a_team(play: DmzPlay, side: DmzSide, entry: Purchase, _: Support | None) -> None:
    teams = [t for t in play.game.teams.values() if t.squad == f"{side.id}-squad-{entry.squad}"]
    if teams and play.rules.supports[entry.option].role == SCOUT.id:
        teams[min(entry.team or 1, len(teams)) - 1].specialists[SCOUT.id] = True


@SCOUT.offers(hooks.SPECIALISTS)
def the_man(rules: DmzRules) -> Iterator[hooks.Specialist]:
    yield hooks.Specialist(SCOUT.id, _("Kit Carson scout"), "dmz.scout-attach", "K", emblem="scout")


@SCOUT.modifies(hooks.DEPLOY_RANGE)
def knows_the_country(play: DmzPlay, reach: Length, unit: DmzUnit) -> Length:
    return with_scout(play.reasons(unit.side), reach, unit.has(SCOUT.id), play.rules)


@SCOUT.modifies(hooks.AMBUSH_RANGE)
def also_in_ambush(rules: DmzRules, reach: Length, dice: Dice, unit: DmzUnit) -> Length:
    return with_scout(dice, reach, unit.has(SCOUT.id), rules)


@SCOUT.offers(hooks.STANDOFFS)
def keeps_ambushers_off(
    rules: DmzRules, game: DmzState, target: Troops
) -> Iterator[hooks.Standoff]:
    if SCOUT.id in game.helping(target):
        cause = _("the scout")
        yield hooks.Standoff(rules.of(ScoutRules).scout_ambush_gap, "dmz.scout-ambush", cause)


@SCOUT.on(hooks.AMBUSH_LAID, order=0)
def show_that_they_kept_off(play: DmzPlay, ambush: hooks.Ambush) -> None:
    game, rules = play.game, play.rules
    for gap, *_why in keeps_ambushers_off(rules, game, ambush.target) if game.on_screen else ():
        far = inches(DmzSurvey(game, rules).gap(ambush.unit, ambush.target), gap)
        scout_ambush(play.reasons(ambush.unit.side), AmbushRange(range=far), rules)


@SCOUT.on(hooks.TURN_END)
def may_slip_away(play: DmzPlay, side: DmzSide) -> None:
    form = Form.of(Loyalty, switch("stays", _("He stays"), True))
    is_always = play.rules.of(ScoutRules).scout_rolls == "always"
    for team in play.game.teams_of(side.id, TABLE, ABOARD, *[RESERVE] * is_always):
        if team.specialists.get(SCOUT.id):
            prompt = _("The scout with {team}", team=team.name)
            loyalty = play.rule(side.id, team.id, prompt, scout_loyalty, Service(turns=1), form)
            team.specialists[SCOUT.id] = loyalty.stays
            if not team.size:
                bury(play.game, team)
            play.ground.tidy()
