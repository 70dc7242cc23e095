"""A line of a given speed and delay between a client and a TCP port on loopback."""

import asyncio
import threading
import time
from dataclasses import dataclass

HEADER_BYTES = 52
LONGEST_SEGMENT = 1400


@dataclass
class Way:
    """One direction. Each read is one segment, and a byte takes ten bit-times."""

    size: int = 0
    """With headers."""
    segments: int = 0
    free_at: float = 0.0


class SlowLine:
    """It buffers without limit, as a modem or a jump host would. It runs on a thread of its own."""

    def __init__(self, to, bits=0, round_trip=0.0):
        self.bits, self.round_trip = bits, round_trip
        self.up, self.down = Way(), Way()
        self.cut = False
        """While this is set, nothing is delivered."""
        self._to = to
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._run(listening),))
        self._thread.start()
        listening.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._ended.set)
        self._thread.join()

    @property
    def size(self):
        return self.up.size + self.down.size

    async def _run(self, listening):
        self._loop, self._ended, self._tasks = asyncio.get_running_loop(), asyncio.Event(), []
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        listening.set()
        await self._ended.wait()
        server.close()

    async def _connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._to)
        for reader, writer, way in (
            (from_client, to_server, self.up),
            (from_server, to_client, self.down),
        ):
            line = asyncio.Queue()
            self._tasks.append(asyncio.create_task(self._take(reader, line, way)))
            self._tasks.append(asyncio.create_task(self._deliver(line, writer)))

    async def _take(self, reader, line, way):
        try:
            while data := await reader.read(LONGEST_SEGMENT):
                way.size += (size := len(data) + HEADER_BYTES)
                way.segments += 1
                way.free_at = max(way.free_at, time.monotonic())
                way.free_at += size * 10 / self.bits if self.bits else 0
                line.put_nowait((way.free_at + self.round_trip / 2, data))
        except OSError:
            pass
        line.put_nowait((0, b""))

    async def _deliver(self, line, writer):
        try:
            while (segment := await line.get())[1]:
                await asyncio.sleep(segment[0] - time.monotonic())
                while self.cut:
                    await asyncio.sleep(0.01)
                writer.write(segment[1])
        finally:
            writer.close()
