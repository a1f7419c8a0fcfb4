"""The works before a game, which any game's sequence of play can call for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from warumpire.board.bases import Base
from warumpire.board.scene import Sketch
from warumpire.board.scenery import Layout
from warumpire.engine import (
    Card,
    Form,
    Marker,
    Option,
    Play,
    Preview,
    Question,
    count,
    pick,
    verdict,
)
from warumpire.engine.sequence.placing import place
from warumpire.games.pioneers import siting, works
from warumpire.games.pioneers.fieldworks import Works, spanning
from warumpire.games.pioneers.settings import PioneerRules, Repair, Work
from warumpire.games.pioneers.siting import Plot, Siting
from warumpire.games.pioneers.skill import Pioneers
from warumpire.messages import Message, Words, _, _n, _p, capital, term
from warumpire.rulings import Whole, row_of

RULE = "pioneers.one-work"
MOST_SECTIONS = 50
NOTHING = "nothing"
SECTIONS = _n("{n} section", "{n} sections")


def build(
    play: Play, side: str, unit: str, level: str, plot: Plot | None = None
) -> Iterator[Works]:
    """`unit` is the name of a side's pioneers. There is a `plot` only on screen."""
    rules = play.rules.of(PioneerRules)
    text = _("{unit}: {level:lower} pioneers set to work.", level=rules.levels[level].name)
    play.act(RULE, text.given(unit=unit), side)
    possible = (work for work in rules.works.values() if plot is None or _has_a_site(work, plot))
    open_works = {work.id: work.name for work in possible} | {NOTHING: _("Nothing")}
    prompt = _("{unit}: what do they build?", unit=unit)
    for _kind in range(rules.work_limit):
        picked = play.choose(side, "work", prompt, open_works, RULE)
        if picked == NOTHING:
            play.say(RULE, _("They build nothing."), side)
            return
        del open_works[picked]
        work = rules.works[picked]
        yield (_dig if work.in_sections else _repair)(play, side, work, level, plot)


def _broken_bridges(layout: Layout | None) -> dict[str, Message]:
    pieces = layout.pieces if layout else ()
    return {piece.id: capital(piece.name) for piece in pieces if piece.broken}


def _has_a_site(work: Work, plot: Plot) -> bool:
    if not work.in_sections:
        return bool(_broken_bridges(plot.terrain.layout))
    return work.site != "water" or bool(plot.terrain.waters)


def given_pioneers(play: Play, side: str, level: str, units: Mapping[str, str]) -> str:
    """The unit that a side picks for a skill that it was given by agreement."""
    name = play.rules.of(PioneerRules).levels[level].name
    prompt = _("Which are your {level:lower} pioneers?", level=name)
    picked = play.choose(side, "pioneers", prompt, units, "pioneers.skill")
    text = _("{unit} have the Pioneer skill by agreement, at no cost.", unit=units[picked])
    play.say("", text, side)
    return picked


def _dig(play: Play, side: str, work: Work, level: str, plot: Plot | None) -> Works:
    digging = works.Digging(level=level, work=work.id)
    form = Form.of(works.Sections, count("sections", _p("of a work", "Sections"), MOST_SECTIONS, 1))
    [sections] = play.rule(side, work.id, work.name, works.sections, digging, form)
    if plot and sections:
        laid = _lay(play, side, work, sections, plot)
        return Works(side, work.id, len(laid), laid=laid)
    site = works.Site(work=work.id, on_water=work.site == "water")
    if work.site == "zone" and sections:
        prompt = _("{sections}: does all of it go in your deployment zone?")
        prompt = prompt.given(sections=SECTIONS.given(n=sections))
        if not verdict(play, side, "zone", prompt, "pioneers.placement", usual=True):
            site = works.Site(work=work.id, in_zone=False, leave=_leave(play, side, work))
    if not works.placement(play.reasons(side), site, play.rules.of(PioneerRules)).allowed:
        play.say("pioneers.placement", _("So all of it stays in the zone."), side)
    return Works(side, work.id, sections)


def _lay(play: Play, side: str, work: Work, sections: int, plot: Plot) -> list[Base]:
    prompt = _("{work}: place {sections}", work=work.name, sections=SECTIONS.given(n=sections))
    rules, may_ask = play.rules.of(PioneerRules), True
    while True:
        plan = Siting(plot, work, sections, rules, play.reasons(quiet=True), may_ask)
        moves = place(play, side, work.id, prompt, plan, Option(NOTHING, _("Leave it unbuilt")))
        laid = [move.end for move in moves.values()]
        if not plan.needs_leave(laid) or _leave(play, side, work, plan.pictured(moves)):
            break
        play.say(siting.RULE, _("Leave is refused, so all of it stays in the zone."), side)
        may_ask = False
    text = _("{work}: {sections} placed.")
    if plan.needs_leave(laid):
        text = _("{work}: {sections} placed outside the zone, by leave.")
    play.act(siting.RULE, text.given(work=work.name, sections=SECTIONS.given(n=len(laid))), side)
    if work.site == "water" and laid:
        meeting = works.Crossing(work=work.id, spans=bool(spanning(plot.terrain.layout, laid)))
        works.works_in_play(play.reasons(side), meeting, rules)
    return laid


def _leave(play: Play, side: str, work: Work, proposed: Sketch | None = None) -> bool:
    """The umpire may answer any question, and with none it falls to the opponent."""
    prompt = _(
        "May {side} place {work:lower} outside their zone?",
        side=play.game.names[side],
        work=work.name,
    )
    replies = Option("yes", _("They may")), Option("no", _("They may not"))
    question = Question(play.game.enemy(side), "leave", prompt, replies, rule=siting.RULE)
    shown = proposed and Preview("", proposed)
    return play.ask(replace(question, previews=lambda tried: shown)).option == "yes"


def _repair(play: Play, side: str, work: Work, level: str, plot: Plot | None) -> Works:
    repairs = play.rules.of(PioneerRules).repairs

    def agreed(facts: Mapping[str, Any]) -> works.Bridge:
        repair = repairs[facts["bridge"]]
        return works.Bridge(repair.id, repair.foot, repair.heavy)

    broken = _broken_bridges(play.game.mission.layout)
    piece = play.choose(side, "bridge", _("Which bridge?"), broken, RULE) if broken else ""
    field = pick("bridge", _("The bridge"), {row.id: row.name for row in repairs.values()})
    form = Form([field], agreed, ["bridge"])
    outcome = play.rule(side, work.id, work.name, works.bridge, Pioneers(level=level), form)
    return Works(side, work.id, bridge=outcome.bridge, piece=piece)


def works_cards(built: Sequence[Works], rules: PioneerRules) -> Iterator[Card]:
    for each in built:
        work, id = rules.works[each.work], f"{each.side}-{each.work}"
        if each.bridge:
            detail = _state_of(rules.repairs[each.bridge])
            marker = Marker("bridge", _("State"), row_of("pioneers.repairs").under(rules.house))
        else:
            detail = _effects(work)
            marker = Marker(
                "sections", _p("of a work", "Sections"), Whole(0, MOST_SECTIONS), SECTIONS
            )
        yield Card(id, each.side, work.name, detail, each, [marker], _("Works"))


def _state_of(repair: Repair) -> Words:
    text = _("{state}: {foot} on foot, {heavy} for vehicles", state=repair.name)
    return text.given(foot=term(repair.foot), heavy=term(repair.heavy))


def _effects(work: Work) -> Words:
    passages = {
        _("{passage} for foot"): work.foot,
        _("{passage} for wheels"): work.wheeled,
        _("{passage} for tracks"): work.tracked,
    }
    effects = [_("{cover} cover", cover=term(work.cover))] * (work.cover != "none")
    effects += [text.given(passage=term(how)) for text, how in passages.items() if how != "normal"]
    return _("House: {effects:, }", effects=effects) if effects else ""
