"""What hits do to infantry: kills, shock and pins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated, NamedTuple, Self

from warumpire.dice import FACES, Dice, DieTable, Tally
from warumpire.errors import UmpireError
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import COVER, POOL, Cover
from warumpire.messages import Words, _, _n, _p, terms
from warumpire.rulings import READING, YES_NO, Count, Counts, Flag, Named, Whole, fact, ruling

KILL, SHOCK, NO_EFFECT, HIT, MISS = terms("kill", "shock", "no effect", "hit", "miss")
[DOUBLE_SHOCK] = terms("double shock")

Kills = Annotated[int, Count(_n("kill", "kills"))]
Shock = Annotated[int, Count(_n("shock", "shock"))]
Found = Annotated[bool, Flag(_p("trap", "found"), _p("trap", "not found"))]
Pinned = Annotated[bool, Flag(_("pinned"), _("not pinned"))]

MEN = Whole(1, 50)
SHOCK_MARKERS = Whole(0, 200)


def effect_table(cover: Cover, shock: str = SHOCK) -> DieTable:
    faces = tuple(
        KILL if face >= cover.kill_on else shock if face >= cover.shock_on else NO_EFFECT
        for face in FACES
    )
    purpose = _("for effect in {cover:lower} cover", cover=cover.name)
    if cover.id == "open":
        purpose = _("for effect in the open")
    return DieTable("dmz.hit-effect", purpose, faces, NO_EFFECT)


class ByTeam(int):
    """A total that remembers each team's share. It equals its number, so odds are of totals."""

    shares: tuple[int, ...]

    def __new__(cls, shares: Iterable[int]) -> Self:
        total = super().__new__(cls, sum(shares := tuple(shares)))
        total.shares = shares
        return total

    def __getnewargs__(self) -> tuple[tuple[int, ...]]:  # type: ignore[override]
        return (self.shares,)

    def __add__(self, other: int) -> int:
        if not isinstance(other, ByTeam):
            return int(self) + other if other else self
        return ByTeam(map(sum, zip_longest(self.shares, other.shares, fillvalue=0)))

    __radd__ = __add__


def counted(teams: Sequence[Tally], result: str, factor: int = 1) -> int:
    if len(teams) == 1:
        return factor * teams[0][result]
    return ByTeam(factor * team[result] for team in teams)


def each_cover(covers: Counts) -> list[str]:
    return [cover for cover, teams in covers for _team in range(teams)]


def blast_shock(dice: Dice, teams: Sequence[Tally], factor: int, rule: str) -> int:
    """A blast multiplies its shock, and pins whatever the dice did."""
    results = counted(teams, SHOCK)
    if results:
        text = _("Each shock result counts {n} times: {shock} shock.")
        dice.note(rule, text.given(n=factor, shock=results * factor))
    dice.note("dmz.temporary-pin", _("The target is temporarily pinned, whatever the dice did."))
    return counted(teams, SHOCK, factor)


@dataclass(frozen=True, kw_only=True)
class Hits:
    hits: int = fact(POOL, "Hits")
    cover: str = fact(COVER, "Cover", "open")


class Harm(NamedTuple):
    kills: Kills
    shock: Shock


@ruling("dmz.hit-effect", Hits, Harm, example={"hits": "4", "cover": "light"})
def hit_effect(dice: Dice, target: Hits, rules: DmzRules) -> Harm:
    dice.note("dmz.hit-effect", _("Each hit rolls one die for its effect."))
    results = dice.tally(target.hits, effect_table(rules.cover[target.cover]))
    return Harm(results[KILL], results[SHOCK])


@dataclass(frozen=True, kw_only=True)
class Strain:
    men: int = fact(MEN, "Men", help="With attached leaders, and the squad's teams close by.")
    shock: int = fact(SHOCK_MARKERS, "Shock")


class _NamedState(Named):
    """As a term, "broken" is a kind of ground."""

    def label(self, value: str) -> Words:
        return {"steady": _("steady"), "pinned": _("pinned"), "broken": _("broken")}[value]


class ShockState(NamedTuple):
    state: Annotated[str, _NamedState(_("State"))]


@ruling("dmz.shock", Strain, ShockState, example={"men": "4", "shock": "5"})
def shock(dice: Dice, unit: Strain, rules: DmzRules) -> ShockState:
    breaks_at = unit.men * rules.breaks_at
    text = _n(
        "With {n} man it is pinned above {n} shock and broken at {limit}. It has {shock}.",
        "With {n} men it is pinned above {n} shock and broken at {limit}. It has {shock}.",
    )
    dice.note("dmz.shock", text.given(n=unit.men, limit=breaks_at, shock=unit.shock))
    if unit.shock >= breaks_at:
        return ShockState("broken")
    return ShockState("pinned" if unit.shock > unit.men else "steady")


@dataclass(frozen=True, kw_only=True)
class Pin:
    phases: int = fact(
        Whole(0, 500), "Phases ended since", 0, help="Leave out the phase of the attack itself."
    )
    own_phases: int = fact(Whole(0, 500), "Of those, played by the pinned side", 0)
    turn_ended: bool = fact(YES_NO, "The turn has ended", False)
    cover: str = fact(COVER, "The terrain's cover", "open", more=True)
    until_own: bool = fact(YES_NO, "It waits for the pinned side's next phase", False, more=True)


class PinState(NamedTuple):
    pinned: Annotated[bool, Flag(_("still pinned"), _("no longer pinned"))]
    cover: Annotated[str, Named(_("Cover"), _("cover counts as {value}"))]


@ruling("dmz.temporary-pin", Pin, PinState, example={"phases": "0"})
def temporary_pin(dice: Dice, pin: Pin, rules: DmzRules) -> PinState:
    rule = "dmz.temporary-pin"
    if pin.own_phases > pin.phases:
        text = _("own_phases: {own} is more than the {n} phases.", own=pin.own_phases, n=pin.phases)
        raise UmpireError(text)
    if rules.pin_ends == "next-phase" and not pin.until_own:
        lifted, phase = pin.phases > 0, _("the phase after the attack, whoever plays it")
    else:
        lifted, phase = pin.own_phases > 0, _("the pinned side's next phase")
    text = _("The pin ended with {phase}.") if lifted else _("The pin will end with {phase}.")
    dice.note(rule, text.given(phase=phase))
    if lifted:
        dice.note(rule, _("A pin from shock is a separate matter, and may remain."))
        return PinState(pinned=False, cover=pin.cover)
    if pin.turn_ended:
        dice.note(rule, READING.says(_("The end of a turn does not shorten it.")))
    improved = rules.pin_cover == "improved"
    return PinState(pinned=True, cover=rules.cover[pin.cover].better if improved else pin.cover)
