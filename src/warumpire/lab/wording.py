"""Findings in words, the same in the terminal and on a page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from warumpire.lab.findings import Findings
from warumpire.lab.intervals import Estimate
from warumpire.words import counted, listing


class FindingLine(NamedTuple):
    kind: str
    """`side`, `bot`, `draw`, `length` or `casualties`."""
    label: str
    estimate: Estimate
    games: int | None = None
    spread: Mapping[str, int] | None = None
    """How many games had each value."""

    @property
    def is_share(self) -> bool:
        return self.kind in {"side", "bot", "draw"}

    def value(self, change: bool = False) -> str:
        value = self.estimate["value"]
        return "–" if value is None else self._number(value, change) + "%" * self.is_share

    def interval(self, change: bool = False) -> str:
        low, high = self.estimate["low"], self.estimate["high"]
        if low is None or high is None or low == high:
            return ""
        return f"({self._number(low, change)} to {self._number(high, change)})"

    def _number(self, value: float, signed: bool) -> str:
        sign = "+" * signed
        text = f"{100 * value:{sign}z.1f}" if self.is_share else f"{value:{sign}z.2f}"
        return text.replace("-", "−")


def lines(arm: Findings) -> list[FindingLine]:
    """Of one arm, or of the difference between two."""
    bots = [bot["name"] for bot in arm["bots"]]
    names = bots if len(set(bots)) > 1 else [f"{each} {bots[0]}" for each in ("First", "Second")]
    return [
        *(
            FindingLine("side", f"{s['name']} wins", s["win_rate"], s.get("wins"))
            for s in arm["sides"]
        ),
        FindingLine("draw", "Drawn", arm["draw_rate"], arm.get("draws")),
        *(
            FindingLine("bot", f"{name.capitalize()} wins", bot["win_rate"], bot.get("wins"))
            for name, bot in zip(names, arm["bots"], strict=True)
        ),
        _amount("length", f"Length in {arm['length']['unit']}s", arm["length"]),
        *(_amount("casualties", f"{s['name']} losses", s["casualties"]) for s in arm["sides"]),
    ]


def _amount(kind: str, label: str, found: Findings) -> FindingLine:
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


def set_up(findings: Findings) -> str:
    first, second = (bot["name"] for bot in findings["bots"])
    games = f"{findings['games']:,} game{'s' * (findings['games'] != 1)}"
    seat = f" as {findings['sides'][0]['name']}" * (first != second and not findings["swap"])
    parts = [
        f"{games} of {first}{seat} against {second}",
        "swapping sides" * findings["swap"],
        "in each of A and B" * bool(findings["against"]),
        f"on seed {findings['seed']}.",
    ]
    return ", ".join(filter(None, parts))


def played_with(arm: Findings) -> str:
    forces = " ".join(f"{side['name']}: {side['force']}." for side in arm["sides"])
    changes = len(arm["house"]["changes"])
    house = f"{arm['house']['name'] or 'yours'} ({counted(changes, 'change')})"
    return f"{forces} House rules: {house if changes else 'as they ship'}."


def tally(arm: Findings) -> str:
    ends = [(sum(arm["wins"]), "win"), *((arm[f"{w}s"], w) for w in ("draw", "timeout", "error"))]
    return listing(counted(*end) for end in ends) + "."


def alarms(findings: Findings) -> Iterator[str]:
    if findings["stopped"]:
        yield f"{findings['stopped']} {findings['games']} of {findings['asked']} games were played."
    for letter, arm in zip("AB", arms(findings), strict=False):
        for side in arm.get("illegal", ()):  # a study from an earlier release has no such key
            whose = f"{side}, in {letter}" if findings["against"] else side
            yield f"{whose}: the force is not legal under these rules, and was played anyway."
    if failed := sum(arm["timeouts"] + arm["errors"] for arm in arms(findings)):
        yield f"{counted(failed, 'game')} failed, which is a fault in Warumpire."


def verdict(findings: Findings) -> str:
    """It claims only what an interval bears out."""
    if not findings["games"]:
        return "No game was finished."
    if findings["against"]:
        return _verdict_on_change(findings["difference"])
    first, second = (bot["name"] for bot in findings["bots"])
    rivals = findings["sides" if first == second else "bots"]
    ahead, behind = sorted(rivals, key=lambda each: -each["wins"])
    if ahead["win_rate"]["low"] <= behind["win_rate"]["high"]:
        return f"These games do not show either {'side' if first == second else 'bot'} ahead."
    name = ahead["name"] if first == second else ahead["name"].capitalize()
    if first != second and not findings["swap"]:
        name += f", as {findings['sides'][rivals.index(ahead)]['name']},"
    rates = (f"{each['win_rate']['value']:.0%}" for each in (ahead, behind))
    return f"{name} wins more often: {' against '.join(rates)}."


def _verdict_on_change(difference: Findings) -> str:
    for side in sorted(difference["sides"], key=lambda side: -side["win_rate"]["value"]):
        change = side["win_rate"]
        if change["low"] > 0 or change["high"] < 0:
            way, points = "more" if change["low"] > 0 else "less", abs(100 * change["value"])
            return f"{side['name']} wins {way} often in B than in A, by {points:.1f} games in 100."
    return "These games do not show that B changes who wins."
