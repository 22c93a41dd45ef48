"""What the tests of the web port share: HTTP and WebSocket by hand, and a page of their own."""

import contextlib
import gzip
import shutil
import socket
import struct
from http.client import HTTPConnection

import harness
import page_client

WORLD = """
railhead: 1
name: Plain line
physics: arcade
tracks: [{id: line, points: [[0, 0], [9000, 0]]}]
trains: [{id: T1, consist: [diesel], track: line, at_m: 300}]
"""

# The example of RFC 6455, section 1.3.
KEY, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
UPGRADE = {"Upgrade": "websocket", "Connection": "keep-alive, Upgrade", "Sec-WebSocket-Key": KEY,
           "Sec-WebSocket-Version": "13"}
TEXT, BINARY, CLOSE, PING = 0x81, 0x82, 0x88, 0x89  # with FIN


def frame(first, payload, size=None):
    """A client's frame, masked with zeros. `size` is what it claims to hold."""
    size = len(payload) if size is None else size
    length = (bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0xFE, size)
              if size < 65536 else struct.pack(">BQ", 0xFF, size))
    return bytes([first]) + length + bytes(4) + payload


def read_to_end(connection):
    received = b""
    with contextlib.suppress(ConnectionResetError):
        while part := connection.recv(65536):
            received += part
    return received


class WebCase(harness.TestCase):
    def host(self, *flags, page=None, **options):
        """With `page`, a dict of files, the server is a copy that finds those beside it."""
        if page is not None:
            options["folder"] = self.folder / "bin"
            self.page = self.folder / "share/railhead/web"
            self.page.mkdir(parents=True)
            options["folder"].mkdir()
            shutil.copy(harness.BIN / "railhead-server", options["folder"])
            for name, body in page.items():
                (self.page / name).write_bytes(body)
                (self.page / f"{name}.gz").write_bytes(gzip.compress(body))
        return self.serve("--world", self.write("line.yaml", WORLD), *flags, **options)

    def connect(self, server, source="127.0.0.1"):
        connection = socket.create_connection(("127.0.0.1", server.web_port), harness.PATIENCE_S,
                                              (source, 0))
        self.addCleanup(connection.close)
        return connection

    def fetch(self, server, path, headers=None, method="GET"):
        """The response, with its `body` read."""
        with contextlib.closing(HTTPConnection("127.0.0.1", server.web_port,
                                               harness.PATIENCE_S)) as connection:
            connection.request(method, path, headers=headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    def upgrade(self, server, headers):
        return self.fetch(server, "/ws", {**UPGRADE, **headers}).status

    def line(self, server, forwarded_for=None, **options):
        header = [f"X-Forwarded-For: {forwarded_for}"] if forwarded_for else []
        line = page_client.WebLine(f"ws://{server.web_address}/ws", header=header, **options)
        self.addCleanup(line.websocket.shutdown)
        return line

    def refusal(self, line, name):
        """Why a client on this line is turned away."""
        with self.assertRaises(page_client.Closed) as closed:
            page_client.Client(line, name)
        return str(closed.exception)
