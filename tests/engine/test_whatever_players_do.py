"""Seeded runs that mix all that players and hosts can do, and what must hold after each thing.

Two games are played alike, which differ in a secret. One side fights for a campaign.
"""

import os
import random
from collections import Counter
from contextlib import ExitStack, closing

import pytest
from pydantic_core import to_json

from tests.playing import US, VC, Stored, clan, found, plan, platoon
from tests.stories import whole_log
from warumpire import UmpireError
from warumpire.app.play import transfers
from warumpire.app.play.games import Club
from warumpire.dice import random_faces
from warumpire.engine.match import views
from warumpire.files import Source
from warumpire.store.database import Database

SEEDS = range(int(os.environ.get("WARUMPIRE_SEEDS", "1")))
MOVES = 150

SCOUTED = "squad-3"
HIDDEN = [{"option": "scout", "squad": 3}, {"option": "ambush", "claymores": 2}, "sniper"]
HERO, SPEARS = {"name": "Lord", "rank": "hero"}, {"name": "Spears", "rank": "warrior", "figures": 6}
GAMES = {
    "dmz": (US, VC, "vc-main", [platoon("us-army", *HIDDEN), platoon("us-army", "truck")]),
    "raid": (
        "red",
        "white",
        "night-herons",
        [clan(HERO | n, SPEARS) for n in ({"notes": "A spy"}, {})],
    ),
}
"""Who keeps the secret, who has the campaign and with what force, and the two secret forces."""
PLAIN = {"shock", "morale", "chain_points", "commander", "sheltered", "tactical"}
"""Markers that nothing else follows from, so that they must read just as they were corrected."""


class Twin(Stored):
    def __init__(self, database, game, mode, seed, force):
        database.rows("PRAGMA synchronous = OFF")
        keeper, fighter, sample, _ = GAMES[game]
        club = Club(database, random_faces(seed))
        self.campaign = found(club, game, sample)
        request = {"forces": {keeper: force, fighter: {"campaign": self.campaign}}, "anyway": True}
        request |= {"house": {"dmz.most-patrol-moves": 1}, "mode": mode, "light": bool(seed % 2)}
        super().__init__(club, club.start(plan(f"{game}/patrol", club.rosters, **request)).id)

    def restart(self):
        self.club = Club(self.club.database, self.club.throw)

    def travel(self):
        file = Source("game", transfers.export(self.club, self.id, by_host=True))
        self.club.delete(self.id)
        self.id = transfers.bring_in(self.club, file).id

    def seen_by(self, seat):
        return to_json(self.club.view(self.id, seat, suggest=False) | {"id": "", "title": ""})


class Evening:
    def __init__(self, twins, game, seed):
        self.twins, self.table, self.random = twins, twins[0], random.Random(seed)
        self.keeper, self.fighter, *_ = GAMES[game]
        self.log, self.refilled, self.corrections, self.done = [], Counter(), 0, Counter()
        self.agreed = False

    def all(self, do):
        """Whether it was accepted. A refusal must tell nothing either."""
        refusals = set()
        for twin in self.twins:
            try:
                refusals.add(do(twin) and None)
            except UmpireError as error:
                refusals.add(str(error))
        [refusal] = refusals
        return refusal is None

    def act(self, side, action, **facts):
        return self.all(lambda twin: twin.act(side, action, **facts))

    def reply(self, side, agree):
        if (self.table.seen()["proposal"] or {}).get("by") == side:
            assert self.act(self.table.state.enemy(side), "reply", agree=agree)
            self.agreed = agree

    def play(self, moves, deeds):
        for _ in range(moves):
            side, deed = self.random.choice([self.keeper, self.fighter]), self.random.choice(deeds)
            self.agreed = False
            self.done[deed.__name__] += bool(deed(side))
            self.check(deed)

    # What can be done

    def answer(self, _):
        if not self.table.seen()["questions"]:
            return False
        first, *others = (twin.asked["suggestions"] for twin in self.twins)
        shared = [a for a in first if all(a in each and SCOUTED not in str(a) for each in others)]
        if not shared:  # the scout has to come on
            self.twins = self.twins[:1]
        answer = "keep" if "keep" in first else self.random.choice(shared or first)
        return self.all(lambda twin: twin.answer(answer))

    def correct(self, side):
        cards = [card for card in views.cards_for(self.table.match, side) if not card.secret]
        markers = [(c, m) for c in cards for m in views.markers_of(c) if m["name"] != "turn"]
        hard = {"men", "figures", "place"}
        wanted = self.random.choice([PLAIN, hard, {marker["name"] for _, marker in markers}])
        card, marker = self.random.choice([p for p in markers if p[1]["name"] in wanted])
        name, value = marker["name"], self._other_value(marker)
        waiting = self.table.match.books.waiting_edits
        if value is None or any(edit.value.get("card") == card.id for edit in waiting):
            return False
        if side == self.keeper and name == "place" and self.twins[1:]:
            return False  # he is free to show his own scout
        if not self.act(side, "correct", card=card.id, marker=name, value=value):
            return False
        asked = self.table.seen()["proposal"]
        self.reply(side, agree=not self.twins[1:])
        self.corrections += self.agreed or not asked
        if name in PLAIN and not self.table.seen()["waiting_edits"]:
            assert self.table.card(card.id)[name] == value
        return True

    def _other_value(self, marker):
        values = [each["id"] for each in marker.get("choices", ())] or [True, False]
        if marker["type"] == "number":
            values = range(marker["least"], min(marker["most"], marker["least"] + 4) + 1)
        return self.random.choice([v for v in values if v != marker["default"]] or [None])

    def undo(self, side):
        before = self.standing_corrections(self.log)
        if undone := self.act(side, "undo"):
            gone = before - self.standing_corrections(whole_log(self.table.club, self.table.id))
            assert gone in {0, 1}
            self.corrections -= gone
        return undone

    def go_back(self, side):
        if not (rewinds := self.table.seen(side)["rewinds"]):
            return False
        back = self.random.choice(rewinds[:4])
        assert self.act(side, "rewind", id=back["id"])
        if self.random.random() < 0.2:
            return False  # left for whatever comes next
        self.reply(side, agree=self.random.random() < 0.8)
        self.corrections -= self.agreed and "the correction" in back["label"]
        return self.agreed

    def redo(self, side):
        if redone := self.act(side, "redo"):
            self.reply(side, agree=True)
        return redone

    def claim(self, _):
        claims = [each for each in self.table.seen(self.fighter)["claims"] if each["id"] != "duel"]
        if claims:
            assert self.act(self.fighter, "claim", id=self.random.choice(claims)["id"])
            self.reply(self.fighter, agree=True)
        return bool(claims)

    def stop(self, side):
        if stopped := self.act(side, self.random.choice(["stop", "stop", "concede"])):
            self.reply(side, agree=True)
        return stopped

    def restart(self, _):
        before = self.table.view()
        self.all(Twin.restart)
        assert self.table.view() == before
        return True

    def travel(self, _):
        before = self.table.view()
        assert self.all(Twin.travel)
        after = self.table.view()
        assert [key for key in before if before[key] != after[key]] in (["id"], ["id", "log"])
        return True

    def refill(self, _):
        with self.table.club.rosters.changing_force(self.table.campaign) as campaign:
            short = [unit for unit in campaign.units if unit.gaps and not unit.leads]
            for unit in short[:1]:
                campaign.refill(unit.id, "recruits")
                self.refilled[unit.id] += unit.full - unit.figures
        return bool(short)

    # What must hold

    def standing_corrections(self, log):
        told = [entry["text"] for entry in log if not entry["struck"]]
        made = sum((" corrected " in t and "“" not in t) or "no longer applies" in t for t in told)
        return made + len(self.table.seen()["waiting_edits"])

    def check(self, deed):
        table, before = self.table, self.log
        self.log = log = whole_log(table.club, table.id)
        assert len(log) >= len(before)
        for old, new in zip(before, log, strict=False):
            assert new in (old, old | {"struck": True})

        if not self.agreed and deed != self.claim:
            assert not rolls_in(before) - rolls_in(log)

        view = table.view()
        assert self.standing_corrections(log) == self.corrections
        assert not (view["over"] and view["waiting_edits"])
        assert not any("release" in entry["text"] for entry in log[len(before) :])

        lost = table.match.ruleset.casualties(table.state, self.fighter) if view["over"] else {}
        for unit in table.club.rosters.books(table.campaign).units:
            left = unit.full - lost.get(unit.id, 0) + self.refilled[unit.id]
            assert unit.leads or unit.figures == min(left, unit.full)

        if view["over"] or table.state.stage == "score":
            self.twins = self.twins[:1]
        for seat in (self.fighter, "spectator", "shared") * len(self.twins[1:]):
            assert self.twins[0].seen_by(seat) == self.twins[1].seen_by(seat)
            self.done["compare"] += 1


def rolls_in(log):
    return Counter((e["side"], tuple(e["faces"])) for e in log if e["faces"] and not e["struck"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["table", "screen"])
@pytest.mark.parametrize("game", GAMES)
def test_the_log_grows_dice_and_corrections_stand_and_secrets_and_rosters_are_kept(
    game, mode, seed, tmp_path
):
    with ExitStack() as opened:
        twins = [
            Twin(
                opened.enter_context(closing(Database(tmp_path / str(n)))), game, mode, seed, force
            )
            for n, force in enumerate(GAMES[game][-1])
        ]
        do = Evening(twins, game, seed)
        usual = [do.answer] * 14 + [do.correct] * 4 + [do.undo] * 3 + [do.go_back, do.claim] * 2
        usual += [do.redo, do.restart, do.travel]
        do.play(MOVES * 2 // 3, usual)
        do.play(MOVES // 3, usual + [do.stop, do.refill, do.go_back] * 4)
    assert all(
        do.done[deed] for deed in ("answer", "correct", "undo", "go_back", "stop", "compare")
    )
