"""A study as it is stored, and back."""

import json
from base64 import b64encode
from contextlib import suppress
from dataclasses import replace

from warumpire.app.studies.batches import Schedule, release
from warumpire.app.studies.study import Study
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.errors import UmpireError
from warumpire.lab import wording
from warumpire.lab.findings import Findings
from warumpire.lab.totals import Totals
from warumpire.languages import ENGLISH, spoken
from warumpire.messages import (
    Words,
    stock_text,
)
from warumpire.store.studies import FailedGame, KeptStudy, study_format


def summary(found: Findings, running: bool = False) -> Words:
    return wording.set_up(found | {"games": found["asked"]} if running else found)


def map_of(kept: KeptStudy) -> str:
    """It is stored in English, and drawn again for other readers if its design still reads."""
    if kept.map and spoken() is not ENGLISH:
        with suppress(UmpireError):
            return resumed(kept).map()
    return kept.map


def so_far(study: Study, began: str, map: str) -> KeptStudy:
    """It has its findings, for a release that cannot play on."""
    with study.lock:
        found, totals = study.findings(), json.loads(frozen(study.totals))
        done = [(span.start, span.stop) for span in study.done]
    return KeptStudy(
        format=study_format(),
        running=True,
        began=began,
        summary=str(summary(found, running=True)),
        findings=found | {"stopped": None},
        map=map,
        release=study.schedule.release,
        design=study.schedule._asdict(),
        totals=totals,
        done=done,
    )


def ended(kept: KeptStudy, why: str) -> KeptStudy:
    """`why` is stock text, and is shown only if some games were not played."""
    cut_short = kept.findings["games"] < kept.findings["asked"]
    found = kept.findings | {"stopped": why if cut_short else None}
    return replace(kept, running=False, findings=found, summary=str(summary(found)))


def failed_games(study: Study) -> dict[int, FailedGame]:
    games = map(study.failed_game, range(len(study.totals.failures)))
    return {
        place: FailedGame(game[0], b64encode(game[1]).decode())
        for place, game in enumerate(games)
        if game
    }


def resumed(kept: KeptStudy) -> Study:
    """It is refused unless the games to come would be those that it was going to play."""
    if kept.release != release():
        raise UmpireError(
            stock_text(
                "It was begun in Warumpire {old}, and {new} may play differently, so "
                "it was not resumed.",
                old=kept.release,
                new=release(),
            )
        )
    try:
        schedule = thawed(Schedule, json.dumps(kept.design))
        plan, *others = (arm.plan(schedule.bots) for arm in schedule.arms)
        against = others[0] if others else None
        study = Study(plan, against, kept.findings["asked"], schedule.seed, schedule.swap)
        study.totals = thawed(Totals, json.dumps(kept.totals))
        study.done = [range(*span) for span in kept.done]
        if sum(map(len, study.done)) != study.findings()["games"]:
            raise UmpireError(stock_text("its totals do not fit it."))
    except Exception as error:  # whatever is wrong with it, the server must start
        damaged = stock_text("it is damaged.")
        cause = str(error).splitlines()[0] if isinstance(error, UmpireError) else damaged
        why = stock_text("It was not resumed, as its design no longer reads: {cause}", cause=cause)
        raise UmpireError(why) from None
    return study
