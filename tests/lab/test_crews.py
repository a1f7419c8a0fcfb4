"""The same seed gives the same totals, whoever plays the games and whatever befalls them."""

import os
import signal
import socket
import sys
from concurrent.futures import Future
from contextlib import closing, contextmanager
from threading import Event

import pytest
from distributed import Client, LocalCluster

from tests.lab.fatal import fatal_to_game_3
from tests.mapping import scenario
from warumpire.app.scenarios import find_scenario
from warumpire.app.studies import crew_for, design, run_study
from warumpire.errors import UmpireError
from warumpire.lab import cluster
from warumpire.lab.crews import Alone, WorkerLost, shared_out
from warumpire.lab.processes import Processes

RANDOMS = ["random", "random"]


def findings(crew, meddle=lambda: None):
    """`meddle` is called once, in mid-study."""
    study = design(find_scenario(scenario(table=[40, 40], turns=1)), 16, RANDOMS, seed=5, swap=True)
    left = [meddle]
    study.run(crew, lambda played: played > 2 and left and left.pop()())
    assert not left
    return study.findings()


@pytest.fixture(scope="module")
def expected():
    return findings(Alone())


@pytest.mark.parametrize("workers", [1, 2])
def test_any_number_of_workers_agree(expected, workers, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", str(workers))
    crew = Processes(workers)
    assert findings(crew) == expected
    assert crew.workers == []


def test_killed_workers_lose_no_game(expected):
    crew = Processes(2)
    assert findings(crew, lambda: [each.kill() for each in list(crew.workers)]) == expected


def test_a_game_that_kills_its_workers_is_given_up_alone():
    with closing(Processes(1)) as crew:
        made = list(shared_out(crew, fatal_to_game_3, 12, Event()))
    made.remove(3)
    assert sorted(number for batch in made for number in batch) == [0, 1, 2, *range(4, 12)]


def test_a_game_that_is_given_up_is_an_error_and_can_be_saved():
    class Unlucky(Alone):
        def submit(self, work, batch):
            return super().submit((lambda _: None) if 3 in batch else work, batch)

        def result(self, future: Future):
            if future.result() is None:
                raise WorkerLost
            return future.result()

    study = design("pioneers/works", 10, RANDOMS, seed=1)
    study.run(Unlucky())
    found = study.findings()
    assert (found["games"], found["errors"], found["failures"][0]["game"]) == (10, 1, 4)
    assert study.failed_game(0)


@contextmanager
def on_loopback(workers):
    with LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        n_workers=workers,
        threads_per_worker=2,
        silence_logs=100,
    ) as local:
        yield local


def test_a_dask_cluster_agrees_also_when_a_worker_is_killed(expected):
    with on_loopback(2) as local, Client(local) as client:
        address, pid = local.scheduler_address, next(iter(client.run(os.getpid).values()))
        assert findings(crew_for(scheduler=address)) == expected
        killed = findings(crew_for(scheduler=address), lambda: os.kill(pid, signal.SIGKILL))
        assert killed == expected
        assert pid not in client.run(os.getpid, on_error="ignore").values()


def test_a_cluster_with_no_workers_is_given_up(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.3)
    with on_loopback(0) as local, pytest.raises(UmpireError, match="no workers"):
        run_study("pioneers/works", 5, RANDOMS, scheduler=local.scheduler_address)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UmpireError, match=f"no Dask scheduler answers at '{address}'"):
            crew_for(scheduler=address)


@pytest.mark.parametrize("address", ["", "bogus://x", "127.0.0.1:port", "127.0.0.1:99999"])
def test_what_is_not_an_address_is_refused(address):
    with pytest.raises(UmpireError, match="is not an address"):
        crew_for(scheduler=address)


def test_tls_needs_certificates():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UmpireError, match="certificates"):
            crew_for(scheduler=f"tls://127.0.0.1:{deaf.getsockname()[1]}")


def test_without_dask_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UmpireError, match=r"--extra dask"):
        crew_for(scheduler="unused")
