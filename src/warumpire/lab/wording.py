"""Findings in words, the same in the terminal and on a page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from warumpire.lab.findings import Findings
from warumpire.lab.intervals import Estimate
from warumpire.messages import (
    Message,
    Words,
    _,
    _n,
    _p,
    joined,
    number,
    term,
    terms,
)

BOT_NAMES = terms("random", "greedy", "veteran", "expert")
_CLOCKS = {"turn": _p("length of a game", "turns"), "phase": _p("length of a game", "phases")}


class FindingLine(NamedTuple):
    kind: str
    """`side`, `bot`, `draw`, `length` or `casualties`."""
    label: Words
    estimate: Estimate
    games: int | None = None
    spread: Mapping[str, int] | None = None
    """How many games had each value."""

    @property
    def is_share(self) -> bool:
        return self.kind in {"side", "bot", "draw"}

    def value(self, change: bool = False) -> Words:
        if (value := self.estimate["value"]) is None:
            return "–"
        figure = self._number(value, change)
        return _("{share}%", share=figure) if self.is_share else figure

    def interval(self, change: bool = False) -> Words:
        low, high = self.estimate["low"], self.estimate["high"]
        if low is None or high is None or low == high:
            return ""
        return _(
            "({low} to {high})", low=self._number(low, change), high=self._number(high, change)
        )

    def _number(self, value: float, signed: bool) -> Words:
        size, decimals = (100 * value, 1) if self.is_share else (value, 2)
        sign = "−" if round(size, decimals) < 0 else "+" * signed
        return Message(sign + "{n}", {"n": number(abs(size), f".{decimals}f")})


def time_units(arm: Findings) -> Words:
    unit = arm["length"]["unit"]
    return _CLOCKS.get(unit) or term(f"{unit}s")


def lines(arm: Findings) -> list[FindingLine]:
    """Of one arm, or of the difference between two."""
    first, second = (term(bot["name"]) for bot in arm["bots"])
    labels = [_("{bot:capital} wins", bot=each) for each in (first, second)]
    if first == second:
        labels = [_("First {bot} wins", bot=first), _("Second {bot} wins", bot=first)]
    return [
        *(
            FindingLine("side", _("{side} wins", side=s["name"]), s["win_rate"], s.get("wins"))
            for s in arm["sides"]
        ),
        FindingLine("draw", _p("games", "Drawn"), arm["draw_rate"], arm.get("draws")),
        *(
            FindingLine("bot", label, bot["win_rate"], bot.get("wins"))
            for label, bot in zip(labels, arm["bots"], strict=True)
        ),
        _amount("length", _("Length in {units}", units=time_units(arm)), arm["length"]),
        *(
            _amount("casualties", _("{side} losses", side=s["name"]), s["casualties"])
            for s in arm["sides"]
        ),
    ]


def _amount(kind: str, label: Words, found: Findings) -> FindingLine:
    return FindingLine(kind, label, found["mean"], spread=found.get("games"))


def across(arms: Sequence[Findings], *kinds: str) -> list[tuple[FindingLine, ...]]:
    """Each line of those kinds, as each arm has it."""
    return [same for same in zip(*map(lines, arms), strict=True) if same[0].kind in kinds]


def rules_by_use(arms: Sequence[Findings]) -> tuple[list[list[Findings]], ...]:
    """Each rule as each arm has it: those that came up in some games, in all, and in none."""
    by_id = [{rule["id"]: rule for rule in arm["rules"]} for arm in arms]
    rules = [[each[id] for each in by_id] for id in by_id[0]]
    never = [same for same in rules if not any(rule["games"] for rule in same)]
    always = [same for same in rules if all(rule["share"]["value"] == 1 for rule in same)]
    return [same for same in rules if same not in never + always], always, never


def changes(difference: Findings) -> list[FindingLine]:
    """Between two of one bot, a change could only be chance."""
    mirrored = len({bot["name"] for bot in difference["bots"]}) == 1
    return [line for line in lines(difference) if not (mirrored and line.kind == "bot")]


def arms(findings: Findings) -> list[Findings]:
    return [findings, findings["against"]] if findings["against"] else [findings]


def set_up(findings: Findings) -> Words:
    first, second = (term(bot["name"]) for bot in findings["bots"])
    games = _n("{n:,} game of {bot} against {other}", "{n:,} games of {bot} against {other}")
    if first != second and not findings["swap"]:
        games = _n(
            "{n:,} game of {bot} as {side} against {other}",
            "{n:,} games of {bot} as {side} against {other}",
            side=findings["sides"][0]["name"],
        )
    parts: list[Words] = [
        games.given(n=findings["games"], bot=first, other=second),
        _("swapping sides") if findings["swap"] else "",
        _("in each of A and B") if findings["against"] else "",
    ]
    return _("{games}, on seed {seed}.", games=joined(parts, ", "), seed=findings["seed"])


def played_with(arm: Findings) -> Words:
    forces = (
        _("{side}: {force}.", side=each["name"], force=each["force"]) for each in arm["sides"]
    )
    house = _("House rules: as they ship.")
    if changes := len(arm["house"]["changes"]):
        house = _n(
            "House rules: {name} ({n} change).",
            "House rules: {name} ({n} changes).",
            changes,
            name=arm["house"]["name"] or _p("house rules", "yours"),
        )
    return joined([*forces, house])


def tally(arm: Findings) -> Words:
    ends = [
        _n("{n} win", "{n} wins", sum(arm["wins"])),
        _n("{n} draw", "{n} draws", arm["draws"]),
        _n("{n} timeout", "{n} timeouts", arm["timeouts"]),
        _n("{n} error", "{n} errors", arm["errors"]),
    ]
    return _("{items}.", items=ends)


def alarms(findings: Findings) -> Iterator[Words]:
    if findings["stopped"]:
        played = _(
            "{n} of {asked} games were played.", n=findings["games"], asked=findings["asked"]
        )
        yield joined([findings["stopped"], played])
    illegal = _("{side}: the force is not legal under these rules, and was played anyway.")
    for letter, arm in zip("AB", arms(findings), strict=False):
        for side in arm.get("illegal", ()):  # a study from an earlier release has no such key
            in_arm = _("{side}, in {letter}", side=side, letter=letter)
            yield illegal.given(side=in_arm if findings["against"] else side)
    if failed := sum(arm["timeouts"] + arm["errors"] for arm in arms(findings)):
        yield _n(
            "{n} game failed, which is a fault in Warumpire.",
            "{n} games failed, which is a fault in Warumpire.",
            failed,
        )


def verdict(findings: Findings) -> Words:
    """It claims only what an interval bears out."""
    if not findings["games"]:
        return _("No game was finished.")
    if findings["against"]:
        return _verdict_on_change(findings["difference"])
    is_mirrored = len({bot["name"] for bot in findings["bots"]}) == 1
    rivals = findings["sides" if is_mirrored else "bots"]
    ahead, behind = sorted(rivals, key=lambda each: -each["wins"])
    if ahead["win_rate"]["low"] <= behind["win_rate"]["high"]:
        if is_mirrored:
            return _("These games do not show either side ahead.")
        return _("These games do not show either bot ahead.")
    if is_mirrored:
        text = _("{side} wins more often: {rate} against {other}.")
    elif findings["swap"]:
        text = _("{bot:capital} wins more often: {rate} against {other}.")
    else:
        text = _("{bot:capital}, as {side}, wins more often: {rate} against {other}.")
    side, bot = (findings[each][rivals.index(ahead)]["name"] for each in ("sides", "bots"))
    rate, other = (percentage(each["win_rate"]["value"], ".0f") for each in (ahead, behind))
    return text.given(side=side, bot=term(bot), rate=rate, other=other)


def percentage(share: float, form: str = ".1f") -> Words:
    return _("{share}%", share=number(100 * share, form))


def _verdict_on_change(difference: Findings) -> Words:
    more = _("{side} wins more often in B than in A, by {n:.1f} games in 100.")
    less = _("{side} wins less often in B than in A, by {n:.1f} games in 100.")
    for side in sorted(difference["sides"], key=lambda side: -side["win_rate"]["value"]):
        change = side["win_rate"]
        if change["low"] > 0 or change["high"] < 0:
            text = more if change["low"] > 0 else less
            return text.given(side=side["name"], n=abs(100 * change["value"]))
    return _("These games do not show that B changes who wins.")
