"""Sharing one query worker between requests. A query that waits holds no thread, so it cannot hold up suggestions."""

import asyncio
from collections.abc import Sequence

from starlette.requests import Request

from kg.sparql.limits import QueryTimeoutError
from kg.sparql.results import Answer
from recommender.questions.served import Served


class QueryQueue:
    def __init__(self, served: Served, timeout: float) -> None:
        self.served, self.timeout = served, timeout
        self._turn = asyncio.Lock()
        self._closed = False

    async def answer(self, request: Request, query: str, formats: Sequence[str], timeout: float) -> Answer:
        """The query is stopped at `timeout`, or as soon as its client leaves."""
        await request.body()  # The next message from the client can then only be that it has left.
        try:
            await asyncio.wait_for(self._turn.acquire(), timeout)
        except TimeoutError:
            raise QueryTimeoutError(f"Other queries kept the engine busy for {timeout:g} s. Try again.") from None
        try:
            if self._closed or await request.is_disconnected():
                raise QueryTimeoutError("The query was dropped before its turn came. Try again.")
            worker = await asyncio.to_thread(self.served.current_worker)
            running = asyncio.ensure_future(asyncio.to_thread(worker.query, query, formats, timeout=timeout))
            left = asyncio.ensure_future(request.receive())
            await asyncio.wait((running, left), return_when=asyncio.FIRST_COMPLETED)
            left.cancel()
            while not running.done():
                worker.interrupt()
                await asyncio.wait((running,), timeout=0.05)
            return await running
        finally:
            self._turn.release()

    async def close(self) -> None:
        """Stop the query that is running, and drop those that wait."""
        self._closed = True
        await asyncio.to_thread(self.served.worker.close)
