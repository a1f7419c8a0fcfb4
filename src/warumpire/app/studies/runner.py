"""The server's studies. One at a time is played in the background, and saved as it goes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from threading import Lock, RLock, Thread
from time import monotonic

from warumpire.app.studies import records
from warumpire.app.studies.study import STOPPED, Study
from warumpire.errors import Stale, UmpireError
from warumpire.lab.processes import Processes, cores
from warumpire.languages import ENGLISH, speaking
from warumpire.messages import (
    _,
    stock_text,
)
from warumpire.store.database import Database, Unsaved
from warumpire.store.studies import KeptStudy, ListedStudy, Studies

SAVE_SECONDS = 3.0


@dataclass
class _Run:
    id: str
    study: Study
    began: str
    map: str
    saved_at: float

    def so_far(self) -> KeptStudy:
        return records.so_far(self.study, self.began, self.map)


class StudyRunner:
    """Never call it with the database's lock held: it may wait for a thread that is saving."""

    def __init__(self, database: Database) -> None:
        self._studies = Studies(database)
        self._run: _Run | None = None
        self._thread: Thread | None = None
        self._paused, self._lock = False, Lock()
        self._unsaved: dict[str, KeptStudy] = {}
        """What the disk has refused. It is shown all the same, and tried again."""
        self._saving = RLock()

    def listed(self) -> list[ListedStudy]:
        """The newest is first."""
        with self._saving:
            self._save_all()
            return [
                each._replace(summary=newer.summary, running=newer.running)
                if (newer := self._unsaved.get(each.id))
                else each
                for each in self._studies.listed()
            ]

    def find(self, id: str) -> KeptStudy:
        if (run := self._run) and run.id == id:
            return run.so_far()
        with self._saving:
            self._save_all()
            return self._unsaved.get(id, self._studies.find(id))

    def is_saved(self, id: str) -> bool:
        with self._saving:
            return id not in self._unsaved

    def start(self, study: Study) -> str:
        with self._changing():
            if self._run:
                raise Stale(_("Another study is running. Wait for it, or stop it."))
            with speaking(ENGLISH):
                kept = records.so_far(study, datetime.now(UTC).isoformat(), str(study.map()))
            id = self._studies.add(kept)
            self._launch(id, study, kept)
            return id

    def stop(self, id: str) -> None:
        """For good. It returns once the workers have ended."""
        with self._changing():
            self._stop(id)

    def delete(self, id: str) -> None:
        with self._changing():
            with suppress(UmpireError):  # one that cannot be opened can still be deleted
                self._stop(id)
            self._studies.delete(id)

    def pause(self) -> None:
        """Stop playing and save. From then until `resume`, nothing is written."""
        with self._lock:
            self._paused = True
            self._halt()
            with self._saving:
                self._save_all()
                self._unsaved.clear()

    def resume(self) -> None:
        """Play on with whichever study the database now says is running."""
        with self._lock:
            self._paused = False
            for each in self.listed():
                if each.running and not (self._run and self._run.id == each.id):
                    with suppress(UmpireError):  # its page says why it cannot be opened
                        self._resume(each.id, self.find(each.id))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            if self._paused:
                raise Stale(_("Studies are paused for a moment. Try again."))
            yield

    def _resume(self, id: str, kept: KeptStudy) -> None:
        try:
            if self._run:
                raise UmpireError(
                    stock_text("It was not resumed, as a later study was running too.")
                )
            self._launch(id, records.resumed(kept), kept)
        except UmpireError as error:
            self._save(id, records.ended(kept, str(error)))

    def _stop(self, id: str) -> None:
        if (run := self._run) and run.id == id:
            self._halt()
        elif (kept := self.find(id)).running:
            self._save(id, records.ended(kept, STOPPED))

    def _launch(self, id: str, study: Study, kept: KeptStudy) -> None:
        self._run = _Run(id, study, kept.began, kept.map, monotonic())
        self._thread = Thread(target=self._play, args=[self._run], daemon=True)
        self._thread.start()

    def _halt(self) -> None:
        if run := self._run:
            run.study.stop.set()
        if self._thread:
            self._thread.join()

    def _play(self, run: _Run) -> None:
        study = run.study
        try:
            crew = Processes(max(cores() - 1, 1))  # one core is left to the games being played
            study.run(crew, lambda played: self._save_if_due(run))
        finally:
            kept = run.so_far()
            if not self._paused:
                kept = records.ended(kept, study.trouble or STOPPED)
                kept = replace(kept, failed_games=records.failed_games(study))
            with self._saving:
                self._run = None
                self._save(run.id, kept)

    def _save_if_due(self, run: _Run) -> None:
        if monotonic() - run.saved_at >= SAVE_SECONDS:
            self._save(run.id, run.so_far())
            run.saved_at = monotonic()

    def _save(self, id: str, kept: KeptStudy) -> None:
        with self._saving:
            self._unsaved[id] = kept
            self._save_all()

    def _save_all(self) -> None:
        for id, kept in list(self._unsaved.items()):
            with suppress(Unsaved):
                if not self._studies.update(id, kept) and (run := self._run) and run.id == id:
                    run.study.stop.set()
                del self._unsaved[id]
