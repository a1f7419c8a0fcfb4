"""One force of a campaign: its casualties, and the price of making them good."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from warumpire.app.play.starting import house_of
from warumpire.app.rules.catalogue import game_of
from warumpire.dice import Handful, LoggedDice, Thrower, TypedFaces
from warumpire.engine import Fate, RosterUnit
from warumpire.errors import NotFound, UmpireError, about
from warumpire.messages import Message, Words, _, _n, joined, stock_text, term, terms
from warumpire.plugins.installed import GAMES
from warumpire.plugins.skills import Skill
from warumpire.rulings import Text, Whole, row_of
from warumpire.rulings.facts import is_blank, read_record
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.store.campaigns import ANY_NUMBER, Campaign, CampaignForce
from warumpire.store.ledger import (
    Appointment,
    Battle,
    Correction,
    Loss,
    Naming,
    Refill,
    roster,
    spent_since_battle,
)
from warumpire.words import known_word, misread

[RECRUITS], NO_LEVEL = terms("recruits"), "none"
HOLDER = Text(60)
_FATES: dict[Fate, Message] = {
    "dead": _("Dead: {who}."),
    "wounded": _("Wounded: {who}."),
    "returning": _("Returning: {who}."),
}


class ForceBooks(NamedTuple):
    campaign: Campaign
    force: CampaignForce

    @classmethod
    def of(cls, campaign: Campaign, index: int) -> "ForceBooks":
        if index >= len(campaign.forces):
            raise NotFound(_("{campaign} keeps only one force.", campaign=campaign.name))
        return cls(campaign, campaign.forces[index])

    @property
    def units(self) -> list[RosterUnit]:
        return self.force.units

    @property
    def house(self) -> House:
        return house_of(self.campaign.rules)

    @property
    def skills(self) -> dict[str, Skill]:
        return GAMES[self.campaign.game].skills_under(self.house)

    @property
    def replacements(self) -> int:
        """Those that are left. None are saved up for a later battle."""
        given = self.campaign.terms.replacements
        spent = spent_since_battle(self.force.raised, self.force.ledger)
        return given if given == ANY_NUMBER else max(given - spent, 0)

    def skills_of(self, unit: RosterUnit) -> list[tuple[Skill, str]]:
        """With its level in each."""
        return [(self.skills[id], level) for id, level in unit.skills.items() if id in self.skills]

    def bonus(self, unit: RosterUnit) -> int:
        agreed = self.campaign.terms
        return agreed.steps(unit) if unit.figures else -agreed.stand_in_lacks

    def _unit(self, id: object) -> RosterUnit:
        units = {unit.id: unit for unit in self.units}
        return units[known_word(id, units, _("a unit of this campaign"))]

    def _log(self, *sentences: Words) -> None:
        whose = self.force.name if self.campaign.forces[1:] else ""
        self.campaign.log.append(joined([whose, joined(sentences)], ": "))

    # Battles

    def enter(self, battle: Battle, throw: Thrower, unless_fought: bool) -> None:
        """As it begins, ends or is reopened. A correction stands unless the game now differs."""
        kept = next((each for each in self.force.battles if each.id == battle.id), None)
        if kept is None:
            number = sum(len(force.battles) for force in self.campaign.forces)
            self.force.ledger.append(kept := replace(battle, fought=False, number=number))
        if kept.fought and unless_fought:
            return
        was_fought, kept.fought = kept.fought, battle.fought
        if battle.fought:
            losses = {unit.id: battle.losses.get(unit.id, 0) for unit in self.force.raised}
            same = [id for id in kept.corrected if losses.get(id) == kept.losses.get(id, 0)]
            kept.corrected = {id: kept.corrected[id] for id in same}
            kept.losses, kept.result = losses, battle.result
            kept.rolled = kept.rolled or self._rolled(throw)
            self._log(_after(kept.scenario_title), *self.aftermath(kept))
        elif was_fought:
            text = _("{battle} was reopened, and its casualties taken back.")
            self._log(text.given(battle=kept.scenario_title))

    def _rolled(self, throw: Thrower) -> dict[str, list[Fate]]:
        return {
            unit.id: list(map(self.campaign.terms.fate, throw(Handful("", "fates", unit.full, 6))))
            for unit in self.force.raised
            if not unit.leads
        }

    def aftermath(self, battle: Battle) -> list[Message]:
        before, steps = self.force.before(battle), self.campaign.terms.steps
        told = {
            text: [_some(unit, battle.fates(unit)[fate]) for unit in before]
            for fate, text in _FATES.items()
        }
        later: dict[Message, list[Words]] = {
            _("Recovered: {who}."): [_some(unit, unit.wounded) for unit in before],
            _("Risen a step: {who}."): [
                now.name
                for was, now in zip(before, roster(before, [battle]), strict=True)
                if steps(now) > steps(was) and not now.gaps
            ],
        }
        return (_listed(told) or [_("Nobody was lost.")]) + _listed(later)

    def edit_losses(self, battle_id: object, typed: Mapping[str, object]) -> None:
        battles = {battle.id: battle for battle in self.force.battles if battle.fought}
        battle = battles[known_word(battle_id, battles, _("a battle of this campaign"))]
        for unit, raw in ((self._unit(id), raw) for id, raw in typed.items()):
            with about(unit.name):
                lost = _fate_of_leader(raw) if unit.leads else Whole(0, unit.full).read(raw)
            if lost != battle.loss(unit.id):
                battle.corrected[unit.id] = lost
        self._log(_("{battle}, corrected.", battle=battle.scenario_title), *self.aftermath(battle))

    # Corrections

    def set_figures(self, typed: Mapping[str, object]) -> None:
        """A correction of the books, which is no refill and costs no level."""
        for unit, raw in ((self._unit(id), raw) for id, raw in typed.items()):
            with about(unit.name):
                figures = Whole(0, unit.full).read(raw)
            if figures != unit.figures:
                self.force.ledger.append(Correction(unit.id, figures - unit.figures))
                text = _("{unit}: corrected from {old} to {new}.")
                self._log(text.given(unit=unit.name, old=unit.figures, new=figures))

    def rename(self, typed: Mapping[str, object]) -> None:
        names = {}
        for unit, raw in ((self._unit(id), raw) for id, raw in typed.items()):
            if unit.post and not is_blank(raw) and raw != unit.name:
                with about(unit.post):
                    names[unit.name] = HOLDER.read(raw)
        for name in names.values():
            _check_once(name, [names.get(unit.name, unit.name) for unit in self.units])
        if names:
            self.force.ledger.append(Naming(names))
            text = _("{old} is called {new}.")
            self._log(*(text.given(old=old, new=new) for old, new in names.items()))

    def next_name(self, unit: RosterUnit) -> str:
        """The first on the force's list that nobody has had."""
        used = {each.name for each in (*self.force.raised, *self.units)}
        used |= {each.name for each in self.force.ledger if isinstance(each, Refill)}
        spare = (numbered(unit.post, n) for n in range(2, len(used) + 3))
        return next(name for name in (*self.force.names, *spare) if name not in used)

    def appoint(self, id: object, skill: object, typed: object) -> None:
        chosen, skill, level = self._unit(id), known_word(skill, self.skills, _("a skill")), None
        if typed != NO_LEVEL:
            with about("level"):
                level = row_of(self.skills[skill].levels).under(self.house).read(typed)
        self.force.ledger.append(Appointment(chosen.id, skill, level))
        if level:
            self._log(_("{unit}: {skilled}.", unit=chosen.name, skilled=_skilled(skill, level)))
        else:
            self._log(_("There are no {skill}.", skill=term(skill)))

    # Refills

    def after_refill(self, skill: Skill, level: str) -> tuple[str | None, Words]:
        """The level that a unit would have if it took in men without the skill, and why."""
        # The desk would give its reasons in the asker's language, and these are stored.
        reader, dice = Reader(self.house), LoggedDice(TypedFaces(()))
        situation = read_record(skill.refill.situation, {"level": level}, reader)
        outcome = skill.refill(dice, situation, game_of(skill.refill.id).settings(reader))
        return outcome.level, joined(note.text for note in dice.log)

    def donors(self, unit: RosterUnit) -> list[RosterUnit]:
        """A leader can be followed by another, or by a man from the ranks. A hero cannot."""
        others = (each for each in self.units if each.id != unit.id and each.figures)
        return [each for each in others if unit.leads or not (unit.post or each.post)]

    def refill(self, id: object, source: object, men: object = None, name: object = None) -> None:
        """With recruits, new men who have its skill, or another unit's: all it can, unless told."""
        unit, donors = self._unit(id), {each.id: each for each in self.donors(self._unit(id))}
        if not unit.gaps:
            text = _("{unit} is at full strength, once any wounded are back.", unit=unit.name)
            raise UmpireError(text)
        source = known_word(source, [RECRUITS, *self.skills, *donors], _("a source of men"))
        donor = donors.get(source)
        price = 0 if donor else 1 if source == RECRUITS else self.campaign.terms.skilled_price
        most = min(unit.gaps, donor.figures if donor else self.replacements // price)
        with about(unit.name):
            wanted = max(most, 1) if is_blank(men) else Whole(1, unit.gaps).read(men)
        if wanted > most:
            raise UmpireError(self._too_few(donor, wanted * price))
        holder = self._successor(unit, donor, name)
        told = (
            _taken_over(unit.post, holder, donor)
            if holder
            else _taken_in(unit.name, wanted, source, donor)
        )
        levels, why = self._levels_after(unit, donor.skills if donor else {source})
        self.force.ledger.append(
            Refill(unit.id, wanted, source * bool(donor), levels, price, holder)
        )
        self._log(told, *why)

    def _too_few(self, donor: RosterUnit | None, price: int) -> Message:
        if donor:
            text = _n("{unit} has only {n} figure.", "{unit} has only {n} figures.", donor.figures)
            return text.given(unit=donor.name)
        return _n(
            "That takes {n} replacement, and {force} has {left} left before the next battle.",
            "That takes {n} replacements, and {force} has {left} left before the next battle.",
            price,
            force=self.force.name,
            left=self.replacements,
        )

    def _successor(self, unit: RosterUnit, donor: RosterUnit | None, typed: object) -> str:
        if not unit.post:
            return ""
        if donor and donor.post and donor.name != donor.post:
            return donor.name
        with about(unit.post):
            name = self.next_name(unit) if is_blank(typed) else HOLDER.read(typed)
        _check_once(name, [name, *(each.name for each in self.units if each.id != unit.id)])
        return name

    def _levels_after(
        self, unit: RosterUnit, brought: Container[str]
    ) -> tuple[dict[str, str], list[Words]]:
        levels, told = dict(unit.skills), []
        for skill, _level in self.skills_of(unit):
            if skill.id not in brought:
                left, why = self.after_refill(skill, levels.pop(skill.id))
                told.append(why)
                if left:
                    levels[skill.id] = left
                    told.append(_("They are {skilled}.", skilled=_skilled(skill.id, left)))
        return levels, told

    def refill_as_usual(self) -> None:
        """As the computer does: its posts, then its weakest units, and never at a level's cost."""
        for unit in sorted(self.units, key=lambda each: (not each.post, each.figures / each.full)):
            source = next((skill.id for skill, _level in self.skills_of(unit)), RECRUITS)
            with suppress(UmpireError):
                self.refill(unit.id, source)


def numbered(name: str, number: int) -> str:
    return stock_text("{name} ({n})", name=name, n=number)


def _skilled(skill: str, level: str) -> Message:
    return _("{level} {skill}", level=term(level), skill=term(skill))


def _after(battle: str) -> Message:
    text = _("After {battle}") if battle.endswith("!") else _("After {battle}.")
    return text.given(battle=battle)


def _taken_over(post: str, holder: str, donor: RosterUnit | None) -> Message:
    if not donor:
        return _("{post}: {name} takes over.", post=post, name=holder)
    text = _("{post}: {name} (from {donor}) takes over.", post=post, name=holder)
    return text.given(donor=donor.post or donor.name)


def _taken_in(unit: str, men: int, source: str, donor: RosterUnit | None) -> Message:
    if donor:
        text = _n("{unit} takes {n} figure from {donor}.", "{unit} takes {n} figures from {donor}.")
        return text.given(unit=unit, n=men, donor=donor.name)
    text = _n("{unit} takes {n} figure from new {men}.", "{unit} takes {n} figures from new {men}.")
    return text.given(unit=unit, n=men, men=term(source))


def _check_once(name: str, names: list[str]) -> None:
    if names.count(name) > 1:
        raise misread(name, _("{typed} is already on this roster. Pick another name."))


def _fate_of_leader(typed: object) -> Loss:
    fates: dict[str, Loss] = {"unhurt": 0, "wounded": "wounded", "dead": "dead"}
    return fates[known_word(typed, fates, _("a leader's fate"))]


def _some(unit: RosterUnit, number: int) -> Words:
    if not number:
        return ""
    return unit.name if unit.post else _("{n} of {unit}", n=number, unit=unit.name)


def _listed(groups: Mapping[Message, list[Words]]) -> list[Message]:
    named = {text: [each for each in who if each] for text, who in groups.items()}
    return [text.given(who=who) for text, who in named.items() if who]
