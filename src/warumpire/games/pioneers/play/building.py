"""The works before a game, which any game's sequence of play can call for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from warumpire.engine import Card, Form, Marker, Stored, Umpire, count, pick, verdict
from warumpire.games.pioneers import works
from warumpire.games.pioneers.settings import PioneerRules, Work
from warumpire.games.pioneers.skill import Pioneers
from warumpire.rulings import Whole, row_of
from warumpire.words import counted

RULE = "pioneers.one-work"
MOST_SECTIONS = 50
NOTHING = "nothing"


@dataclass
class Works(Stored):
    side: str
    work: str
    sections: int = 0
    bridge: str = ""


def build(
    umpire: Umpire[Any], rules: PioneerRules, side: str, unit: str, level: str
) -> Iterator[Works]:
    """`unit` is the name of a side's pioneers."""
    umpire.act(RULE, f"{unit}: {rules.levels[level].name.lower()} pioneers set to work.", side)
    open_works = {work.id: work.name for work in rules.works.values()} | {NOTHING: "Nothing"}
    for _ in range(rules.work_limit):
        picked = umpire.choose(side, "work", f"{unit}: what do they build?", open_works, RULE)
        if picked == NOTHING:
            umpire.say(RULE, "They build nothing.", side)
            return
        del open_works[picked]
        work = rules.works[picked]
        yield (_dig if work.in_sections else _repair)(umpire, rules, side, work, level)


def given_pioneers(
    umpire: Umpire[Any], rules: PioneerRules, side: str, level: str, units: Mapping[str, str]
) -> str:
    """The unit that a side picks for a skill that it was given by agreement."""
    prompt = f"Which are your {rules.levels[level].name.lower()} pioneers?"
    picked = umpire.choose(side, "pioneers", prompt, units, "pioneers.skill")
    umpire.say("", f"{units[picked]} have the Pioneer skill by agreement, at no cost.", side)
    return picked


def _dig(umpire: Umpire[Any], rules: PioneerRules, side: str, work: Work, level: str) -> Works:
    digging = works.Digging(level=level, work=work.id)
    form = Form.of(works.Sections, count("sections", "Sections", MOST_SECTIONS, 1))
    [sections] = umpire.rule(side, work.id, work.name, works.sections, digging, form)
    site = works.Site(work=work.id, on_water=work.site == "water")
    if work.site == "zone" and sections:
        prompt = f"{counted(sections, 'section')}: does all of it go in your deployment zone?"
        if not verdict(umpire, side, "zone", prompt, "pioneers.placement", usual=True):
            site = works.Site(work=work.id, in_zone=False, leave=_leave(umpire, side, work))
    if not works.placement(umpire.reasons(side), site, rules).allowed:
        umpire.say("pioneers.placement", "So all of it stays in the zone.", side)
    return Works(side, work.id, sections)


def _leave(umpire: Umpire[Any], side: str, work: Work) -> bool:
    """The umpire may answer any question, and with none it falls to the opponent."""
    prompt = f"May {umpire.state.names[side]} place {work.name.lower()} outside their zone?"
    replies = {"yes": "They may", "no": "They may not"}
    enemy = umpire.state.enemy(side)
    return umpire.choose(enemy, "leave", prompt, replies, "pioneers.placement") == "yes"


def _repair(umpire: Umpire[Any], rules: PioneerRules, side: str, work: Work, level: str) -> Works:
    def agreed(facts: Mapping[str, Any]) -> works.Bridge:
        repair = rules.repairs[facts["bridge"]]
        return works.Bridge(repair.id, repair.foot, repair.heavy)

    field = pick("bridge", "The bridge", {row.id: row.name for row in rules.repairs.values()})
    form = Form([field], agreed, ["bridge"])
    outcome = umpire.rule(side, work.id, work.name, works.bridge, Pioneers(level=level), form)
    return Works(side, work.id, bridge=outcome.bridge)


def works_cards(built: Sequence[Works], rules: PioneerRules) -> Iterator[Card]:
    for each in built:
        work = rules.works[each.work]
        if each.bridge:
            repair = rules.repairs[each.bridge]
            detail = f"{repair.name}: {repair.foot} on foot, {repair.heavy} for vehicles"
            marker = Marker("bridge", "State", row_of("pioneers.repairs").under(rules.reader.book))
        else:
            detail = _effects(work)
            marker = Marker(
                "sections", "Sections", Whole(0, MOST_SECTIONS), "{} section|{} sections"
            )
        yield Card(f"{each.side}-{work.id}", each.side, work.name, detail, each, [marker], "Works")


def _effects(work: Work) -> str:
    passages = {"foot": work.foot, "wheels": work.wheeled, "tracks": work.tracked}
    effects = [f"{work.cover} cover"] * (work.cover != "none")
    effects += [f"{how} for {who}" for who, how in passages.items() if how != "normal"]
    return f"House: {', '.join(effects)}" if effects else ""
