"""The server's studies: one that runs in the background, and the last few that ended."""

import secrets
from threading import Lock, Thread

from warumpire.app.studies import Study
from warumpire.errors import NotFound, Stale
from warumpire.lab.processes import Processes, cores

MOST_KEPT = 10


class Bench:
    def __init__(self) -> None:
        self._studies: dict[str, Study] = {}
        self._thread: Thread | None = None
        self._lock = Lock()

    def start(self, study: Study) -> str:
        with self._lock:
            if not all(each.over for each in self._studies.values()):
                raise Stale("Another study is running. Wait for it, or stop it.")
            id = secrets.token_hex(4)
            self._studies = dict([(id, study), *self._studies.items()][:MOST_KEPT])
            crew = Processes(max(cores() - 1, 1))  # one core is left to the games being played
            self._thread = Thread(target=study.run, args=[crew], daemon=True)
            self._thread.start()
            return id

    def listed(self) -> dict[str, Study]:
        """The newest first."""
        return self._studies

    def find(self, id: str) -> Study:
        if study := self._studies.get(id):
            return study
        raise NotFound(f"There is no such study. The last {MOST_KEPT} are kept while the app runs.")

    def stop(self, *studies: Study) -> None:
        """It returns once their workers have ended."""
        with self._lock:
            for study in studies:
                study.stop.set()
            if self._thread and not all(study.over for study in studies):
                self._thread.join()
