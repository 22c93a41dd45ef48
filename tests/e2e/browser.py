"""Real Chromium on the server's own page, worked by keys, a mouse and fingers."""

import os
import shutil
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import alert_is_present

import harness

PAGE = harness.BIN.parent / "share/railhead/web"
# The browser takes a page from loopback for a secure one. By this name it is as a friend has it.
HOST = "railhead.test"
FLAGS = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server", "--mute-audio",
         "--autoplay-policy=document-user-activation-required",
         f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"]


# Notes when the first frame with the world in it was finished, and the first that needed no further
# piece of land. A model is made by a buffer of indices, and drawn by an instanced call.
STOPWATCH = """{
window.drawn = {};
const gl = WebGL2RenderingContext.prototype;
const { bufferData, drawElementsInstanced } = gl;
let context = null, made = 0;
gl.bufferData = function (...given) {
  made += given[0] === this.ELEMENT_ARRAY_BUFFER;
  bufferData.apply(this, given);
};
gl.drawElementsInstanced = function (...given) {
  context = this;
  drawElementsInstanced.apply(this, given);
};
const request = requestAnimationFrame;
window.requestAnimationFrame = (frame) => request((time) => {
  context = null;
  made = 0;
  frame(time);
  if (context && !drawn.whole_ms) {
    context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    drawn.first_ms ||= performance.now();
    drawn.whole_ms = made === 0 && document.title.includes("Following") ? performance.now() : 0;
  }
});
}"""


def require():
    if not (PAGE.exists() and shutil.which("chromium") and shutil.which("chromedriver")):
        raise unittest.SkipTest("needs the page, chromium and chromedriver")


def link(server, query=""):
    return f"http://{HOST}:{server.web_port}/{query}"


class Browser:
    """Places are in CSS pixels. It is closed when the test ends."""

    def __init__(self, test, *flags):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in (*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument(flag)
        # The driver would otherwise spare a hidden tab what a player's browser does to it.
        options.add_experimental_option("excludeSwitches", [
            "disable-background-timer-throttling", "disable-backgrounding-occluded-windows"])
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = Service(shutil.which("chromedriver"), env=test.environment())
        self.driver = webdriver.Chrome(options=options, service=service)
        test.addCleanup(self.driver.quit)
        self.driver.set_script_timeout(harness.PATIENCE_S)
        self.command("Page.addScriptToEvaluateOnNewDocument", source=STOPWATCH)

    def command(self, name, **arguments):
        return self.driver.execute_cdp_cmd(name, arguments)

    def evaluate(self, expression):
        return self.driver.execute_script("return " + expression)

    def element(self, name):
        return self.driver.find_element(By.ID, name)

    def complaints(self):
        """What the console has shown of errors, WebGL's included, since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["level"] == "SEVERE" or "GL_INVALID" in entry["message"]
                or "WebGL: " in entry["message"]]

    def resize(self, width, height, density=1, touch=False):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height,
                     deviceScaleFactor=density, mobile=touch)
        self.command("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=2)

    def await_title(self, words):
        try:
            harness.wait_for(lambda: words in self.driver.title, f"the title {words!r}")
        except AssertionError as error:
            raise AssertionError(f"{error}. It is {self.driver.title!r}, and the page says "
                                 f"{self.element('report').text!r} {self.complaints()}") from None

    def await_world(self):
        """The milliseconds from the start of loading to its first picture and its whole one."""
        harness.wait_for(lambda: self.evaluate("drawn.whole_ms"), "the whole world to be drawn")
        return self.evaluate("[drawn.first_ms, drawn.whole_ms]")

    def accept_question(self):
        harness.wait_for(lambda: alert_is_present()(self.driver), "a question").accept()

    def await_frames(self, count=2):
        for _ in range(count):
            self.driver.execute_async_script("requestAnimationFrame(arguments[0])")

    def press(self, key, code=None, modifiers=0, **more):
        """`key` is what it types and `code` where it lies, as a KeyboardEvent names them."""
        event = {"key": key, "code": code or key, "modifiers": modifiers}
        self.command("Input.dispatchKeyEvent", type="keyDown", **event, **more)
        self.command("Input.dispatchKeyEvent", type="keyUp", **event)

    def click(self, x, y):
        self.command("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for kind in ("mousePressed", "mouseReleased"):
            self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left",
                         clickCount=1)
        self.await_frames()

    def touch(self, kind, *places):
        self.command("Input.dispatchTouchEvent", type=kind, touchPoints=[
            {"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(places)])

    def tap(self, x, y):
        self.swipe([(x, y)])

    def swipe(self, start, *steps):
        """Each argument is a list of where the fingers are."""
        self.touch("touchStart", *start)
        for places in steps:
            self.touch("touchMove", *places)
        self.touch("touchEnd")
        self.await_frames()
