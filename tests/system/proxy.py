#!/usr/bin/env python3
"""The game through a real Caddy, with the Caddyfile that Compose uses. proxy.sh runs it."""

import shutil
import socket
import ssl
import sys
import unittest
from pathlib import Path

import websocket

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import browser
import by_link
import harness
import page_client
from web_case import WebCase

# Caddy stays on loopback, signs its own certificate, and changes nothing on this machine.
OPTIONS = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class ThroughCaddy(WebCase):
    def begin(self, site):
        self.server = self.serve("--trusted-proxy", "127.0.0.1")
        self.port = free_port()
        caddyfile = self.write("Caddyfile", f"{OPTIONS}import {harness.ROOT / 'docker/Caddyfile'}\n")
        caddy = self.start(shutil.which("caddy"), "run", "--config", caddyfile,
                           env={"DOMAIN": f"{site}:{self.port}", "UPSTREAM": self.server.web_address})
        caddy.wait_for_log("certificate obtained successfully" if "https" in site
                           else "serving initial configuration")

    def secure_line(self, source, **options):
        root = self.folder / "data/caddy/pki/authorities/local/root.crt"
        plain = socket.create_connection(("127.0.0.1", self.port), harness.PATIENCE_S, (source, 0))
        secure = ssl.create_default_context(cafile=root).wrap_socket(plain,
                                                                     server_hostname=browser.HOST)
        self.addCleanup(secure.close)
        return page_client.WebLine(f"wss://{browser.HOST}:{self.port}/ws", socket=secure, **options)

    def test_chromium_drives_over_https(self):
        self.begin(f"https://{browser.HOST}")
        chromium = by_link.drive(self, f"https://{browser.HOST}:{self.port}/", self.server.port,
                                 "--ignore-certificate-errors")
        self.assertTrue(chromium.evaluate("isSecureContext"))
        self.assertNotIn("ada lost", self.server.log)
        fetched = chromium.evaluate("performance.getEntriesByName(location.origin + '/window.wasm')")
        self.assertEqual(fetched[0]["encodedBodySize"],
                         (browser.PAGE / "window.wasm.gz").stat().st_size)

    def test_bans_see_the_real_address_and_other_sites_are_refused(self):
        self.begin(f"https://{browser.HOST}")
        forged = ["X-Forwarded-For: 192.0.2.1"]
        page_client.Client(self.secure_line("127.0.0.9", header=forged), "eve")
        self.server.wait_for_log(r"eve joined from 127\.0\.0\.9 ")
        self.server.session("boss", admin=True).do("ban eve")
        self.assertEqual(self.refusal(self.secure_line("127.0.0.9"), "eva"), "banned")
        self.assertTrue(page_client.Client(self.secure_line("127.0.0.8"), "bob").ask("trains")["ok"])
        with self.assertRaisesRegex(websocket.WebSocketBadStatusException, "403"):
            self.secure_line("127.0.0.8", origin="https://other.example")

    def test_a_native_client_drives_through_plain_http(self):
        self.begin("http://127.0.0.1")
        player = self.server.session("ada", address=f"ws://127.0.0.1:{self.port}")
        for command in ("take spare", "speed 20"):
            player.do(command)
        harness.wait_for(lambda: player.train("spare")["odometer_m"] > 1, "the train to move")


if __name__ == "__main__":
    unittest.main()
