#!/usr/bin/env python3
"""Real Chromium opens a link to the built-in world, and drives and stops its spare train. A client
on ENet checks each step.

usage: by_link.py WEB_PORT ENET_PORT     for a server on loopback
"""

import secrets
import sys
import unittest
from pathlib import Path

from selenium.webdriver.common.keys import Keys

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import browser
import harness
import page_client


def spare_train(enet_port):
    watcher = page_client.Client(enet_port, "watcher-" + secrets.token_hex(4))
    train = watcher.ask("show spare")["train"]
    watcher.leave()
    return train


def drive(test, link, enet_port, *browser_flags):
    """Returns the browser, still in the cab."""
    chromium = browser.Browser(test, *browser_flags)
    chromium.resize(480, 270)
    chromium.driver.get(link + "?name=ada&follow=spare&quality=lowest")
    chromium.await_title("Following spare")
    chromium.await_world()
    chromium.press("Enter")
    harness.wait_for(chromium.element("typing").is_displayed, "the line of chat")
    chromium.element("typing").send_keys("/take spare", Keys.ENTER)
    chromium.await_title("Driving spare")
    start = spare_train(enet_port)
    test.assertEqual(start["driver"], "ada")
    chromium.press("ArrowUp")
    harness.wait_for(lambda: spare_train(enet_port)["odometer_m"] > start["odometer_m"] + 2,
                     "the train to move")
    chromium.press(" ", "Space")
    harness.wait_for(lambda: spare_train(enet_port)["stopped"], "the train to stop")
    test.assertEqual(chromium.complaints(), [])
    return chromium


class ByLink(harness.TestCase):
    def test_drive(self):
        web_port, enet_port = map(int, sys.argv[1:])
        chromium = drive(self, f"http://{browser.HOST}:{web_port}/", enet_port)
        chromium.press("t", "KeyT")  # a seat is kept for a player who only goes away
        chromium.await_title("Following spare")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
