"""Questions every server at once, within a time limit, from code that is not asynchronous."""

import contextvars
import os
import threading
import time
from collections.abc import Sequence
from itertools import zip_longest

import anyio
import httpx2

from learnkernel.base.notices import notify
from learnkernel.research.connecting import connected
from learnkernel.research.inquiry import Inquiry, ServerError, one_line
from learnkernel.research.servers import Server
from learnkernel.sources.material import Chunk

PASSAGES_PER_SERVER = 4
_CLOSING_SECONDS = 8  # The SDK asks a server to end, then tells it to, then kills it.
_POLL_SECONDS = 0.05


def ask_all(servers: Sequence[Server], inquiry: Inquiry, seconds: int) -> list[Chunk]:
    """A kernel's own thread has an event loop running already, so each server gets a thread."""
    errands = [_Errand(server, inquiry, seconds * server.preset.patience) for server in servers]
    try:
        for errand in errands:
            errand.start()
        for errand in errands:
            errand.wait()
    finally:  # An interrupt also ends the servers.
        for errand in errands:
            errand.is_wanted = False
        for errand in errands:
            errand.wait_for_close()
    ranks = zip_longest(*(errand.report() for errand in errands))
    return [chunk for rank in ranks for chunk in rank if chunk]


class _Errand:
    def __init__(self, server: Server, inquiry: Inquiry, seconds: int) -> None:
        self.server, self.inquiry, self.seconds = server, inquiry, seconds
        self.is_wanted = True
        self._deadline = time.monotonic() + seconds
        self._outcome: list[Chunk] | Exception | None = None
        # With the caller's context, so that a preset's notices reach the learner.
        self._thread = threading.Thread(
            target=contextvars.copy_context().run, args=(anyio.run, self._run), daemon=True
        )

    def start(self) -> None:
        self._thread.start()

    def wait(self) -> None:
        while self._is_pending():
            time.sleep(_POLL_SECONDS)

    def wait_for_close(self) -> None:
        if self._thread.is_alive():
            self._thread.join(_CLOSING_SECONDS)

    def report(self) -> list[Chunk]:
        if isinstance(self._outcome, list):
            distinct = [each for each in dict.fromkeys(self._outcome) if each.text]
            return distinct[:PASSAGES_PER_SERVER]
        why = f"no answer in {self.seconds} s. To wait longer, raise the setting research.seconds"
        if self._outcome is not None:
            why = _cause(self._outcome)
        for key in filter(None, (os.environ.get(name, "").strip() for name in self.server.keys)):
            why = why.replace(key, "…")
        notify(f"The research server {self.server.name} was passed over: {why}.")
        return []

    def _is_pending(self) -> bool:
        return self._outcome is None and time.monotonic() < self._deadline

    async def _run(self) -> None:
        async with anyio.create_task_group() as group:
            group.start_soon(self._consult, group.cancel_scope)
            while self.is_wanted and time.monotonic() < self._deadline:
                await anyio.sleep(_POLL_SECONDS)
            group.cancel_scope.cancel()

    async def _consult(self, scope: anyio.CancelScope) -> None:
        try:
            async with connected(self.server) as session:
                self._outcome = await self.server.preset.consult(session, self.inquiry)
        except Exception as error:  # Whatever a server does, the learner's command goes on.
            if self._is_pending():
                self._outcome = error
        scope.cancel()


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, ServerError):
        return str(error)
    if isinstance(error, httpx2.TransportError):
        return "it could not be reached. Check its address and your network"
    said = one_line(str(error)) or type(error).__name__
    return f"it failed ({said}). Check its entry in research.servers, and its key if it needs one"
