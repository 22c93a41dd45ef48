"""A TCP relay on loopback that delays, stalls and throttles. Like a proxy with no end of memory, it
takes in whatever it is sent, so TCP itself never holds a sender back."""

import asyncio
import math
import threading
import time


class StreamRelay:
    """Clients connect to `address`. The delay and the stalls apply both ways, and `bytes_per_s`
    limits the way to the clients. Settings may be changed at any time."""

    def __init__(self, server_port, delay_s=0.0, stall_s=0.0, stall_every_s=10.0, bytes_per_s=0):
        self.delay_s, self.stall_s, self.stall_every_s = delay_s, stall_s, stall_every_s
        self.bytes_per_s = bytes_per_s
        self.connections = self.bytes_down = 0
        self.held_bytes = self.most_held_bytes = 0  # on their way to the clients
        self._server_port, self._start_s = server_port, time.monotonic()
        self._writers = []
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(listening)], daemon=True)
        self._thread.start()
        listening.wait()

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def cut(self):
        """Breaks the present connections, with whatever is on its way."""
        for writer in self._writers:
            self._loop.call_soon_threadsafe(writer.transport.abort)

    async def _run(self, listening):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        front = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.address = f"ws://127.0.0.1:{front.sockets[0].getsockname()[1]}"
        listening.set()
        await self._closing.wait()
        front.close()

    async def _join(self, from_client, to_client):
        self.connections += 1
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        self._writers += [to_client, to_server]
        up, down = asyncio.Queue(), asyncio.Queue()
        try:
            await asyncio.gather(
                self._take(from_client, up, False), self._give(up, to_server, False),
                self._take(from_server, down, True), self._give(down, to_client, True))
        except (ConnectionError, asyncio.CancelledError):
            pass
        finally:
            to_client.close()
            to_server.close()

    def _after_stall(self, due_s):
        """Each period ends with its stall."""
        left_s = self.stall_every_s - (due_s - self._start_s) % self.stall_every_s
        return due_s + left_s if left_s < self.stall_s else due_s

    async def _take(self, reader, queue, down):
        busy_until_s = -math.inf
        while True:
            data = await reader.read(1400)
            sent_s = time.monotonic()
            if down:
                self.bytes_down += len(data)
                self.held_bytes += len(data)
                self.most_held_bytes = max(self.most_held_bytes, self.held_bytes)
                if self.bytes_per_s:
                    sent_s = busy_until_s = max(sent_s, busy_until_s) + len(data) / self.bytes_per_s
            queue.put_nowait((self._after_stall(sent_s + self.delay_s), data))
            if not data:
                return

    async def _give(self, queue, writer, down):
        while True:
            due_s, data = await queue.get()
            await asyncio.sleep(due_s - time.monotonic())
            if not data:
                writer.close()
                return
            self.held_bytes -= len(data) * down
            writer.write(data)
