"""What an own rule is worth: the same games, without it and with it."""

import tomllib
from dataclasses import replace

import tomli_w

from warumpire.app.own_rules.keeping import book_of, document_of, with_rules
from warumpire.app.play import autoplay
from warumpire.app.play.starting import Army
from warumpire.app.rules import desk
from warumpire.app.scenarios.catalogue import all_scenarios, is_playable_on_screen
from warumpire.app.studies.study import Study
from warumpire.engine.bots.players import GREEDY
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.messages import _, stock_text
from warumpire.own_rules.model import OwnRule
from warumpire.plugins.installed import GAMES
from warumpire.rulings.house import House

STUDY_GAMES = 100


def study_of(rule: OwnRule, house: House, games: int = STUDY_GAMES) -> Study:
    """One side is given it for nothing, in the first scenario with a force that may take it."""
    words, samples = book_of(rule.game).words, GAMES[rule.game].sample_forces()
    free = with_rules(house, {rule.id: document_of(rule) | {words.price.key: 0}})
    scenarios = (each for each in all_scenarios().values() if each.game == rule.game)
    for scenario in filter(is_playable_on_screen, scenarios):
        for id, side in scenario.sides.items():
            file = samples[side.force].read_text(encoding="utf-8")
            allowed = len(desk.check(Source.of_text(side.force, file), {}, free).problems)
            for given in words.ways_to_give(tomllib.loads(file), rule):
                given["name"] = stock_text(
                    "{force}, with {rule}", force=given["name"], rule=rule.name
                )
                force = Source.of_text(f"{side.force}.toml", tomli_w.dumps(given))
                if len(desk.check(force, {}, free).problems) <= allowed:
                    plain = autoplay.between(scenario, free, [GREEDY] * 2, anyway=True)
                    return Study(
                        plain, replace(plain, armies={id: Army(force)}), games, None, False
                    )
    text = _("None of the scenarios' own forces may take it. Test it with one of yours.")
    raise UmpireError(text)
