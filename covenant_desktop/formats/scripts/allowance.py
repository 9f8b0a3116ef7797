"""What one script or card file may cost, so that none takes gigabytes or never ends."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from covenant_desktop.formats.scripts.shapes import ScriptError
from rules_core.model.limits import bulk

MAX_SECONDS = 17.0  # of processor time
MAX_MADE = 50_000_000  # the bulk of all that the steps change, log and print
_TICK = 0.1


class Allowance:
    """A step costs more the larger the table is, so no count of steps could take the place of this."""

    def __init__(self, seconds: float | None = None) -> None:
        self._deadline = time.process_time() + (MAX_SECONDS if seconds is None else seconds)
        self._made = 0
        self._where = "the set-up"

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.process_time()

    def check_time(self, where: str) -> None:
        self._where = where
        if self.seconds_left < 0:
            raise ScriptError(
                f"{where}: the script would take over the limit of {MAX_SECONDS:g} seconds of processor time. "
                "Split it, or give it fewer cards and areas"
            )

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Stops even a step that is halfway, so it is only for work that is thrown away. In the main thread only."""
        if sys.platform == "win32":  # it has no such timer, so there the time is checked only between steps
            yield
            return
        before = signal.signal(signal.SIGPROF, lambda *_: self.check_time(self._where))
        signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, before)

    def count(self, made: object, where: str) -> None:
        self._made += bulk(made)
        if self._made > MAX_MADE:
            raise ScriptError(
                f"{where}: the steps up to here change and print over the limit of {MAX_MADE // 10**6} MB. "
                "Split the file before this"
            )
