"""A UDP relay on loopback that delays, loses, counts, keeps and tampers with what passes."""

import heapq
import itertools
import random
import selectors
import socket
import threading
import time

HEADER_BYTES = 28  # of IPv4 and UDP
QUEUE_MAX_S = 0.5


class Relay:
    """Clients connect to `address`. Each setting applies both ways, and may be changed at any time,
    but for `bytes_per_s`, which limits the way to the clients."""

    def __init__(self, server_port, delay_s=0.0, jitter_s=0.0, loss=0.0, tampering=0.0,
                 bytes_per_s=0, seed=1):
        self.delay_s, self.jitter_s, self.loss = delay_s, jitter_s, loss
        self.tampering, self.bytes_per_s = tampering, bytes_per_s
        self.bytes_down = self.bytes_up = self.largest = 0  # with headers, but for the largest
        self.capture = {True: [], False: []}  # by whether it went to the server
        self._server = ("127.0.0.1", server_port)
        self._random = random.Random(seed)
        self._selector = selectors.DefaultSelector()
        self._front = self._open(None)
        self._backs, self._queue, self._order, self._busy_until = {}, [], itertools.count(), 0
        self.port = self._front.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self._running = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self):
        self._running = False
        self._thread.join()
        for each in (self._front, *self._backs.values()):
            each.close()
        self._selector.close()

    def _open(self, client):
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        opened.bind(("127.0.0.1", 0))
        self._selector.register(opened, selectors.EVENT_READ, client)
        return opened

    def _run(self):
        while self._running:
            wait_s = self._queue[0][0] - time.monotonic() if self._queue else 0.05
            for key, _ in self._selector.select(min(wait_s, 0.05)):
                data, sender = key.fileobj.recvfrom(65536)
                if key.data is not None:
                    self.bytes_down += len(data) + HEADER_BYTES
                    self._pass(data, self._front, key.data)
                    continue
                if sender not in self._backs:
                    self._backs[sender] = self._open(sender)
                self.bytes_up += len(data) + HEADER_BYTES
                self._pass(data, self._backs[sender], self._server)
            while self._queue and self._queue[0][0] <= time.monotonic():
                _, _, data, through, to = heapq.heappop(self._queue)
                through.sendto(data, to)

    def _tamper(self, data, earlier):
        altered = bytearray(data)
        altered[self._random.randrange(len(data))] ^= 1 << self._random.randrange(8)
        return self._random.choice([[altered], [self._random.choice(earlier), data],
                                    [data[:10] + self._random.randbytes(len(data)), data]])

    def _pass(self, data, through, to):
        earlier = self.capture[to == self._server]
        earlier.append(data)
        self.largest = max(self.largest, len(data))
        sent_s = time.monotonic()
        if self.bytes_per_s and to != self._server:
            if self._busy_until > sent_s + QUEUE_MAX_S:
                return
            self._busy_until = sent_s = (max(sent_s, self._busy_until)
                                         + (len(data) + HEADER_BYTES) / self.bytes_per_s)
        if self._random.random() < self.loss:
            return
        tampered = self._random.random() < self.tampering
        for each in self._tamper(data, earlier) if tampered else [data]:
            due_s = sent_s + self.delay_s + self._random.uniform(-self.jitter_s, self.jitter_s)
            heapq.heappush(self._queue, (due_s, next(self._order), each, through, to))
