"""The standalone edition in Chromium: its download, its start, and an answer.

uv run python -m benchmarks.standalone DIR [LANGUAGE], where scripts.build_site built it
"""

import random
import shutil
import sys
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.web.conftest import CHROMIUMS, QUIET, SCREENS
from tests.web.visiting import CALL, SharedPhone, StaticHost, Tab

STARTS, ANSWERS = 5, 100
RULING = "/rules/raid.leap?height=9cm&dice=4,5"

TIMED = f"""async (request) => {{
  const began = performance.now();
  const redrawn = new Promise((done) => {{
    const watcher = new MutationObserver(() => done(watcher.disconnect() ?? performance.now()));
    watcher.observe(document.body, {{childList: true, subtree: true}});
    setTimeout(() => done(watcher.disconnect() ?? 0), 1000);
  }});
  await ({CALL})(request);
  return Math.max(performance.now(), await redrawn) - began;
}}"""


class TimedPhone(SharedPhone):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self.times: list[float] = []

    def answer(self, side: str, body: dict) -> None:
        request = [f"/api/games/{self.id}/answers?as={side}", body, self.token]
        self.times.append(self.tab.frame.evaluate(TIMED, request))


def seconds_to_a_ruling(device, host: StaticHost) -> float:
    began = perf_counter()
    Tab(device, f"{host.address}#{RULING}").app.locator("#ruling").wait_for()
    return perf_counter() - began


def main(site: str, locale: str = "en-GB") -> None:
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)))
    with sync_playwright() as playwright, StaticHost(site) as host, TemporaryDirectory() as profile:

        def launched():
            return playwright.chromium.launch_persistent_context(
                profile, executable_path=chromium, args=QUIET, locale=locale, **SCREENS["phone"]
            )

        with launched() as device:
            print(f"First visit: {seconds_to_a_ruling(device, host):.1f} s", end=", ")
            print(f"{host.sent / 1e6:.1f} MB")
        host.stop()
        starts = []
        for _ in range(STARTS):
            with launched() as device:
                starts.append(seconds_to_a_ruling(device, host))
        print(f"Warm start: median {median(starts):.1f} s, slowest {max(starts):.1f} s")
        with launched() as device:
            tab = Tab(device, host.address)
            for scenario in ("raid/patrol", "dmz/patrol"):
                times, dice = [], random.Random(1)
                while len(times) < ANSWERS:
                    game = TimedPhone(tab.start_at_table(scenario).tab)
                    game.play(dice, ANSWERS - len(times))
                    times += game.times
                slow = quantiles(times, n=20)[-1]
                print(f"{scenario}: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
