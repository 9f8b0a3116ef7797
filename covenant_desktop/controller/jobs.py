"""Long work on qasync's loop."""

import asyncio
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

_running: set["asyncio.Future[Any]"] = set()


def _finished(task: "asyncio.Future[Any]") -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        sys.excepthook(type(error), error, error.__traceback__)


def spawn(job: Coroutine[Any, Any, Any]) -> "asyncio.Future[Any]":
    """Keeps the task alive, and reports its error as a slot's would be. A job never calls `exec()`."""
    task = asyncio.ensure_future(job)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def running() -> set["asyncio.Future[Any]"]:
    return set(_running)


async def finish(timeout: float) -> None:
    """Wait for every job, and for those that they start. What is left after `timeout` seconds is cancelled."""
    with suppress(TimeoutError):
        async with asyncio.timeout(timeout):
            while _running:
                await asyncio.gather(*_running, return_exceptions=True)
