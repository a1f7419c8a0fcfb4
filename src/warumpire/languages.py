"""Putting messages into a language, and which language is being spoken."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property, lru_cache
from string import Formatter
from typing import Any

DATA, NAME, TERM, SCRIPT, GRAMMAR = "data", "name", "term", "script", "grammar"
"""Contexts: plain text, plain text with parts, ids, pages' scripts, and a language's own rules."""
CONTRACTIONS = "contractions"
LONGEST_NAME = 200

Translations = Mapping[tuple[str, str], tuple[str, ...]]
"""By context and English, a template for each plural form."""

_WORDLESS = {str, bool, int, float, tuple, type(None)}
_FORMS: dict[str, Callable[[str], str]] = {
    "capital": lambda text: text[:1].upper() + text[1:],
    "lower": str.lower,
    "bare": lambda text: text.rstrip("."),
}
_ONE_SLOT = re.compile(
    r"\{\w+(?::(?:[a-z]{2,}|\W{0,4}|[+,]{0,2}(?:\.\d)?[fg%]?))?\}(?:\.|\"| [a-z]{1,2})?"
)
"""The templates that code puts together, such as `joined`'s. They have nothing to translate."""
_VARIANT = re.compile(r" \| (\w+)=")


class Sayable:
    """As much of a `Message` as a language needs."""

    __slots__ = ("context", "id", "last_said", "plural", "stored_text")
    id: str
    plural: str
    context: str
    stored_text: str | None
    """Its English when it was stored. A template that was read from a file is never run."""
    last_said: "tuple[Language, str] | None"

    @property
    def arguments(self) -> Mapping[str, Any]:
        raise NotImplementedError


@lru_cache(16384)
def slots(template: str) -> list[tuple[str, str | None, str]]:
    """Each run of plain text, with the name and the format of any argument that follows it."""
    return [(text, name, form or "") for text, name, form, _ in Formatter().parse(template)]


@lru_cache(4096)
def variants(translation: str) -> dict[str, str]:
    """`ligero | f=ligera` has a usual form, and one that a sentence asks for by `{cover:@f}`."""
    usual, *others = _VARIANT.split(translation)
    return {"": usual, **dict(zip(others[::2], others[1::2], strict=True))}


class Language:
    """What it has no translation of stays as it is.

    Babel is loaded with the first list, as most commands print none.
    """

    def __init__(
        self,
        locale: str,
        translations: Translations,
        plural_form: Callable[[int], int] = lambda n: int(n != 1),
        marks: str = ".,",
    ) -> None:
        """`marks` are those for decimals and for thousands."""
        self.locale, self.translations, self.marks = locale, translations, marks
        self._plural_form, self._digits = plural_form, str.maketrans(".,", marks)
        rules = translations.get((GRAMMAR, CONTRACTIONS), ("",))[0]
        self._contractions: list[tuple[str, str, str]] = re.findall(r"(\w+) (\w+) ?= ?(\w+)", rules)

    @property
    def code(self) -> str:
        return self.locale.partition("_")[0] if self is ENGLISH else self.locale

    @property
    def tag(self) -> str:
        """As HTML and HTTP write it."""
        return self.locale.replace("_", "-")

    def say(self, words: str | Sayable, variant: str = "") -> str:
        """Plain text is translated if it is some of our data's, and players' names are not."""
        if not isinstance(words, Sayable):
            return self._known_text(words, variant) if self.translations else words
        if variant:
            return self._worded(words, variant)
        last = words.last_said  # read once, as another thread may say it in another language
        if not last or last[0] is not self:
            last = words.last_said = self, self._worded(words)
        return last[1]

    def template(self, words: Sayable, variant: str = "") -> str | None:
        found = self.translations.get((words.context, words.id))
        if not found:
            return None
        form = self._plural_form(_whole(words.arguments["n"])) if words.plural else 0
        forms = variants(found[min(form, len(found) - 1)])
        return forms.get(variant, forms[""])

    def _worded(self, words: Sayable, variant: str = "") -> str:
        if words.stored_text is None:
            return self.filled(self.template(words, variant) or english(words), words.arguments)
        if self.translations:
            with suppress(LookupError, TypeError, ValueError):  # a file may give any arguments
                if template := self.template(words, variant):
                    return self.filled(template, words.arguments)
                if _ONE_SLOT.fullmatch(words.id):
                    return self.filled(words.id, words.arguments)
        return words.stored_text

    def _known_text(self, text: str, variant: str) -> str:
        if found := self.translations.get((DATA, text)):
            forms = variants(found[0])
            return forms.get(variant, forms[""])
        for pattern, template in self._names if len(text) <= LONGEST_NAME else ():
            if parts := pattern.fullmatch(text):
                forms = variants(template)
                return self.filled(forms.get(variant, forms[""]), parts.groupdict())
        return text

    @cached_property
    def _names(self) -> list[tuple[re.Pattern[str], str]]:
        """Those that say most come first."""

        def words_in(template: str) -> list[int]:
            lengths = [len(text) for text, _name, _form in slots(template)]
            return [lengths[0], sum(lengths)]

        def pattern(template: str) -> re.Pattern[str]:
            return re.compile(
                "".join(
                    re.escape(text) + {None: "", "n": r"(?P<n>\d+)"}.get(name, f"(?P<{name}>.+)")
                    for text, name, _form in slots(template)
                )
            )

        named = sorted(self.texts(NAME).items(), key=lambda each: words_in(each[0]), reverse=True)
        return [(pattern(template), translation) for template, translation in named]

    def texts(self, context: str) -> dict[str, str]:
        return {id: forms[0] for (of, id), forms in self.translations.items() if of == context}

    def filled(self, template: str, arguments: Mapping[str, Any]) -> str:
        said = ""
        for text, name, form in slots(template):
            said += text
            if name:
                part = self.format_field(arguments[name], form)
                said = self._contracted(said, part) if self._contractions else said + part
        return said

    def _contracted(self, before: str, after: str) -> str:
        """Spanish has "al" for "a el", and only here is it known that the two words meet."""
        for last, first, both in self._contractions:
            if after.startswith(f"{first} ") and f" {before}".lower().endswith(f" {last} "):
                start = len(before) - len(last) - 1
                return before[: start + 1] + both[1:] + after.removeprefix(first)
        return before + after

    def format_field(self, value: object, format_spec: str, variant: str = "") -> str:
        if format_spec.startswith("@"):
            variant, _colon, format_spec = format_spec[1:].partition(":")
        if isinstance(value, list):
            items = [self.format_field(each, "", variant) for each in value]
            return self._listed(items, format_spec)
        if format_spec in _FORMS:
            return _FORMS[format_spec](self.format_field(value, "", variant))
        if isinstance(value, (str, Sayable)):
            return str(value) if format_spec == "verbatim" else self.say(value, variant)
        if isinstance(value, float) and not format_spec:
            return f"{value:.9f}".rstrip("0").rstrip(".").translate(self._digits)
        return f"{value:{format_spec}}".translate(self._digits)

    def _listed(self, items: list[str], style: str) -> str:
        if style not in {"", "or"}:
            return style.join(items)
        from babel.lists import format_list

        return format_list(items, "or" if style else "standard", self.locale)

    def rendered(self, document: Any, worded: Collection[str] = ()) -> Any:
        """Dictionaries and lists, with every message in them put into words.

        Plain text may be an id, and so is said only under the keys that are `worded`.
        """
        if isinstance(document, dict):
            copy = dict(document)
            for key, part in document.items():
                if type(part) not in _WORDLESS:
                    copy[key] = self.rendered(part, worded)
                elif type(part) is str and key in worded:
                    copy[key] = self.say(part)
            return copy
        if isinstance(document, list):
            return [self.rendered(part, worded) for part in document]
        return self.say(document) if isinstance(document, Sayable) else document


def english(words: Sayable) -> str:
    return words.plural if words.plural and words.arguments["n"] != 1 else words.id


def _whole(n: float) -> int:
    """A catalogue's rule for plurals takes only whole numbers."""
    return int(n) if isinstance(n, int) or n == 1 else 2


ENGLISH = Language("en_GB", {})
_spoken = ContextVar("language", default=ENGLISH)


def spoken() -> Language:
    """That of whoever sent this request, or gave this command."""
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def say(words: str | Sayable) -> str:
    """For this reader alone, so the result is never stored, cached or compared."""
    return _spoken.get().say(words)


def rendered(document: Any) -> Any:
    return _spoken.get().rendered(document)
