"""Reading a rule's own flags, which differ from rule to rule and so are unknown to Typer."""

from collections.abc import Sequence

from warumpire.errors import Faults, UmpireError
from warumpire.messages import _
from warumpire.rulings import YES_NO
from warumpire.rulings.facts import Fact
from warumpire.words import known_word, misread


def read_flags(words: Sequence[str], facts: Sequence[Fact], also: Sequence[str]) -> dict[str, str]:
    """`--range 7 1/2 in --spent --no-held` as {'range': '7 1/2 in', 'spent': 'yes', 'held': 'no'}.

    `also` names the flags that the command takes for itself.
    """
    switches = {fact.name for fact in facts if fact.kind is YES_NO}
    names = [*(fact.name for fact in facts), *also]
    known = {f"--{name.replace('_', '-')}": name for name in names}
    negations = {f"--no-{flag[2:]}": name for flag, name in known.items() if name in switches}
    given: dict[str, str] = {}
    faults = Faults()
    for typed, value in _pairs(words):
        with faults.noting():
            if typed.lower() in negations and not value:
                name, value = negations[typed.lower()], "no"
            else:
                name = known[known_word(typed, known, _("a flag of this rule"))]
            if name in given:
                raise UmpireError(_("{name} is given twice.", name=typed))
            if value is None and name not in switches:
                raise UmpireError(_("{flag} needs a value after it.", flag=typed))
            given[name] = "yes" if value is None else value
    faults.raise_any()
    return given


def _pairs(words: Sequence[str]) -> list[tuple[str, str | None]]:
    pairs: list[tuple[str, list[str]]] = []
    for word in words:
        if word.startswith(("--", "—")):  # phones and word processors make one dash of two
            flag, equals, value = word.replace("—", "--", 1).partition("=")
            pairs.append((flag, [value] if equals else []))
        elif pairs:
            pairs[-1][1].append(word)
        else:
            raise misread(word, _("{typed} needs a flag before it, such as --range 7in."))
    return [(flag, " ".join(values) if values else None) for flag, values in pairs]
