"""A game for a test to play: by script, or at random."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Self

from warumpire.app.play.games import Club
from warumpire.app.play.new_game import plan_from
from warumpire.app.play.starting import GamePlan, begin
from warumpire.app.rules.catalogue import stock_house
from warumpire.dice import Handful, Thrower, random_faces
from warumpire.engine.asking.questions import Question
from warumpire.engine.match import actions, views
from warumpire.engine.match.match import Match
from warumpire.engine.seats import UMPIRE
from warumpire.errors import UmpireError
from warumpire.languages import ENGLISH

Json = dict[str, Any]


def plan_of(request: Json) -> GamePlan:
    no_campaigns: Any = None
    return plan_from({"tracker": False, **request}, stock_house(), no_campaigns)


class Trial:
    """One game, asked for and seen as over HTTP, but in the full sequence unless given `tracker`.

    `dice` holds the faces to be rolled next.
    """

    def __init__(
        self, scenario: str, seed: int = 0, throw: Thrower | None = None, **request: object
    ) -> None:
        self.dice, seeded = deque[int](), throw or random_faces(seed)

        def loaded(handful: Handful) -> Sequence[int]:
            return [self.dice.popleft() if self.dice else face for face in seeded(handful)]

        _, self._match = begin(plan_of({"scenario": scenario, **request}), loaded)

    @property
    def match(self) -> Match:
        return self._match

    @property
    def state(self) -> Any:
        return self.match.state

    def view(self, seat: str = UMPIRE) -> Json:
        return views.view(self.match, seat)

    def seen(self, seat: str = UMPIRE) -> views.SeatView:
        """The same, with each part worked out as it is read. It lasts until the next move."""
        return views.SeatView(self.match, seat)

    def send(self, seat: str, question: str, answer: object) -> None:
        actions.answer(self.match, seat, question, answer)

    def act(self, seat: str, action: str, **facts: object) -> None:
        actions.act(self.match, seat, {"action": action, **facts})

    @property
    def _waiting(self) -> tuple[str, Question]:
        """The first open question, and its id."""
        for waiting in self.match.pending.items():
            return waiting
        raise IndexError("Nobody is asked anything.")

    @property
    def asked(self) -> Any:
        return ENGLISH.rendered(views.question_document(*self._waiting))

    @property
    def prompt(self) -> str:
        return str(self._waiting[1].prompt)

    @property
    def options(self) -> list[str]:
        return [option.id for option in self._waiting[1].options]

    def answer(self, *answers: object) -> Self:
        """Each goes to the question that is then waiting, from its own side."""
        for answer in answers:
            id, question = self._waiting
            self.send(question.seat, id, answer)
        return self

    def correct(self, card: str, **markers: object) -> None:
        for marker, value in markers.items():
            self.act(UMPIRE, "correct", card=card, marker=marker, value=value)

    def card(self, id: str, seat: str = UMPIRE) -> Json | None:
        """Its markers, if the seat can see it."""
        cards = self.seen(seat)["cards"]
        return next((card["markers"] for card in cards if card["id"] == id), None)

    def claims(self, seat: str) -> list[str]:
        return [claim["id"] for claim in self.seen(seat)["claims"]]

    def told(self, rule: str, seat: str = UMPIRE, **arguments: object) -> list[Json]:
        """The standing lines of the log under a rule, whose messages have these arguments."""
        return [
            entry
            for entry in self.seen(seat)["log"]
            if entry["rule"] == rule
            and not entry["struck"]
            and arguments.items() <= entry["arguments"].items()
        ]


class StoredTrial(Trial):
    """The same, for a game that is saved."""

    def __init__(self, club: Club, id: str) -> None:
        self.club, self.id = club, id

    @property
    def match(self) -> Match:
        with self.club.reading(self.id) as sitting:
            return sitting.match

    def view(self, seat: str = UMPIRE) -> Json:
        return self.club.view(self.id, seat)

    def send(self, seat: str, question: str, answer: object) -> None:
        self.club.answer(self.id, seat, question, answer)

    def act(self, seat: str, action: str, **facts: object) -> None:
        self.club.act(self.id, seat, {"action": action, **facts})


class RandomPlayers:
    """Two players who pick among the suggestions and, at a rate of `meddling`, do anything else."""

    def __init__(self, seed: int, meddling: float = 0) -> None:
        self._random, self._meddling = random.Random(seed), meddling

    def play(self, trial: Trial, most: int = 6000) -> Iterator[None]:
        """Yields before each move."""
        for _ in range(most):
            if trial.state.result:
                return
            yield
            self.move(trial)
        raise AssertionError("The game does not end.")

    def finish(self, trial: Trial) -> Trial:
        for _ in self.play(trial):
            pass
        return trial

    def move(self, trial: Trial) -> None:
        pick = self._random.choice
        if self._random.random() < self._meddling:
            side = pick(list(trial.state.names))
            with suppress(UmpireError):
                pick(self._MEDDLINGS)(self, trial, side, trial.seen(side))
        else:
            question = pick(trial.seen()["questions"])
            answers = ["keep"] if "keep" in question["suggestions"] else question["suggestions"]
            trial.send(question["side"], question["id"], pick(answers))

    def _some_value(self, field: Json) -> object:
        if field["type"] == "number":
            return self._random.randint(field["least"], min(field["most"], field["least"] + 9))
        if field["type"] == "choice":
            return self._random.choice(field["choices"])["id"]
        return self._random.random() < 0.5 if field["type"] == "switch" else field["default"]

    def _answer_freely(self, trial: Trial, side: str, view: views.SeatView) -> None:
        for question in view["questions"]:
            if question["kind"] == "place":
                trial.send(side, question["id"], self._somewhere(trial, question))
                continue
            named = {}
            if question["kind"] == "track":
                named["card"] = self._random.choice(view["cards"])["id"]
                if not (found := views.orders_of(trial.match, side, named["card"])):
                    continue
                question = found
            facts = {field["name"]: self._some_value(field) for field in question["fields"]}
            answer: Any = named | facts | {"option": self._random.choice(question["options"])["id"]}
            if answer["option"] == "faces":
                number, sides = question["dice"].values()
                answer = [self._random.randint(1, sides) for _ in range(number)]
            trial.send(side, question["id"], answer)

    def _somewhere(self, trial: Trial, question: Json) -> object:
        """A legal plan with one figure nudged, which may or may not still be legal."""
        tried = self._random.choice([each for each in question["suggestions"] if each != "stay"])
        preview = trial.match.pending[question["id"]].preview(tried)
        answer = preview.answer if preview else tried
        for place in answer.get("figures", [])[:1]:
            place[0] += self._random.uniform(-2, 2)
        return answer

    def _claim(self, trial: Trial, side: str, view: views.SeatView) -> None:
        if claims := view["claims"]:
            trial.act(side, "claim", id=self._random.choice(claims)["id"])
            if trial.seen()["proposal"]:
                trial.act(UMPIRE, "reply", agree=True)

    def _correct(self, trial: Trial, side: str, view: views.SeatView) -> None:
        card = self._random.choice(list(views.cards_for(trial.match, side)))
        if markers := [m for m in views.markers_of(card) if m["name"] != "turn"]:
            marker = self._random.choice(markers)
            value = self._some_value(marker)
            trial.act(side, "correct", card=card.id, marker=marker["name"], value=value)

    def _go_back(self, trial: Trial, side: str, view: views.SeatView) -> None:
        if self._random.random() < 0.3 and view["rewinds"]:
            trial.act(side, "rewind", id=self._random.choice(view["rewinds"])["id"])
            trial.act(trial.state.enemy(side), "reply", agree=True)
        else:
            trial.act(side, self._random.choice(["undo", "redo"]))

    def _switch_mode(self, trial: Trial, side: str, view: views.SeatView) -> None:
        switch = "tracker" if view["tracker"] is not None and view["can_undo"] else "light"
        trial.act(side, "mode", **{switch: not view[switch]})

    _MEDDLINGS = (*[_answer_freely, _claim] * 4, _correct, _correct, _go_back, _switch_mode)
