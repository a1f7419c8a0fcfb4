"""Players that see one seat's view, and nothing else."""

import random
from collections.abc import Callable, Mapping
from typing import Any, Protocol

View = Mapping[str, Any]


class Bot(Protocol):
    def answer(self, view: View, question: View) -> object: ...

    def claim(self, view: View) -> str | None:
        """The id of a claim to break in with, if any."""


class RandomBot:
    """Picks among the suggestions. It has dice of its own, so its picks never change the game's."""

    CLAIMS = 0.04

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def answer(self, view: View, question: View) -> object:
        return self._random.choice(question["suggestions"])

    def claim(self, view: View) -> str | None:
        timely = [claim["id"] for claim in view["claims"] if not claim["late"]]
        return (
            self._random.choice(timely) if timely and self._random.random() < self.CLAIMS else None
        )


BOTS: dict[str, Callable[[str], Bot]] = {"random": RandomBot}
