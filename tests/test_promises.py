"""Whatever has been offered stays. `samples/offered.txt` only ever gains lines."""

from tests.asking import SAMPLES
from warumpire import __all__ as python_names
from warumpire import plugin_api
from warumpire.app.rules.catalogue import RULINGS, all_rules, stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.engine.match.actions import ACTIONS
from warumpire.plugin_api import conformance, dmz, raid
from warumpire.plugins.hooks import Hook
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import names_of
from warumpire.web import api, games_api, reviews


def offered():
    house = stock_house()
    lines = {
        "python": python_names,
        "route": [
            route.path
            for each in (api.router, games_api.router, reviews.api)
            for route in each.routes
        ],
        "rule": [rule.id for rule in all_rules()],
        "setting": house.layout.settings,
    }
    for module in (plugin_api, dmz, raid, conformance):
        lines[module.__name__] = module.__all__
    for module in (dmz.hooks, raid.hooks, plugin_api.force_hooks, plugin_api.paper_hooks):
        hooks = [name for name, each in vars(module).items() if isinstance(each, Hook)]
        lines[f"hook {module.__name__.removeprefix('warumpire.')}"] = hooks
    for name, (facts, _) in ACTIONS.items():
        lines[f"action {name}"] = ["action", *names_of(facts)]
    for id, scenario in all_scenarios().items():
        lines[f"side {id}"] = scenario.sides
    for id, ruling in RULINGS.items():
        lines[f"fact {id}"] = names_of(ruling.situation)
        lines[f"outcome {id}"] = ruling.outcome._fields
    for key, table in house.layout.tables.items():
        lines[f"column {key}"] = table.columns
        lines[f"row {key}"] = house.rows[key]
    for id, game in GAMES.items():
        lines[f"force {id}"] = names_of(game.force.heading)
        lines[f"{game.force.entry_name} {id}"] = names_of(game.force.entry)
    return {f"{what} {name}" for what, names in lines.items() for name in names}


def test_no_name_that_programs_and_files_use_has_gone_and_each_new_one_is_recorded():
    recorded = set(SAMPLES.with_name("offered.txt").read_text().splitlines())
    assert recorded - offered() == set(), "These were promised, and must be kept."
    assert offered() - recorded == set(), "Add these to samples/offered.txt."
