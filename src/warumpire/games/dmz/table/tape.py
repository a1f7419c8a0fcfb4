"""The ground at a real table. Here the players' tape answers, and nowhere else."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from warumpire.board.scenery import Fieldwork
from warumpire.engine import (
    Answer,
    Option,
    Preview,
    Question,
    band_field,
    bands,
    measure,
    pick,
    range_of,
    switch,
    verdict,
)
from warumpire.engine.sequence.fieldworks import cover_of, going_of, hindering
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import (
    CALL_OFF,
    DOUBLE,
    NORMAL,
    DmzGround,
    DmzSight,
    Pace,
    SmokeAim,
    Trip,
    Troops,
    fieldworks,
    set_apart,
)
from warumpire.games.dmz.rules.grenades import each_inch
from warumpire.games.dmz.rules.movement import OBSTACLES
from warumpire.games.dmz.screen.country import FOOT
from warumpire.games.dmz.screen.survey import kind_of
from warumpire.games.dmz.state import NOBODY, Barrage
from warumpire.games.dmz.table import to_roll
from warumpire.games.dmz.table.covers import SAME, Covers
from warumpire.games.dmz.tables import Weapon
from warumpire.games.dmz.troops import ALONE, TABLE, DmzUnit, Leader, Team, Vehicle
from warumpire.lengths import Length
from warumpire.messages import Words, _, _n, _p, capital, joined
from warumpire.scenario.objectives import TokenEntry

_DOUBTS = {
    "enclosed": ("enclosed", _("The target is in an enclosed space")),
    "smoke": ("smoke", _("The fire is through a grenade's smoke")),
    "unseen": ("unseen", _("Only a friend of the firers sees the target")),
    "covering_fire": ("covered", _("The firers are under covering fire")),
}


class DmzTape(DmzGround):
    def patrol(self) -> bool:
        game, prompt = self._game, _("Play the patrol phase on the table")
        first = _n(
            "You move first, with {n} free move.",
            "You move first, with {n} free moves.",
            game.free_moves,
        )
        then = _n(
            "Then each side places {n} jump-off point.",
            "Then each side places {n} jump-off points.",
            self._rules.jump_offs,
        )
        detail = joined([first if game.free_moves else _("You move first."), then])
        if game.mission.sides[game.active].jump_offs:
            prompt, detail = _("Place the jump-off points"), _("The scenario's map shows where.")
        else:
            self._play.alert_solo("patrolling")
        question = Question(
            game.active, "patrol", prompt, kind="measure", rule="dmz.patrol", detail=detail
        )
        self._play.ask(question)
        return True

    def site_ambush(self, ambush: hooks.Ambush, reach: Length) -> Callable[[], None] | None:
        """It is asked only if there is more to it than the usual limits."""
        play, rules, (unit, target, *_rest) = self._play, self._rules, ambush
        binding = [each for each in hooks.STANDOFFS(rules, self._game, target) if each.rule]
        advice = hooks.AMBUSH_PREVIEW(play, Preview(""), ambush, ())
        limits = _(
            "It must be in cover, within {reach} of a jump-off point, "
            "and over {gap} from the enemy.",
            reach=reach,
            gap=rules.nearby,
        )
        prompt, rule = (
            _("Is there a place for {unit} to ambush from?", unit=unit.name),
            "dmz.ambush",
        )
        if binding:
            gap, rule, cause = max(binding, key=lambda each: each.gap)
            prompt = _("Can all of {unit} keep more than {gap} from {target}, because of {cause}?")
            prompt = prompt.given(unit=unit.name, gap=gap, target=target.name, cause=cause)
        if binding or advice.text or advice.rule:
            options = (
                Option("spring", _("Yes: spring it")),
                CALL_OFF._replace(label=_("No: call it off")),
            )
            detail = joined([limits, advice.text])
            asked = Question(
                unit.side, unit.id, prompt, options, rule=rule, detail=detail, secret=True
            )
            if play.ask(asked).option == CALL_OFF.id:
                return None
        return lambda: None

    def company_for(self, leader: Leader, leaving: Option | None) -> str:
        teams = [Option(t.id, t.name, _("With")) for t in self._game.teams_of(leader.side, TABLE)]
        if not (teams or leaving):
            return ALONE
        options = [Option(ALONE, _("On his own")), *teams, *filter(None, [leaving])]
        prompt = _("Is {unit} within {far} of a team?", unit=leader.name, far=self._rules.nearby)
        return self._play.ask(
            Question(leader.side, leader.id, prompt, options, rule="dmz.terms")
        ).option

    def route(self, unit: DmzUnit, pace: Pace, prompt: Words, target: DmzUnit | None) -> Trip:
        def going() -> tuple[bool, str]:
            works = hindering(self._works, FOOT)
            kinds = {"firm": _p("going", "Firm"), "heavy": _p("going", "Heavy")}
            fields = [pick("going", _("Going"), kinds)]
            if pace is NORMAL:
                named = {id: capital(work.name) for id, work in works.items()}
                crossed = {"none": _("Nothing"), **OBSTACLES, **named}
                fields.insert(0, pick("obstacle", _("Crossing"), crossed))
            asking = self._play, unit.side, unit.id, prompt, "dmz.move"
            facts = measure(*asking, *fields, quick=len(fields), detail=self.going_to_mind(unit))
            obstacle = "low" if facts.get("obstacle") in works else facts.get("obstacle", "none")
            return facts["going"] == "heavy", "" if obstacle == "none" else obstacle

        return Trip() if pace is DOUBLE else Trip(going)

    @property
    def _works(self) -> tuple[Fieldwork, ...]:
        return fieldworks(self._game, self._rules)

    def going_to_mind(self, troops: Troops) -> Words:
        to_cross = _("A low obstacle, which only a normal move crosses: {works}.")
        if isinstance(troops, Vehicle):
            to_cross = _("An obstacle, which takes its whole activation to cross: {works}.")
        return going_of(self._works, kind_of(troops, self._rules), to_cross)

    def cover_to_mind(self) -> Words:
        return cover_of(self._works)

    def obstacles_before(self, vehicle: Vehicle) -> list[str]:
        return [
            work.name for work in hindering(self._works, kind_of(vehicle, self._rules)).values()
        ]

    def closes_with(self, unit: DmzUnit, target: DmzUnit) -> list[DmzUnit]:
        text = _("Did {unit} get within {far} of {target}?")
        prompt = text.given(unit=unit.name, far=self._rules.nearby, target=target.name)
        others = [each for each in self._game.infantry(target.side) if each.id != target.id]
        also = (switch(e.id, _("And of {unit}", unit=e.name))._replace(more=True) for e in others)
        fields = switch("yes", "", True), *also
        facts = measure(
            self._play, unit.side, unit.id, prompt, "dmz.close-combat", *fields, quick=1
        )
        return [target] * facts["yes"] + [each for each in others if facts[each.id]]

    def arrive(self, unit: DmzUnit, ends: Sequence[Option], somewhere: bool) -> Iterator[str]:
        """Only what the books need is asked: whether a squad is together, and what is reached."""
        play, [team, *others] = self._play, unit.teams
        if team.squad and not others and len(self._game.in_squad(team.squad, TABLE)) > 1:
            text = _("Is {unit} within {far} of the rest of its squad?")
            prompt = text.given(unit=unit.name, far=self._rules.nearby)
            together = verdict(play, unit.side, f"{unit.id}/squad", prompt, "dmz.shock", usual=True)
            set_apart(play, team, not together)
        if somewhere:
            options = [Option("nowhere", _("Nowhere special")), *ends]
            question = Question(
                unit.side, unit.id, _("Where does it end?"), options, rule="dmz.move"
            )
            yield from {play.ask(question).option} - {"nowhere"}

    def line_of_fire(
        self,
        key: str,
        firers: Sequence[str],
        prompt: Words,
        weapons: Sequence[Weapon],
        target: Troops,
    ) -> DmzSight:
        rules, game, enemy, covers = self._rules, self._game, target.side, Covers(self._play)
        limits = [at for w in weapons for at in (w.close_range, w.longest) if at is not None]
        limits += (throws := [at for weapon in weapons for at in each_inch(weapon)])
        endless = any(weapon.longest is None for weapon in weapons)
        choices = bands(limits or [rules.poor_sight], [w.shortest for w in weapons], endless)
        fields = [band_field(choices, game.ranges.get(key, ""))]
        fields += covers.fields(target, missed=_("Out of sight"))
        doubts = to_roll.doubts(game, enemy, weapons)
        fields += (switch(name, label) for fact, (name, label) in _DOUBTS.items() if fact in doubts)
        others = {unit.id: unit for unit in game.infantry(enemy) if unit.id != target.id}
        if others and isinstance(target, DmzUnit):
            labels = {NOBODY: _("Nobody")} | {id: unit.name for id, unit in others.items()}
            label = _("In sight within {far} of it", far=rules.nearby)
            fields.append(pick("beside", label, labels, more=True))
            fields.append(covers.unless_the_same("beside-cover", _("Cover of that unit")))

        def check(answer: Answer) -> None:
            covers.given(target, answer.facts)

        side, quick = game.enemy(enemy), 1 if throws else 2
        facts = measure(
            self._play, side, key, prompt, "dmz.fire", *fields, quick=quick, check=check
        )
        game.ranges[key], seen = facts["range"], covers.remembered(target, facts)
        if neighbour := others.get(facts.get("beside", NOBODY)):
            cover = facts["cover" if facts["beside-cover"] == SAME else "beside-cover"]
            seen |= covers.remembered(neighbour, {"cover": cover})
        return DmzSight(
            range_of(choices, facts),
            seen,
            facts.get("enclosed", False),
            facts.get("covered", False),
            neighbour,
            unseen=facts.get("unseen", False),
            smoke=facts.get("smoke", False),
        )

    def aspect(self, firer: str, prompt: Words, vehicle: Vehicle) -> tuple[str, str]:
        rules, side = self._rules, self._game.enemy(vehicle.side)
        exposure = pick(
            "exposure", _("It is"), {row.id: row.name for row in rules.exposures.values()}
        )
        facing = pick("facing", _("Side hit"), {row.id: row.name for row in rules.facings.values()})
        facts = measure(
            self._play, side, vehicle.id, prompt, "dmz.anti-tank", exposure, facing, quick=2
        )
        return facts["exposure"], facts["facing"]

    def defences(self, unit: DmzUnit, prompt: Words, target: DmzUnit) -> tuple[str, str]:
        covers = Covers(self._play)
        fields = covers.field(target), pick("arc", _("Attacked from"), to_roll.ARCS)
        facts = measure(
            self._play, unit.side, target.id, prompt, "dmz.close-dice", *fields, quick=2
        )
        return covers.of_all(target, facts), facts["arc"]

    def aim_smoke(self, team: Team, weapon: Weapon, prompt: Words) -> SmokeAim:
        asking = self._play, team.side, team.id

        def distance() -> Length:
            longest = weapon.longest or self._rules.poor_sight
            choices = bands([weapon.shortest, *each_inch(weapon), longest])
            field = band_field(choices)
            return range_of(choices, measure(*asking, prompt, "dmz.smoke-grenade", field, quick=1))

        sees = _("Can {unit} see the spot?", unit=team.name)
        return SmokeAim(distance, lambda: verdict(*asking, sees, "dmz.mortar-smoke", usual=True))

    def beneath(self, side: str, barrage: Barrage) -> list[Troops]:
        prompt = _("Who is in the barrage's square of {size}?", size=self._rules.barrage_side)
        everyone = (each for id in self._game.sides for each in self._game.on_table(id))
        return self._caught(side, prompt, "dmz.fire-support", everyone)

    def cover_from_above(self, side: str, unit: DmzUnit) -> list[str]:
        covers, prompt = Covers(self._play), _("{unit}: cover", unit=unit.name)
        facts = measure(
            self._play, side, unit.id, prompt, "dmz.barrage", *covers.fields(unit), quick=1
        )
        return list(covers.remembered(unit, facts).values())

    def around_wreck(self, vehicle: Vehicle) -> list[Troops]:
        text = _("Who else is within {far} of {unit} as it explodes?")
        prompt = text.given(far=self._rules.nearby, unit=vehicle.name)
        everyone = (unit for side in self._game.sides for unit in self._game.infantry(side))
        return self._caught(vehicle.side, prompt, "dmz.vehicle-damage", everyone)

    def civilians_near(self, target: Troops, groups: Sequence[TokenEntry]) -> TokenEntry | None:
        text, named = _("Are civilians within {far} of {unit}?"), {g.id: g for g in groups}
        prompt = text.given(far=self._rules.civilians_within, unit=target.name)
        labels = {"none": _("No")} | {id: capital(group.name) for id, group in named.items()}
        asking = self._play, self._game.enemy(target.side), "civilians", prompt, "dmz.civilians"
        return named.get(measure(*asking, pick("group", "", labels), quick=1)["group"])

    def civilians_beneath(
        self, side: str, barrage: Barrage, groups: Sequence[TokenEntry]
    ) -> list[TokenEntry]:
        prompt = _("Which civilians are beneath the barrage?")
        fields = (switch(f"group-{n}", capital(group.name)) for n, group in enumerate(groups))
        facts = measure(self._play, side, "civilians", prompt, "dmz.civilians", *fields)
        return [group for n, group in enumerate(groups) if facts[f"group-{n}"]]

    def _caught(self, side: str, prompt: Words, rule: str, among: Iterable[Troops]) -> list[Troops]:
        named, names = {each.id: each for each in among}, self._game.names
        if not named:
            return []
        fields = [
            switch(id, _("{side}: {unit}", side=names[each.side], unit=each.name))
            for id, each in named.items()
        ]
        facts = measure(self._play, side, "area", prompt, rule, *fields)
        return [each for id, each in named.items() if facts[id]]
