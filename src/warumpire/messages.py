"""What a player reads: an English sentence with named arguments, put into words only when shown.

    _("{unit} deploys.", unit=unit.name)
    _n("{n} kill", "{n} kills", kills)

An argument is a number, a name, a length, another message or a list of these. A list reads as
"a, b and c". After a colon a template may ask for `or` or a separator (of a list), `capital`,
`lower` or `bare` (of words), or any of Python's formats (of a number).

`str` of a message is always English, and so is safe to store. `languages.say` is for a reader.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Self

from warumpire.languages import ENGLISH, TERM, Sayable


class Message(Sayable):
    """Its `id` is its English template, by which catalogues know it."""

    __slots__ = ("_arguments", "_given")

    def __init__(
        self, id: str, given: Mapping[str, object], plural: str = "", context: str = ""
    ) -> None:
        self.id, self._given, self.plural, self.context = id, given, plural, context
        self._arguments: dict[str, Any] | None = None
        self.stored_text = self.last_said = None

    def given(self, **more: object) -> Self:
        """With arguments that were not known where it was written, such as a badge's `n`."""
        return type(self)(self.id, {**self._given, **more}, self.plural, self.context)

    @property
    def arguments(self) -> Mapping[str, Any]:
        """As numbers, text, messages and lists, which is all that is stored."""
        if self._arguments is None:
            self._arguments = {name: _simplest(value) for name, value in self._given.items()}
        return self._arguments

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return self.id == other.id and self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return ENGLISH.say(self)

    def __repr__(self) -> str:
        return f"Message({self.id!r}, {self.arguments!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from pydantic_core import core_schema

        writer = core_schema.plain_serializer_function_ser_schema(written)
        return core_schema.no_info_plain_validator_function(_read_message, serialization=writer)


Words = str | Message
"""Whatever a player reads. Plain text is for names and other data."""


def _(template: str, /, **arguments: object) -> Message:
    return Message(template, arguments)


def _n(one: str, many: str, n: float = 1, /, **arguments: object) -> Message:
    """The form that suits `n`, which is also an argument."""
    return Message(one, {"n": n, **arguments}, many)


def _p(context: str, template: str, /, **arguments: object) -> Message:
    """For English that means two things, as "Fire" does. The context is for the translator."""
    return Message(template, arguments, context=context)


@lru_cache(1024)
def term(word: str) -> Message:
    """A word of the rules that the code knows by its id, such as a die's result."""
    spaced = word.replace("-", " ").replace("_", " ")
    return Message(spaced.replace("{", "{{").replace("}", "}}"), {}, context=TERM)


def terms(*words: str) -> tuple[str, ...]:
    """Ids that will be given to `term`. This only marks them for the catalogues."""
    return words


def stock_text(template: str, /, **parts: object) -> str:
    """English that has to be kept as plain text, such as a unit's usual name.

    A language knows it again when it is shown. Of its parts, `n` is a number.
    """
    return template.format(**parts)


def verbatim(text: str) -> Message:
    """An id or a player's own words, even if our data happens to have the same text."""
    return Message("{text:verbatim}", {"text": text})


def number(value: float, form: str = "") -> Message:
    """With the reader's decimal mark. `form` is one of Python's, such as `.1f`."""
    return Message(f"{{n:{form}}}", {"n": value})


def joined(parts: Iterable[Words], by: str = " ") -> Words:
    """Whole sentences, or the items of a plain list, one after another. Empty ones are left out."""
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    return Message(f"{{parts:{by}}}", {"parts": kept})


def full_stop(sentence: Message) -> Message:
    """A prompt, as the log tells it. It keeps its arguments at the top, where they can be read."""
    return Message("{sentence}.", {**sentence._given, "sentence": sentence})


def capital(words: Words) -> Message:
    """A phrase that has to stand by itself, as on a button."""
    return Message("{words:capital}", {"words": words})


def _simplest(value: Any) -> Any:
    if type(value) is str or isinstance(value, (Message, int, float)):
        return value
    if hasattr(value, "words"):
        return value.words
    return [_simplest(each) for each in value] if type(value) in {list, tuple} else str(value)


def written(value: Any) -> Any:
    """Words, or an argument, as JSON holds them."""
    if not isinstance(value, Message):
        return [written(each) for each in value] if isinstance(value, list) else value
    document: dict[str, Any] = {"id": value.id} if value.id else {}
    if value.plural:
        document["plural"] = value.plural
    if value.context:
        document["context"] = value.context
    if arguments := value.arguments:
        document["arguments"] = {name: written(each) for name, each in arguments.items()}
    document["text"] = str(value)
    return document


def read_words(value: Any) -> Any:
    """What `written` gave."""
    if isinstance(value, (str, int, float)):
        return value
    return [read_words(each) for each in value] if isinstance(value, list) else _read_message(value)


def _read_message(document: Any) -> Message:
    if isinstance(document, Message):
        return document
    if isinstance(document, dict):
        id, plural, text = document.get("id", ""), document.get("plural", ""), document.get("text")
        context, arguments = document.get("context", ""), document.get("arguments", {})
        if {*map(type, (id, plural, context, text))} == {str} and isinstance(arguments, dict):
            given = {name: read_words(each) for name, each in arguments.items()}
            message = Message(id, given, plural, context)
            message.stored_text = text
            return message
    raise ValueError("it is not a message")
