"""What a rule asks a player: some facts to fill in, and options of which one is picked."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Self

from warumpire.engine.asking.previews import Preview
from warumpire.errors import Faults, UmpireError, about
from warumpire.messages import Words, _
from warumpire.rulings import YES_NO, Kind, OneOf, Whole
from warumpire.rulings.kinds import Choice
from warumpire.words import known_word, quote

OPTION = "option"


class Field(NamedTuple):
    name: str
    label: Words
    kind: Kind[Any]
    default: Any
    more: bool = False
    """Seldom needed, and so tucked away."""


def count(name: str, label: Words, most: int, default: int = 0, least: int = 0) -> Field:
    return Field(name, label, Whole(least, most), min(max(default, least), most))


def switch(name: str, label: Words, default: bool = False, more: bool = False) -> Field:
    return Field(name, label, YES_NO, default, more)


def pick(
    name: str, label: Words, choices: Mapping[str, Words], default: str = "", more: bool = False
) -> Field:
    """`choices` gives the label of each id. The first is the default, unless another is named."""
    kind = OneOf(tuple(Choice(id, text) for id, text in choices.items()))
    return Field(name, label, kind, default if default in choices else next(iter(choices)), more)


class Option(NamedTuple):
    id: str
    label: Words
    group: Words = ""
    hint: Words = ""
    aside: bool = False
    """A way round the question, which is never suggested."""
    bare: bool = False
    """It takes none of the question's facts."""
    on: str = ""
    """The unit, figure or piece on the board that stands for it."""
    previewed: bool = False
    score: int = 0
    """What the dice that are spent on it must add up to."""
    order: str = ""
    actor: str = ""
    target: str = ""
    """Ids, for bots: of the order that it gives, of who acts if that varies, and of what at."""
    secret_of: str = ""
    """In a question that is partly public, the side that alone may see it."""


OK = Option("ok", _("Done"))


class Answer(NamedTuple):
    option: str
    facts: Mapping[str, Any]


@dataclass(frozen=True)
class Question:
    seat: str
    key: str
    """Tells it from the step's other questions. It names the unit, but no modifier."""
    prompt: Words
    options: Sequence[Option] = (OK,)
    fields: Sequence[Field] = ()
    kind: str = "choice"
    """Or `measure`, `roll`, `outcome`, `sealed` or `track`."""
    rule: str = ""
    detail: Words = ""
    quick: Sequence[str] = ()
    """One field or two that are picked with a single tap, which also gives the first option."""
    secret: bool = False
    """Whether it could show a secret. This must itself rest on public facts."""
    check: Callable[[Answer], object] | None = None
    """Refuses answers whose facts are each in order, but do not go together."""
    examples: Sequence[Mapping[str, Any]] = ()
    """Answers to suggest, where changing one fact at a time would not find them."""
    running: Callable[[Mapping[str, Any]], Words] | None = None
    """What the facts add up to, for a player who is still filling them in."""
    previews: Callable[[object], Preview | None] | None = None
    hand: Sequence[int] = ()
    """Dice to spend on its options. The field `dice` then says which."""
    partly_public: bool = False
    """Though it is `secret`, a shared phone may show the options that are nobody's secret."""
    for_either: bool = False
    """The other side sees it too, and the first answer counts."""

    def seen_by(self, sees: Callable[[str], bool]) -> Self:
        """Without the secrets of the sides that a seat does not see."""
        shown = [each for each in self.options if not each.secret_of or sees(each.secret_of)]
        return self if len(shown) == len(self.options) else replace(self, options=shown)

    def read(self, raw: object) -> Answer:
        """An answer is an option's id, or an object of facts and, unless it is the first, that."""
        if isinstance(raw, str):
            raw = {OPTION: raw}
        if not isinstance(raw, Mapping):
            raise UmpireError(
                _("{typed} is not an answer. Give an option's id, or an object.", typed=quote(raw))
            )
        given = dict(raw)
        options = self._options_for(given.get(OPTION))
        ids = [option.id for option in options]
        if OPTION not in given and not self.fields and len(ids) > 1:
            raise UmpireError(
                _("option: missing. Give one, such as {example}.", example=quote(ids[0]))
            )
        if (option := given.pop(OPTION, ids[0])) not in ids:
            with about(OPTION):
                option = known_word(option, ids, _("one of the options"))
        answer = Answer(option, self._read_facts(given))
        if self.check and not options[ids.index(option)].aside:
            self.check(answer)
        return answer

    def _options_for(self, id: object) -> Sequence[Option]:
        """Those among which to look for an answer's."""
        return self.options

    def recall(self, record: Any) -> Answer:
        """An answer as `write` recorded it."""
        return self.read(record)

    def preview(self, raw: object) -> Preview | None:
        return self.previews(raw) if self.previews else None

    def so_far(self, given: Mapping[Any, object]) -> Words:
        try:
            return self.running(self._read_facts(given)) if self.running else ""
        except UmpireError as error:
            return error.words

    def _read_facts(self, given: Mapping[object, object]) -> dict[str, Any]:
        facts = {field.name: field.default for field in self.fields}
        if not given:
            return facts
        kinds, faults = {field.name: field.kind for field in self.fields}, Faults()
        for typed, raw in given.items():
            with faults.noting():
                name = known_word(typed, kinds, _("asked for here"))
                with about(name):
                    facts[name] = kinds[name].read(raw)
        faults.raise_any()
        return facts

    def write(self, answer: Answer) -> dict[str, Any]:
        """The answer as it is recorded, defaults and all."""
        facts = {field.name: field.kind.write(answer.facts[field.name]) for field in self.fields}
        return {OPTION: answer.option, **facts}

    def suggestions(self) -> list[Any]:
        """Valid answers: each option as it stands, and the first with each fact varied."""
        plain = [option.id for option in self.options if not option.aside]
        varied = [{OPTION: plain[0], **facts} for facts in (*self.examples, *self._variations())]
        answers: list[Any] = [*plain, *varied]
        return [answer for answer in answers if not self.check or self.accepts(answer)]

    def at_random(self, dice: Random) -> Any:
        """One of the suggestions."""
        return dice.choice(self.suggestions())

    @cached_property
    def suggested(self) -> Sequence[Any]:
        """The same, worked out once for every view that shows it."""
        return self.suggestions()

    def _variations(self) -> Iterator[dict[str, Any]]:
        for field in self.fields:
            yield from ({field.name: value} for value in _near(field) if value != field.default)

    def accepts(self, raw: object) -> bool:
        try:
            self.read(raw)
        except UmpireError:
            return False
        return True

    def fingerprint(self) -> int:
        """Changes whenever the question would look different, in any language, but for secrets."""
        options = [each for each in self.options if not each.secret_of]
        fields = [
            (f.name, f.label, f.kind.describe(), f.kind.write(f.default)) for f in self.fields
        ]
        return zlib.crc32(ascii((self.key, self.prompt, self.detail, options, fields)).encode())


def _near(field: Field) -> Iterable[Any]:
    kind = field.kind
    if isinstance(kind, OneOf):
        return [choice.id for choice in kind.choices]
    if isinstance(kind, Whole):
        return range(max(kind.least, field.default - 1), min(kind.most, field.default + 2) + 1)
    return [not field.default] if kind is YES_NO else []
