"""Real Chromium builds on the map, by mouse and by finger. A pixel is 5 m."""

import json

from selenium.webdriver.common.keys import Keys

import browser
import harness

PLATFORM_TOOL = 360, 85


class Building(harness.TestCase):
    def drag(self, start, end):
        for kind, (x, y) in (("mouseMoved", start), ("mousePressed", start), ("mouseMoved", end),
                             ("mouseReleased", end)):
            self.chromium.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left",
                                  clickCount=1)
        self.chromium.await_frames(4)

    def await_edit(self, words):
        harness.wait_for(lambda: words in self.export(), words)
        self.chromium.await_frames(10)  # for the edition to reach the page

    def export(self):
        return self.run_program("railhead-server", "export", "sandbox", "--data", self.folder,
                                "-o", "-").stdout

    def test_two_lines_are_joined_by_a_drag_and_get_a_station(self):
        browser.require()
        server = self.serve("sandbox", "--default-role", "builder", data=self.folder, save=True)
        self.chromium = chromium = browser.Browser(self)
        chromium.resize(480, 270)
        chromium.driver.get(browser.link(server, "?quality=lowest&name=ada&view=map"))
        chromium.await_title("Sandbox")
        chromium.await_frames()
        chromium.press("F6")
        for number, y in (1, 160), (2, 80):
            chromium.click(100, y)
            chromium.click(200, y)
            self.await_edit(f"straight_{number}")
            chromium.press("Escape")
        self.drag((200, 160), (200, 80))
        self.await_edit("connector_3")

        chromium.resize(480, 270, touch=True)
        chromium.swipe([(100, 80)], [(80, 120)], [(100, 160)])
        self.await_edit("connector_4")
        survey = self.run_program("railhead-server", "check", "--json",
                                  self.write("built.yaml", self.export())).stdout
        self.assertEqual(json.loads(survey)["buffer_stops"], 0)

        chromium.resize(480, 270)
        chromium.click(10, 130)  # with the mouse again, the rows are closer
        chromium.click(*PLATFORM_TOOL)
        self.drag((130, 160), (170, 160))
        field = chromium.element("typing")
        harness.wait_for(field.is_displayed, "the line for the name")
        field.send_keys("Köln Süd", Keys.ENTER)
        self.await_edit("Köln Süd")
        self.assertEqual(chromium.complaints(), [])


if __name__ == "__main__":
    harness.main()
