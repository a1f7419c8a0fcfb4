"""Reading what players ask for when they start a game: the scenario, the forces and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from warumpire.app.play.autoplay import bot_for
from warumpire.app.play.campaigns import Rosters
from warumpire.app.play.starting import Army, GamePlan, house_of
from warumpire.app.rules.catalogue import house_from, stock_house
from warumpire.app.scenarios.catalogue import find_scenario, is_playable_on_screen
from warumpire.engine.solo.tempers import SOLO_STYLES
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.forces.form import sample_label
from warumpire.messages import Words, _, joined, stock_text, terms, verbatim
from warumpire.plugins.installed import GAMES
from warumpire.rulings import YES_NO, Text, fact, one_of
from warumpire.rulings.facts import is_blank, read_record
from warumpire.rulings.house import House, Rules
from warumpire.rulings.kinds import ANYTHING
from warumpire.rulings.settings import Reader
from warumpire.scenario import Scenario
from warumpire.store.campaigns import Campaign, split_ref
from warumpire.store.user_files import KEPT, UserFiles
from warumpire.words import known_word, misread, quote

HEADING = terms("points", "platoon", "year")
"""What may be given beside a force, to add to its file or to replace what that says."""
_WAYS = ("sample", "text", "campaign")


class Ready(NamedTuple):
    label: Words
    source: Source


def ready_forces(game: str, house: House) -> dict[str, Ready]:
    """Those that need no file: the samples, and any that a game can make from its tables."""
    samples = {
        name: Ready(sample_label(name), Source.at(path))
        for name, path in GAMES[game].sample_forces().items()
    }
    bare = GAMES[game].bare_forces(house)
    return samples | {id: Ready(label, Source.of_text(label, text)) for id, label, text in bare}


def kept_forces(game: str, shelf: UserFiles) -> dict[str, Ready]:
    return {
        KEPT + kept.id: Ready(_("Yours: {name}", name=kept.name), kept.source)
        for kept in shelf.listed(game)
    }


@dataclass(frozen=True, kw_only=True)
class _Request:
    scenario: object = fact(ANYTHING, "The scenario's id")
    mode: str = fact(one_of("table", "screen"), "Where it is played", "table")
    forces: object = fact(ANYTHING, "Each side's force", None)
    house: object = fact(ANYTHING, "House rules", None)
    bots: object = fact(ANYTHING, "The sides that bots play", None)
    tracker: bool | None = fact(YES_NO, "The tracker, in place of the full sequence", None)
    light: bool = fact(YES_NO, "The players roll the base game's dice", True)
    anyway: bool = fact(YES_NO, "Play even with an illegal force", False)
    quick: bool = fact(YES_NO, "The computer sets up both sides", False)


def skill_ids() -> list[str]:
    """Each is a key of a request for a new game."""
    return list({id: id for game in GAMES.values() for id in game.skills_under(stock_house())})


def plan_from(
    given: Mapping[str, object], served: House, rosters: Rosters, switches: Rules | None = None
) -> GamePlan:
    """`switches` turn supplements on or off, whatever the other rules say."""
    skills = {id: given[id] for id in skill_ids() if id in given}
    request = read_record(_Request, {k: given[k] for k in given if k not in skills}, Reader(served))
    scenario = find_scenario(request.scenario)
    on_screen = request.mode == "screen"
    if on_screen and not is_playable_on_screen(scenario):
        raise misread(scenario.id, _("mode: {typed} has no map, so it is played at a 'table'."))
    if request.quick and not on_screen:
        raise UmpireError(_("quick: the computer can set up only a game on 'screen'."))
    with about("bots"):
        named = _by_side(scenario, request.bots)
        read = bot_for if on_screen else _solo_style
        bots = {side: read(scenario, name) for side, name in named.items()}
        if len(bots) == len(scenario.sides):
            raise UmpireError(
                _("leave a side to a player. `warumpire play` sets two bots against each other.")
            )
    with about("forces"):
        forces = {side: spelt_out(raw) for side, raw in _by_side(scenario, request.forces).items()}
    refs = [Text().read(force["campaign"]) for force in forces.values() if "campaign" in force]
    fighting = [rosters.find(id) for id in {split_ref(ref)[0]: ref for ref in refs}]
    house, armies = house_from(request.house, _campaigns_rules(fighting, served, scenario.game)), {}
    house = replace(house.changed_by(switches), name=house.name) if switches else house
    for side, force in forces.items():
        with about(scenario.sides[side].name):
            armies[side] = army_from(force, scenario.game, house, rosters)
    campaigns = [army.campaign for army in armies.values() if army.campaign]
    if len(set(campaigns)) < len(campaigns):
        raise UmpireError(_("forces: a campaign's force cannot fight itself."))
    levels = {}
    for id, raw in skills.items():
        with about(id):
            levels[id] = _by_side(scenario, raw)
    notes = [
        joined([_("This game departs from the rules of {name}.", name=campaign.name), *news])
        for campaign in fighting
        if (news := list(house.news(_campaigns_rules([campaign], house, scenario.game))))
    ]
    light, anyway, tracker = request.light, request.anyway, _uses_tracker(request, scenario)
    plan = GamePlan(scenario, house, armies, levels, light, anyway, on_screen, bots, notes, tracker)
    return replace(plan, quick=request.quick)


def _solo_style(scenario: Scenario, typed: object) -> str:
    if not (GAMES[scenario.game].ruleset.solo and is_playable_on_screen(scenario)):
        raise misread(scenario.id, _("the computer cannot play {typed} at a real table."))
    return known_word(typed, SOLO_STYLES, _("an opponent for a real table"))


def _uses_tracker(request: _Request, scenario: Scenario) -> bool:
    """It is the default at a real table, for players who roll their own dice."""
    ruleset, on_screen = GAMES[scenario.game].ruleset, request.mode == "screen"
    if request.tracker is None:
        return request.light and ruleset.has_tracker and not on_screen
    if request.tracker:
        ruleset.check_tracker(on_screen)
    return request.tracker


def _campaigns_rules(campaigns: Sequence[Campaign], served: House, game: str) -> House:
    """A campaign keeps its values. The other side's force may need rows that are newer than it.

    Where two campaigns differ, the first has its way, unless it only has the stock value.
    """
    if not campaigns:
        return served
    rules, stock = served.whole(game), stock_house().whole(game)
    for campaign in campaigns:
        rules |= house_of(campaign.rules).whole(game)
    for campaign in reversed(campaigns):
        kept = house_of(campaign.rules).whole(game).items()
        rules |= {key: own for key, own in kept if own != stock.get(key, ...)}
    return house_of(rules)


def _by_side(scenario: Scenario, raw: object) -> dict[str, object]:
    if isinstance(raw, list) and len(raw) <= len(scenario.sides):
        raw = dict(zip(scenario.sides, raw, strict=False))
    if not isinstance(raw, Mapping | None):
        sides = [verbatim(id) for id in scenario.sides]
        raise misread(raw, _("{typed} should have an entry for {sides:or}.", sides=sides))
    return {
        known_word(side, scenario.sides, _("a side")): each
        for side, each in (raw or {}).items()
        if not is_blank(each)
    }


def spelt_out(raw: object) -> dict[str, object]:
    if isinstance(raw, str):
        return {"text" if "\n" in raw.strip() else "sample": raw}
    if not isinstance(raw, Mapping):
        raise misread(raw, _("{typed} is not a force. Give a sample's name, or a file's text."))
    known = (*_WAYS, *HEADING)
    force = {known_word(k, known, _("a field")): v for k, v in raw.items() if not is_blank(v)}
    if sum(way in force for way in _WAYS) != 1:
        raise UmpireError(_("give exactly one of {keys:or}.", keys=[quote(way) for way in _WAYS]))
    return force


def army_from(force: Mapping[str, object], game: str, house: House, rosters: Rosters) -> Army:
    heading = {name: force[name] for name in HEADING if not is_blank(force.get(name))}
    if "campaign" in force:
        army = rosters.army(Text().read(force["campaign"]))
        return army._replace(heading={**army.heading, **heading})
    if "sample" in force:
        ready = ready_forces(game, house)
        name = known_word(
            force["sample"], ready, _("a sample force for {game:verbatim}", game=game)
        )
        return Army(ready[name].source, heading)
    text = force["text"]
    if not isinstance(text, str | Source):
        raise misread(text, _("text: {typed} is not the text of a force file."))
    source = Source.of_text(stock_text("The force"), text) if isinstance(text, str) else text
    return Army(source, heading)
