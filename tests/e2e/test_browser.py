"""Real Chromium plays by the link, and a native client checks each step on the server over ENet."""

import math
import time

from selenium.webdriver.common.keys import Keys

import browser
import harness

WORLD = """
railhead: 1
name: Test line
physics: arcade
signals: []
tracks: [{id: a, points: [[0, 0], [9000, 0]]}, {id: b, points: [[0, 30], [900, 30]]}]
trains:
  - {id: T1, consist: [electric, van, van], track: a, at_m: 100}
  - {id: "Zug ä&1", consist: [electric], track: b, at_m: 100}
"""
CTRL = 2

# A small window, which is quick to draw in software. One unit of the panels is half a pixel.
DESK = {"width": 480, "height": 270}
DESK_DRIVE, DESK_LINK, DESK_MENU, DESK_LEAVE = (418, 234), (368, 13), (458, 13), (410, 98)

# An upright phone, on which the panels are stacked and a unit is three quarters of a pixel.
PHONE = {"width": 360, "height": 640, "density": 2, "touch": True}
PHONE_UNIT = 0.75
DRIVE, FASTER, STOP, CHAT = (282, 586), (325, 398), (277, 398), (237, 19)
MAP, EYES, WALK, TRAINS = (327, 49), (192, 49), (102, 49), (282, 19)
STICK = (51, 343)  # of a driver on foot
MAP_SCALE = 0.4  # units for a metre, as the map opens


class Case(harness.TestCase):
    def begin(self, env=None):
        browser.require()
        self.server = self.serve(self.write("world.yaml", WORLD), env=env)
        self.watcher = self.server.session("watcher", "--events", admin=True, env=env)
        self.chromium = browser.Browser(self)
        self.chromium.resize(**DESK)

    def open(self, query, title):
        self.chromium.driver.get(browser.link(self.server, "?quality=lowest&" + query))
        self.chromium.await_title(title)

    def await_train(self, condition, what):
        harness.wait_for(lambda: condition(self.watcher.train("T1")), what)

    def await_figure(self, condition, what):
        return harness.wait_for(
            lambda: next(filter(condition, self.watcher.do("people")["people"]), None), what)

    def await_report(self, words):
        harness.wait_for(lambda: words in self.chromium.element("report").text, words)

    def names(self):
        return sorted(player["name"] for player in self.watcher.do("players")["players"])

    def await_typing(self):
        field = self.chromium.element("typing")
        harness.wait_for(field.is_displayed, "the line of chat")
        return field

    def await_chat(self, text):
        harness.wait_for(lambda: any(
            (line.get("name"), line.get("text")) == ("ada", text)
            for line in harness.json_lines(self.watcher.output)), f"the chat {text!r}")


class Playing(Case):
    def drive_and_stop(self, take, faster, stop):
        take()
        self.chromium.await_title("Driving T1")
        self.assertEqual(self.watcher.train("T1")["driver"], "ada")
        start_m = self.watcher.train("T1")["odometer_m"]
        faster()
        self.await_train(lambda train: train["cab"]["desired_kmh"] == 5, "the desired speed")
        self.await_train(lambda train: train["odometer_m"] > start_m + 2, "the train to move")
        stop()
        self.await_train(lambda train: train["stopped"], "the train to stop")

    def test_drive_chat_reload_and_drive_again_by_touch(self):
        self.begin()
        chromium = self.chromium
        self.open("follow=T1", "Railhead")
        self.assertFalse(chromium.evaluate("isSecureContext"))
        chromium.element("name").send_keys("ada", Keys.ENTER)
        chromium.await_title("Following T1")
        chromium.await_world()
        self.drive_and_stop(lambda: chromium.click(*DESK_DRIVE), lambda: chromium.press("ArrowUp"),
                            lambda: chromium.press(" ", "Space"))

        chromium.press("Enter")
        self.await_typing().send_keys("<b>Grüße</b> & привет", Keys.ENTER)
        self.await_chat("<b>Grüße</b> & привет")

        # The server gives a name to one key only, so ada can come back only with the stored one.
        chromium.resize(**PHONE)
        chromium.driver.refresh()
        self.await_train(lambda train: train["driver"] is None, "the seat to be handed back")
        chromium.await_title("Following T1")
        chromium.await_world()
        self.assertEqual(self.names(), ["ada", "watcher"])
        self.assertEqual(chromium.evaluate("[canvas.width, canvas.height]"), [720, 1280])
        self.drive_and_stop(lambda: chromium.tap(*DRIVE), lambda: chromium.tap(*FASTER),
                            lambda: chromium.tap(*STOP))
        chromium.tap(*CHAT)
        self.await_typing()
        chromium.command("Input.insertText", text="by touch")  # as a keyboard on the screen does
        chromium.press("Enter")
        self.await_chat("by touch")
        self.move_the_map_and_look_round()
        self.assertEqual(chromium.complaints(), [])

    def test_an_admin_deals_with_a_player_by_touch(self):
        self.begin()
        eve = self.server.session("eve")
        eve.do("take T1")
        self.chromium.resize(**PHONE)
        self.open("name=ada&follow=T1", "Following T1")
        self.watcher.do("role ada admin")

        def tap_row(number):
            self.chromium.tap(250, (145 + 34 * number) * PHONE_UNIT)

        self.chromium.tap(*TRAINS)
        time.sleep(1)  # for the list to come, of which nothing outside the canvas tells
        tap_row(1)
        tap_row(1)
        harness.wait_for(lambda: self.watcher.do("players")["players"][1]["muted"], "the mute")
        tap_row(3)
        self.assertEqual(self.watcher.do("bans")["bans"], [])
        tap_row(3)
        harness.wait_for(lambda: self.watcher.do("bans")["bans"], "the ban")
        self.assertEqual(self.chromium.complaints(), [])

    def move_the_map_and_look_round(self):
        """The server learns where the map is by where one gets out, and the gaze by one's heading."""
        chromium = self.chromium
        engine = self.watcher.train("T1")["vehicles"][0]
        chromium.tap(*MAP)
        chromium.swipe([(150, 200), (210, 200)], [(120, 200), (240, 200)])
        chromium.swipe([(180, 300)], [(180, 240)])
        chromium.tap(*WALK)
        ada = self.await_figure(bool, "ada to get out")
        self.assertAlmostEqual(ada["x"], engine["x"], delta=2)
        self.assertAlmostEqual(ada["y"], -60 / PHONE_UNIT / (2 * MAP_SCALE), delta=4)

        chromium.await_title("On foot")
        chromium.tap(*EYES)
        chromium.swipe([(60, 200)], [(300, 200)])
        heading_deg = ada["heading_deg"] + math.degrees(240 / PHONE_UNIT * 0.005)
        self.await_figure(lambda her: abs(math.remainder(her["heading_deg"] - heading_deg, 360)) < 3,
                          "her to turn")
        chromium.touch("touchStart", STICK)
        chromium.touch("touchMove", (STICK[0], STICK[1] - 40))
        self.await_figure(lambda her: math.dist((her["x"], her["y"]), (ada["x"], ada["y"])) > 2,
                          "her to walk")
        chromium.touch("touchEnd")

    def test_layouts_sound_link_paste_and_a_hidden_tab(self):
        self.begin()
        chromium = self.chromium
        chromium.command("Page.addScriptToEvaluateOnNewDocument", source="""
            window.made = {sockets: [], sounds: []};
            WebSocket = class extends WebSocket {
              constructor(url) { super(url); made.sockets.push(this); } };
            AudioContext = class extends AudioContext {
              constructor() { super(); made.sounds.push(this); } };
            document.onvisibilitychange = () => { window.wasHidden ||= document.hidden; };""")
        self.open("name=ada&view=map&follow=Zug+%C3%A4%261", "Following Zug ä&1")
        self.assertEqual(chromium.evaluate("made.sounds[0].state"), "suspended")
        chromium.click(*DESK_LINK)
        harness.wait_for(lambda: chromium.evaluate("made.sounds[0].state") == "running", "sound")
        chromium.press("Enter")
        field = self.await_typing()
        chromium.press("v", "KeyV", CTRL, commands=["paste"])
        field.send_keys(Keys.ENTER)
        self.await_chat(browser.link(self.server, "?follow=Zug%20%C3%A4%261"))

        chromium.press("Tab")
        chromium.await_title("Following T1")
        chromium.press("&", "Digit1")  # AZERTY; on the map, W would not be the throttle
        chromium.press("е", "KeyT")  # Russian
        chromium.await_title("Driving T1")
        for key, notches in (("ц", 1), ("z", 2)):
            chromium.press(key, "KeyW")
            self.await_train(lambda train: train["cab"]["throttle"] == notches / 8, "the throttle")

        sockets = chromium.evaluate("made.sockets.length")
        game = chromium.driver.current_window_handle
        chromium.driver.switch_to.new_window("tab")
        end_s = self.watcher.do("players")["t"] + 8  # a client that sleeps for 4 s has to dial again
        harness.wait_for(lambda: self.watcher.do("players")["t"] > end_s, "time to pass")
        self.assertEqual(self.watcher.train("T1")["driver"], "ada")
        chromium.driver.switch_to.window(game)
        chromium.await_frames()
        self.assertEqual(chromium.evaluate("[wasHidden, made.sockets.length]"), [True, sockets])
        self.assertEqual(chromium.complaints(), [])


class FrontPage(Case):
    def test_refusals_and_keys(self):
        password = {"RAILHEAD_PASSWORD": "sesame"}
        self.begin(password)
        chromium = self.chromium
        self.open("name=ada&view=<i>roof", "Railhead")
        self.await_report("view takes chase, cab, seat, free or map, not '<i>roof'")
        self.open("name=ada&view=map", "Railhead")
        self.await_report("assword")
        chromium.element("password").send_keys("sesame", Keys.ENTER)
        chromium.await_title("Following")
        chromium.click(*DESK_MENU)
        chromium.click(*DESK_LEAVE)
        harness.wait_for(lambda: self.names() == ["watcher"], "ada to leave")

        chromium.command("Browser.setDownloadBehavior", behavior="allow",
                         downloadPath=str(self.folder))
        chromium.element("export").click()
        saved = self.folder / "railhead-identity.key"
        harness.wait_for(lambda: saved.exists() and saved.stat().st_size, "the saved key")
        for flags, status in (([], 1), (["--identity", saved], 0)):
            result = self.server.cli("--name", "ada", *flags, "run", "-", stdin="players\n",
                                     env=password)
            self.assertEqual(result.returncode, status, result.stderr)

        for path, words in ((self.write("junk", "no key"), "is not a Railhead key"),
                            (self.server.data / "admin.key", "now joins with that key")):
            chromium.element("key-file").send_keys(str(path))
            chromium.accept_question()
            self.await_report(words)
        chromium.element("name").send_keys("2", Keys.ENTER)
        chromium.await_title("Following")
        self.assertIn(("ada2", "admin"), [(player["name"], player["role"])
                                          for player in self.watcher.do("players")["players"]])

    def test_no_webgl2(self):
        browser.require()
        chromium = browser.Browser(self, "--disable-webgl2")
        chromium.driver.get(browser.link(self.serve(self.write("world.yaml", WORLD)), "?name=ada"))
        self.assertIn("WebGL2", chromium.element("unfit").text)
        self.assertFalse(chromium.element("join").is_displayed())


if __name__ == "__main__":
    harness.main()
