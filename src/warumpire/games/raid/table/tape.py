"""The ground at a real table, where the players move the figures and their tape answers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from warumpire.board.scenery import Outline
from warumpire.engine import (
    Answer,
    Band,
    Field,
    Option,
    Question,
    band_field,
    bands,
    count,
    measure,
    pick,
    range_of,
    switch,
    verdict,
)
from warumpire.engine.sequence.fieldworks import giving_cover
from warumpire.errors import UmpireError
from warumpire.games.raid import fieldworks, night
from warumpire.games.raid.ground import (
    Fall,
    Leap,
    Peril,
    RaidPlay,
    RaidSight,
    Singed,
    Thing,
    Threshold,
    Way,
)
from warumpire.games.raid.kindling import Kindling
from warumpire.games.raid.state import (
    Fire,
    Group,
    RaidSide,
    RaidUnit,
)
from warumpire.games.raid.table import pushing, things, time_in_fires
from warumpire.games.raid.tables import BANDS
from warumpire.lengths import Length
from warumpire.messages import Words, _, _n, _p, capital, joined, term
from warumpire.missions import events
from warumpire.rulings import HOUSE
from warumpire.scenario.pieces import SORTS


def _some_of(unit: RaidUnit, name: str, label: Words, usual: int | None = None) -> Field:
    return count(name, label, unit.figures, unit.figures if usual is None else usual, least=1)


class RaidTape:
    """It takes the players' word for whatever the books do not need."""

    def __init__(self, play: RaidPlay) -> None:
        self._play, self._game, self._rules = play, play.game, play.rules

    def deploy(self) -> bool:
        play, game, rule = self._play, self._game, "raid.deploy"
        if game.solo:
            play.alert_solo("deploying")
            return True
        depth = self._rules.zone_depth
        detail = _("You place first. Take turns, within {depth} of your own edges.", depth=depth)
        if game.edges:
            detail = _("You place first. Take turns, in your zones.")
        prompt = _("Deploy both forces on the table")
        told = joined([detail, night.reminder(game, self._rules)])
        play.ask(Question(game.holder, "deploy", prompt, kind="measure", rule=rule, detail=told))
        return True

    def hazards(self) -> list[Field]:
        fire = switch("into-fire", _("On the way, figures go into a fire"))
        return [
            switch("leaps", _("On the way, figures leap down")),
            *[fire] * bool(self._game.burning()),
        ]

    def within(self, group: Group, other: RaidUnit, reach: Length) -> bool:
        return True

    def can_shoot(self, group: Group, target: RaidUnit, weapon: str) -> bool:
        return True

    def can_charge(self, group: Group, target: RaidUnit, reach: Length) -> bool:
        return True

    def things(self, group: Group) -> list[Thing]:
        return list(things.things(self._play, group.unit.side))

    def free_figures(self, group: Group) -> Group:
        """As many as could be."""
        return group.unit.some(min(group.size, group.unit.figures - group.unit.is_engaged))

    def ways_to_split(self, unit: RaidUnit) -> list[Field]:
        return [count("figures", _("Figures in this group"), unit.figures - 1, least=1)]

    def split(self, unit: RaidUnit, facts: Mapping[str, Any]) -> tuple[Group, Group]:
        return unit.some(facts["figures"]), unit.some(unit.figures - facts["figures"])

    def line_of_fire(
        self, group: Group, target: RaidUnit, prompt: Words, weapon: str, point_blank: bool
    ) -> RaidSight:
        unit, choices = group.unit, self._bands_in_sight(weapon)
        works = giving_cover(fieldworks.standing(self._game, self._rules))
        covers = {"open": _p("with no cover", "Open"), "cover": _("Cover")}
        covers |= {kind: capital(work.name) for kind, work in works.items()}
        cover = pick("cover", _("Cover"), covers, "cover" * target.in_cover)
        fields = [cover] if point_blank else [band_field(choices, unit.band), cover]
        quick = len(fields)
        if (ready := min(group.size, unit.loaded)) > 1:
            fields.append(count("shooters", _("Shooters in range and sight"), ready, ready, 1))
        if target.figures > 1:
            fields.append(_some_of(target, "targets", _("Targets in range and sight")))
        fields[quick:] = [field._replace(more=True) for field in fields[quick:]]
        dark = "" if point_blank else night.reminder_for(unit, self._game, self._rules)
        facts = measure(
            self._play, unit.side, unit.id, prompt, "raid.shoot", *fields, quick=quick, detail=dark
        )
        unit.band, target.in_cover = facts.get("range", unit.band), facts["cover"] != "open"
        distance = choices[0].range if point_blank else range_of(choices, facts)
        shooters = facts.get("shooters", 1)
        return RaidSight(distance, target.in_cover, shooters, target.some(facts.get("targets", 1)))

    def _bands_in_sight(self, weapon: str) -> list[Band]:
        every = bands(self._rules.equipment[weapon].ranges or ())
        ends = night.ranges_in_sight(weapon, self._game, self._rules)
        return [
            band._replace(label=_("{band:capital}, to {limit}", band=term(name), limit=end))
            for band, name, end in zip(every, BANDS, ends, strict=False)
        ]

    def contact(self, group: Group, target: RaidUnit, charging: bool) -> tuple[Group, Group] | None:
        unit, most = group.unit, self._rules.most_opponents
        if group.size == target.figures == 1 and not charging:
            return group, target.whole

        def check(answer: Answer) -> None:
            fewer, more = sorted(answer.facts.values())
            if answer.option == "contact" and more > fewer * most:
                text = _("One figure fights at most {most}, so {fewer} cannot face {more}.")
                raise UmpireError(text.given(most=most, fewer=fewer, more=more))

        usual = min(group.size, target.figures)
        fields = [
            count("own", unit.name, group.size, usual, least=1),
            _some_of(target, "enemy", target.name, usual),
        ]
        options = [Option("contact", _("Fight"))]
        options += [Option("short", _("The charge fell short"))] * charging
        prompt = _("How many figures are in contact?")
        question = Question(unit.side, unit.id, prompt, options, fields, "measure", "raid.contact")
        option, facts = self._play.ask(replace(question, quick=["own", "enemy"], check=check))
        return (
            (unit.some(facts["own"]), target.some(facts["enemy"])) if option == "contact" else None
        )

    def touching(self, group: Group, thing: Thing, rule: str) -> int:
        return self._how_many(group, _("How many touch it?"), rule)

    def _how_many(self, group: Group, prompt: Words, rule: str) -> int:
        if group.size == 1:
            return 1
        unit, field = group.unit, count("figures", _("Figures"), group.size, group.size, least=1)
        return int(measure(self._play, unit.side, unit.id, prompt, rule, field, quick=1)["figures"])

    def nearest(self, group: Group, thing: Thing) -> str:
        return ""

    def kindling(self, group: Group, thing: Thing) -> Kindling:
        return things.kindling(self._play, group.unit, thing)

    def around_fire(self, side: str, fire: Fire) -> Iterator[Singed]:
        return time_in_fires.around_fire(self._play, side, fire)

    def perils_before(self, group: Group, way: Way, allowance: Length) -> Iterator[Peril]:
        play, unit, burning = self._play, group.unit, self._game.burning()
        if way.get("leaps") and unit.figures:
            fields = [
                pushing.HEIGHT,
                *[count("figures", _("Figures"), group.size, least=1)] * (group.size > 1),
            ]
            prompt = unit.does(_n("{unit} leaps down", "{unit} leap down"))
            facts = measure(play, unit.side, unit.id, prompt, "raid.leap", *fields)
            for _figure in range(facts.get("figures", 1)):
                if not unit.fleeing:
                    yield Leap(unit.some(1), facts["height"], allowance)
        if way.get("into-fire") and unit.figures and not unit.fleeing and burning:
            rule, names = "raid.enter-fire", {each.id: each.name for each in burning}
            fire = self._game.fires[play.choose(unit.side, "fire", _("Which fire?"), names, rule)]
            for _figure in range(self._how_many(group, _("How many try to go in?"), rule)):
                if not unit.fleeing:
                    yield Threshold(unit.some(1), fire)

    def march(self, group: Group, allowance: Length, rule: str) -> list[Peril]:
        return []

    def close(
        self, group: Group, target: RaidUnit, reach: Length, rule: str, escort: Group | None = None
    ) -> list[Peril]:
        return []

    def break_off(self, group: Group) -> None:
        unit, text = group.unit, _("Is any other figure of {unit} still in contact with {foe}?")
        for foe in self._game.foes_of(unit):
            prompt = unit.does(text, foe=foe.name)
            stays = verdict(self._play, unit.side, foe.id, prompt, "raid.disengage", usual=True)
            self._game.engage(unit, foe, stays)

    def is_held_back(self, group: Group, target: RaidUnit, reach: Length) -> bool:
        return False

    def at_threshold(self, peril: Threshold, enters: bool) -> None:
        if enters:
            time_in_fires.enter(self._game, peril.figure.unit, peril.fire)

    def row(self, boat: str) -> list[RaidUnit]:
        self._play.say("raid.boats", _("Move the boat to its next berth, with everyone aboard."))
        return [unit for side in self._game.in_order() for unit in self._game.living(side)]

    def follow_up(self, winners: Group, losers: Group) -> None:
        pushing.follow_up(self._play, winners, losers)

    def fall_back(self, unit: RaidUnit, reach: Length) -> None:
        pass

    def flee(self, unit: RaidUnit, reach: Length | None) -> bool:
        text = _("Did {unit} leave the table, or end within {reach} of an enemy?")
        prompt = unit.does(text, reach=self._rules.keep_off)
        return verdict(self._play, unit.side, unit.id, prompt, "raid.flee", usual=False)

    def take_casualties(self, among: Group, number: int) -> None:
        events.lose_figures(self._play, self._game.objectives(self._rules), among.unit, number)

    def take_off(self, unit: RaidUnit, ids: list[str]) -> None:
        pass

    def raise_one(self, unit: RaidUnit) -> bool:
        return True

    def collapse(self, fire: Fire) -> Iterator[Fall]:
        game, text = self._game, _("The {piece} collapses. How many figures were above the ground?")
        prompt, fall = text.given(piece=fire.name), _("{unit}: the height of the fall")
        game.stays = [stay for stay in game.stays if stay.fire != fire.id]
        sort = SORTS.get(fire.kind)
        if sort and (sort.form is Outline.DECK or sort.counts_as == "boats"):
            text = _("Whatever was on the {piece} goes to the nearest dry ground.")
            self._play.say("raid.burn-down", HOUSE.says(text.given(piece=fire.name)))
        if sort and sort.form not in {Outline.BUILDING, Outline.BLOCK}:
            return
        for side in filter(game.living, game.in_order()):
            fields = [count(unit.id, unit.name, unit.figures) for unit in game.living(side)]
            for id, figures in measure(
                self._play, side, fire.id, prompt, "raid.burn-down", *fields
            ).items():
                if figures and (unit := game.units[id]).figures:
                    height = pushing.height(self._play, side, unit, unit.does(fall))
                    yield from (Fall(unit.some(1), height) for _figure in range(figures))

    def tidy(self) -> None:
        pass

    def edge_mission(self, side: RaidSide, mission: Words, breaks_through: bool) -> bool:
        runner = side.id if breaks_through else self._game.enemy(side.id)
        if not self._game.objectives(self._rules).steady(runner):
            return not breaks_through
        prompt = _("{mission}: did you, leaving out fleeing figures?", mission=mission)
        return verdict(self._play, side.id, "mission", prompt, "raid.default-missions", usual=False)
