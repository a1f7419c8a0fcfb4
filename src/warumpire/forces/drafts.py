"""What a force file says, sorted into its heading and its entries but not yet understood."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from warumpire.errors import Faults, UmpireError
from warumpire.forces.detect_game import holds_scenario
from warumpire.forces.form import MOST_ENTRIES, ForceForm
from warumpire.messages import Words, _, verbatim
from warumpire.words import known_word, quote

Entry = tuple[Words, Mapping[str, object]]
"""Its place in the file, and what stands there."""


class ForceDraft(NamedTuple):
    heading: dict[str, object]
    entries: list[Entry]
    entry_name: str | None = None


def from_toml(
    document: Mapping[str, Any], keys: Sequence[str], entry_names: Sequence[str]
) -> ForceDraft:
    if holds_scenario(document):
        raise UmpireError(_("this is a scenario, and not a force."))
    lists = {name + plural: name for plural in ("", "s") for name in entry_names}
    heading: dict[str, object] = {}
    entries: list[Entry] = []
    entry_name = None
    faults = Faults()
    for typed, raw in document.items():
        with faults.noting():
            key = known_word(typed, [*keys, *lists], _("a key of a force file"))
            if key in heading:
                raise UmpireError(_("{key} is given twice.", key=verbatim(key)))
            if key not in lists:
                heading[key] = raw
            elif entry_name not in {None, lists[key]}:
                raise UmpireError(
                    _(
                        "no game has both [[{one}]] and [[{other}]].",
                        one=verbatim(str(entry_name)),
                        other=verbatim(lists[key]),
                    )
                )
            else:
                entry_name = lists[key]
                entries += _tables(raw, entry_name, len(entries) + 1)
    faults.raise_any()
    return ForceDraft(heading, entries, entry_name)


def _tables(raw: object, called: str, first: int) -> Iterator[Entry]:
    for number, table in enumerate(raw if isinstance(raw, list) else [raw], first):
        if not isinstance(table, Mapping):
            raise UmpireError(
                _(
                    "{typed} is not a {key}. Start each with [[{key}]].",
                    typed=quote(table),
                    key=verbatim(called),
                )
            )
        name = table.get("name")
        yield verbatim(f"{called} {number}" + (f" ({quote(name)})" if name else "")), table


def check_size(entries: int, form: ForceForm[Any, Any]) -> None:
    if entries > MOST_ENTRIES:
        raise UmpireError(
            _("it has too many {entry}s. The limit is {most}.", entry=form.noun, most=MOST_ENTRIES)
        )
