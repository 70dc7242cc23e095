"""Keys in the order typed, each handled completely before the next, and then one paint.

Textual gives every widget its own message queue. Left to itself, it would send a key that was
typed ahead to the screen that the previous key is about to close.
"""

import asyncio
from collections import deque
from typing import Protocol

from textual.message import Message

_SPINS_BEFORE_SLEEPING = 200
_SLEEP_SECONDS = 0.002


class Consumer(Protocol):
    """The App, as its input queue sees it."""

    def is_ending(self) -> bool: ...

    def is_busy(self) -> bool:
        """Whether any widget has work left. Calling it also starts any layout that is due."""

    def begin_input(self, message: Message) -> None: ...

    def end_input(self) -> float:
        """Called when the App is at rest again. Returns how many seconds to wait for the next."""

    def paint(self) -> None: ...

    def fail(self, error: Exception) -> None: ...


class InputQueue:
    def __init__(self, consumer: Consumer) -> None:
        self._consumer = consumer
        self._waiting: deque[Message] = deque()
        self._paint_due = False
        self._task: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def peek(self) -> Message | None:
        return self._waiting[0] if self._waiting else None

    def put(self, message: Message) -> None:
        self._waiting.append(message)
        self._start()

    def put_first(self, message: Message) -> None:
        self._waiting.appendleft(message)
        self._start()

    def clear(self) -> None:
        self._waiting.clear()

    def request_paint(self) -> None:
        self._paint_due = True
        self._start()

    async def drained(self) -> None:
        """Wait until every key has been handled, and the screen shows the result."""
        self._start()
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    def _start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        consumer = self._consumer
        try:
            while await self._come_to_rest():
                if self._waiting:
                    await self._handle(self._waiting.popleft())
                elif self._paint_due:
                    self._paint()
                else:
                    return
        except Exception as error:
            consumer.fail(error)

    async def _handle(self, message: Message) -> None:
        self._consumer.begin_input(message)
        if not await self._come_to_rest():
            return
        if (seconds := self._consumer.end_input()) and await self._come_to_rest():
            self._paint()
            await asyncio.sleep(seconds)

    def _paint(self) -> None:
        self._paint_due = False
        self._consumer.paint()

    async def _come_to_rest(self) -> bool:
        """False if the App ends first."""
        spins = 0
        while not self._consumer.is_ending():
            if not self._consumer.is_busy():
                return True
            spins += 1
            await asyncio.sleep(0 if spins < _SPINS_BEFORE_SLEEPING else _SLEEP_SECONDS)
        return False
