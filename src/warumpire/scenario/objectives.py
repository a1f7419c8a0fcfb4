"""The parts that a mission is built from."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from warumpire.board.shapes import Point
from warumpire.messages import Words, _, _p, capital, stock_text, verbatim
from warumpire.rulings import YES_NO, ListOf, OneOf, Text, Whole, fact
from warumpire.rulings.kinds import Choice
from warumpire.scenario.shapes import MEASURE, PAIR, Shape
from warumpire.words import advice, quote

ID = Text(40)
LONGEST_TEXT = 200
GENERAL = "general"
CARRY, KILL, INTERACT, BURN, HOLD, ESCAPE, SURVIVE, SEARCH = KINDS = (
    "carry", "kill", "interact", "burn", "hold", "escape", "survive", "search",
)  # fmt: skip

TASKS = {
    CARRY: _p("kind of objective", "carry"),
    KILL: _p("kind of objective", "kill"),
    INTERACT: _p("kind of objective", "interact"),
    BURN: _p("kind of objective", "burn"),
    HOLD: _p("kind of objective", "hold"),
    ESCAPE: _p("kind of objective", "escape"),
    SURVIVE: _p("kind of objective", "survive"),
    SEARCH: _p("kind of objective", "search"),
}
_NO_TARGET = {
    ("token",): _("targets: {id} is not a token. {advice}"),
    ("piece",): _("targets: {id} is not a piece. {advice}"),
    ("token", "piece"): _("targets: {id} is not a token or piece. {advice}"),
    ("character",): _("targets: {id} is not a character. {advice}"),
    (): _("targets: {id} is not a target of this kind. {advice}"),
}


def aimed_at(kind: str) -> list[str]:
    """The sorts of entry that can be the targets of an objective."""
    sorts = {CARRY: ["token"], INTERACT: ["token", "piece"], BURN: ["piece"], HOLD: []}
    return (sorts | {SEARCH: ["token"]}).get(kind, ["character"])


@dataclass(frozen=True, kw_only=True)
class AreaEntry(Shape):
    id: str = fact(ID, "What objectives and sides call it")
    name: str = fact(ID, "What the map calls it", "")
    level: float | None = fact(MEASURE, "The one height that counts, if not every one", None)


@dataclass(frozen=True, kw_only=True)
class TokenEntry:
    id: str = fact(ID, "What objectives call it")
    name: Words = fact(ID, "What players call it")
    at: Point = fact(PAIR, "Where it lies")
    level: float = fact(MEASURE, "The height of the floor that it is on", 0)
    civilians: bool = fact(YES_NO, "It is a group of civilians, whom fire close by can hit", False)


@dataclass(frozen=True, kw_only=True)
class Objective:
    kind: str = fact(
        OneOf(tuple(Choice(id, capital(TASKS[id])) for id in KINDS)), "What is to be done"
    )
    text: Words = fact(Text(LONGEST_TEXT), "What the players are told")
    side: str = fact(ID, "Whose it is, unless it is open to both", "")
    targets: tuple[str, ...] = fact(ListOf(ID), "Tokens, pieces or characters, by kind", ())
    area: str = fact(ID, "Where to carry to, hold or escape by", "")
    count: int | None = fact(Whole(1, 200), "How many targets or figures, unless all", None)
    caches: int = fact(Whole(1, 20), "How many the enemy hides among a search's targets", 1)
    wounded: bool = fact(YES_NO, "The side's own casualties are what is to be carried", False)
    verb: str = fact(ID, "What interacting is called, such as Spike", stock_text("Use"))
    points: int | None = fact(Whole(0, 20), "Victory points, if not the usual", None)
    otherwise: int = fact(Whole(0, 20), "Victory points for the enemy, if it is not done", 0)
    ends: bool = fact(YES_NO, "The game ends once it is done", False)

    def is_open_to(self, side: str) -> bool:
        return self.side in {"", side}

    @property
    def is_judged_at_the_end(self) -> bool:
        return self.kind in {HOLD, SURVIVE} or (self.kind == CARRY and not self.area)

    def faults(self, known: Mapping[str, Collection[str]]) -> Iterator[Words]:
        """`known` has the ids of each `side`, `area`, `token`, `piece` and `character`."""
        allowed = tuple(aimed_at(self.kind))
        ids = [id for sort in allowed for id in known[sort]]
        for target in self.targets:
            if target not in ids:
                yield _NO_TARGET[allowed].given(id=quote(target), advice=advice(target, ids))
        for name in ("side", "area"):
            if (id := getattr(self, name)) and id not in known[name]:
                yield _(
                    "{key}: {id} is not in this scenario. {advice}",
                    key=verbatim(name),
                    id=quote(id),
                    advice=advice(id, known[name]),
                )
        yield from self._faults_of_own_keys()
        if not (self.targets or self.wounded) and self.kind not in {HOLD, ESCAPE, SURVIVE}:
            yield _("targets: missing. What is there to {task}?", task=TASKS[self.kind])
        if not self.area and self.kind in {HOLD, ESCAPE}:
            yield _("area: missing.")
        if self.targets and (self.count or 0) > len(self.targets):
            yield _("count: {count} is more than there are targets.", count=self.count)
        if self.kind in {ESCAPE, SURVIVE} and not (self.targets or self.count):
            yield _("give `targets`, or a `count` of figures.")

    def _faults_of_own_keys(self) -> Iterator[Words]:
        search, wounded, sites = self.kind == SEARCH, self.wounded, len(self.targets)
        faults = {
            _("side: missing. Whose is it?"): (search or wounded) and not self.side,
            _("caches: only a search has them."): self.caches > 1 and not search,
            _("caches: there are more than there are targets."): search and 0 < sites < self.caches,
            _("count: that is more than there are caches."): search
            and (self.count or 0) > self.caches,
            _("wounded: they are to be carried to an `area`."): wounded
            and not (self.kind == CARRY and self.area),
            _("wounded: it can have neither `targets` nor `ends`."): wounded
            and (self.targets or self.ends),
        }
        yield from (fault for fault, holds in faults.items() if holds)
