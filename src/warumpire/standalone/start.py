"""What the worker calls, once Pyodide is running. Its `Any`s are JavaScript's objects."""

import asyncio
import gc
import json
import random
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any, TypeVar

import anyio.to_thread
from jinja2 import FileSystemBytecodeCache

from warumpire.app.rules.catalogue import all_rules, stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.standalone.app import standalone_app
from warumpire.standalone.bridge import BrowserBridge, Headers
from warumpire.web.views import TEMPLATES

T = TypeVar("T")

COMPILED_TEMPLATES = Path(__file__).with_name("templates")


async def _in_this_thread(work: Callable[..., T], *given: object, **_: object) -> T:
    return work(*given)


def prepare() -> None:
    """What a release's first start does for all later ones. It must touch no player's data."""
    anyio.to_thread.run_sync = _in_this_thread  # type: ignore[assignment]  # Pyodide has no other
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    stock_house()
    all_rules()
    all_scenarios()
    import_module("anyio._backends._asyncio")
    invalidate_caches()  # importlib.metadata holds the standard library's zip open
    gc.collect()
    gc.freeze()


def start(folder: str, address: str, fetch_part: Any) -> Callable[..., asyncio.Task[None]]:
    """Gives the function that takes each request."""
    random.seed()  # or each start would go on from the same state

    async def fetch(module: str) -> bool:
        try:
            found = await fetch_part(module.partition(".")[0])
        except Exception as error:
            raise OSError from error
        invalidate_caches()
        return bool(found)

    bridge = BrowserBridge(standalone_app(Path(folder), address, fetch), Path(folder))
    gc.set_threshold(20_000, 20, 50)
    gc.enable()

    def take(head: str, body: Any, begin: Any, write: Any) -> asyncio.Task[None]:
        async def begin_as_json(status: int, headers: Headers) -> None:
            await begin(status, json.dumps(headers))

        method, target, headers = json.loads(head)
        return asyncio.create_task(
            bridge.serve(method, target, headers, body.to_bytes(), begin_as_json, write)
        )

    return take
