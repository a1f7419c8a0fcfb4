"""Own rules for tests to play with."""

from warumpire.own_rules.supplement import OwnSupplement
from warumpire.plugins.installed import GAMES

BOOKS = {
    game.id: each.book
    for game in GAMES.values()
    for each in game.supplements
    if isinstance(each, OwnSupplement)
}


def rule(when, *results, dice="d6", roll=None, **columns):
    """With one roll. A result with no `on` comes up on a 4 or more."""
    rolled = {"dice": dice, "results": [{"on": "4+", **each} for each in results], **(roll or {})}
    columns = {name.replace("_", "-"): cell for name, cell in columns.items()}
    return {"name": "Trick", "when": when, "rolls": [rolled], **columns}


def every_sort(game):
    """A rule for each trigger and target, which among them use each effect and condition."""
    words, rules = BOOKS[game].words, {}
    effects = [{id: True if each.is_flag else 2} for id, each in words.effects.items()]
    conditions, reach = list(words.conditions), f"60{words.unit.symbol}"
    for when, trigger in words.triggers.items():
        for affects in ["enemy", "friend"][: 1 + bool(trigger.on_friend)]:
            n = len(rules)
            lines = [{"on": face, **effects[(n + face) % len(effects)]} for face in range(1, 7)]
            roll = {
                "modifiers": [{"condition": conditions[n % len(conditions)], "add": 1}],
                "bands": [{"beyond": 12, "add": -1}] * (n % 2),
            }
            columns = {"secret": n % 3 > 0, "uses": 2, "range": reach if n % 2 else "any"}
            columns |= {"only-if": ["in-sight"] * (n % 4 == 3), "unless": ["night"]}
            written = rule(when, *lines, roll=roll, affects=affects, **columns)
            rules[f"{when}-{affects}"] = written | {"name": f"{when} {affects}"}
    return rules
