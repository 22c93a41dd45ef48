"""The real window, worked with real key presses and clicks, and checked on the server."""

import array
import os
import shutil
import signal
import socket
import subprocess
import time
import unittest

from PIL import Image, ImageStat

import harness

WORLD = """
railhead: 1
name: Test yard
physics: arcade
tracks:
  - {id: west, points: [[0, 0], [400, 0]]}
  - {id: main, points: [[400, 0], [1500, 0]]}
  - {id: spur, points: [[400, 0], [420, 0], [700, 60]]}
  - {id: north, points: [[0, 200], [300, 200]]}
  - {id: upper, points: [[300, 200], [1500, 200]]}
  - {id: lower, points: [[300, 200], [320, 200], [600, 140]]}
junctions:
  - {id: W2, at: [300, 200]}
signals:
  - {id: S1, track: upper, at_m: 100, facing: forward}
  - {id: S2, track: upper, at_m: 500, facing: forward}
trains:
  - {id: T1, consist: [electric, van, van], track: west, at_m: 100}
"""
NO_SOUND = {"SDL_AUDIODRIVER": "absent"}  # which must be no error
WIDTH, HEIGHT = 960, 540
PANEL_X, PANEL_Y = 20, HEIGHT - 154
DRIVE_BUTTON = PANEL_X + 817, PANEL_Y + 82
MAP_SCALE = 0.4  # pixels for a metre, as the map opens


def peaks(path):
    """The loudest sample of each twentieth of a second of captured sound, from 0 to 1."""
    data = path.read_bytes()
    samples = array.array("h", data[:len(data) // 2 * 2])
    return [max(samples[i:i + 3200]) / 32768 for i in range(0, len(samples), 3200)]


class WithoutDisplay(harness.TestCase):
    def test_bad_usage(self):
        for arguments, cause in ((["--view", "roof"], "--view takes"), (["--size", "3"], "--size"),
                                 (["one", "two"], "one server"), (["--wings"], "no flag")):
            result = self.run_program("railhead", *arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
        self.assertIn("--screenshot", self.run_program("railhead", "--help").stdout)
        self.assertIn("railhead 0.", self.run_program("railhead", "--version").stdout)

    def test_no_display_and_no_server(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{silent.getsockname()[1]}"
            for flags, cause in (([], "no display"), (["--screenshot", self.folder / "a"], address)):
                result = self.run_program("railhead", address, "--size", "240x240", *flags)
                self.assertEqual(result.returncode, 1)
                self.assertIn(cause, result.stderr)

    def test_train_is_drawn_far_from_the_origin(self):
        server = self.serve(self.write("far.yaml", """
railhead: 1
tracks: [{id: line, points: [[900000, 900000], [901000, 900000]]}]
trains: [{id: T1, consist: [electric], track: line, at_m: 500}]"""))
        path = self.folder / "shot.png"
        flags = [server.address, "--size", "480x360", "--quality", "medium", "--screenshot"]
        result = self.run_program("railhead", *flags, path)
        self.assertEqual(result.returncode, 0, result.stderr)
        with Image.open(path) as picture:
            self.assertEqual(picture.size, (480, 360))
            middle = list(picture.crop((220, 160, 260, 200)).getdata())
            sky, grass = picture.getpixel((120, 30)), picture.getpixel((10, 170))
        self.assertGreater(sum(r > 2 * g and r > 2 * b for r, g, b in middle), len(middle) / 4)
        self.assertEqual((max(sky), max(grass)), (sky[2], grass[1]))

        result = self.run_program("railhead", *flags, path, "--follow", "ghost")
        self.assertEqual(result.returncode, 1)
        self.assertIn("ghost", result.stderr)

    def test_night_headlights_and_fog(self):
        server = self.serve(self.write("world.yaml", WORLD))
        admin = server.session("boss", admin=True)

        def cab_view():
            """The mean colours of the sky, the line ahead and the grass beside it."""
            path = self.folder / "shot.png"
            result = self.run_program("railhead", server.address, "--size", "480x360", "--quality",
                                      "low", "--view", "cab", "--screenshot", path)
            self.assertEqual(result.returncode, 0, result.stderr)
            with Image.open(path) as picture:
                return [ImageStat.Stat(picture.crop(box)).mean for box in
                        ((140, 50, 340, 90), (232, 152, 248, 162), (380, 152, 420, 162))]

        admin.do("take T1")
        admin.do("time 00:30")
        sky, line, grass = cab_view()
        self.assertLess(max(sky + grass), 50)
        self.assertGreater(sum(line), 4 * sum(grass))
        admin.do("time 12:00")
        admin.do("weather fog 1")
        sky = cab_view()[0]
        self.assertGreater(min(sky), max(150, max(sky) - 25))

    def test_draw_calls_do_not_grow_with_wagons(self):
        figures = []
        for wagons in (60, 300):
            server = self.serve(self.write("long.yaml", f"""
railhead: 1
tracks: [{{id: line, points: [[0, 0], [3000, 0]]}}]
trains:
  - {{id: T1, consist: [{{stock: plank_wagon, count: {wagons}}}], track: line, at_m: 2500}}"""))
            result = self.run_program("railhead", server.address, "--benchmark", "0.1", "--size",
                                      "640x240", "--quality", "low",
                                      env={"SDL_VIDEODRIVER": "offscreen", **NO_SOUND})
            figures += harness.json_lines(result.stdout)
        self.assertEqual(figures[0]["draw_calls"], figures[1]["draw_calls"])
        self.assertLess(figures[0]["triangles"], figures[1]["triangles"])


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "needs Xvfb and xdotool")
class WithDisplay(harness.TestCase):
    def new_display(self):
        xvfb = self.start(shutil.which("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                          "-screen", "0", f"{WIDTH}x{HEIGHT}x24")
        self.display = {"DISPLAY": ":" + xvfb.read_line().strip(), **NO_SOUND}

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment(self.display),
                              capture_output=True, text=True, timeout=harness.PATIENCE_S,
                              check=False).stdout

    def await_title(self, title):
        return harness.wait_for(lambda: self.xdotool("search", "--onlyvisible", "--name", title),
                                f"a window called {title!r}").split()[0]

    def open_window(self, title, *arguments):
        window = self.start("railhead", "--size", f"{WIDTH}x{HEIGHT}", "--quality", "low",
                            *arguments, env=self.display)
        self.xdotool("windowfocus", "--sync", self.await_title(title))
        return window

    def enter(self, text):
        self.xdotool("type", text)
        self.xdotool("key", "Return")

    def click(self, x, y):
        self.xdotool("mousemove", round(x), round(y), "click", 1)

    def drag(self, x, y, to_x, to_y):
        """Leaves the button down, since a slider moves only in a frame in which it is."""
        self.xdotool("mousemove", x, y, "mousedown", 1, "mousemove", to_x, to_y)


class UnderXvfb(WithDisplay):
    def setUp(self):
        super().setUp()
        self.server = self.serve(self.write("world.yaml", WORLD), "--default-role", "dispatcher")
        self.checker = self.server.session("checker", "--events")
        self.new_display()

    def await_train(self, condition, what):
        harness.wait_for(lambda: condition(self.checker.train("T1")), what)

    def test_connect_take_drive_and_stop(self):
        window = self.open_window("^Railhead")
        self.enter(f"{self.server.address}\tada")
        self.await_title("Following T1")
        self.click(*DRIVE_BUTTON)
        self.await_title("Driving T1")
        self.assertEqual(self.checker.train("T1")["driver"], "ada")

        self.xdotool("key", "Up", "Up")
        self.await_train(lambda train: train["cab"]["desired_kmh"] == 10 and train["speed_mps"] > 1,
                         "the train to gather speed")
        self.xdotool("key", "F1", "2", "F2", "3", "F3", "4", "1", "space")
        self.await_train(lambda train: train["stopped"], "the train to stop")

        self.drag(PANEL_X + 600, PANEL_Y + 92, PANEL_X + 644, PANEL_Y + 92)
        self.await_train(lambda train: train["cab"]["loco_brake"] == 0.5, "the slider's lever")
        self.xdotool("mouseup", 1)
        self.click(PANEL_X + 18 + 19, PANEL_Y + 112)
        self.await_train(lambda train: train["cab"]["desired_kmh"] == 20, "the slider's speed")
        self.click(PANEL_X + 858, PANEL_Y + 81)
        self.await_train(lambda train: train["cab"]["emergency"], "the emergency button")

        self.server.popen.send_signal(signal.SIGSTOP)
        self.addCleanup(self.server.popen.send_signal, signal.SIGCONT)
        self.await_title("Reconnecting")
        self.server.popen.send_signal(signal.SIGCONT)
        self.await_title("Driving T1")

        self.enter("/take ghost")
        self.xdotool("key", "Return")
        self.enter("smooth ride # 1")
        window.wait_for_log("Refused: .*ghost")
        harness.wait_for(lambda: "smooth ride # 1" in self.checker.output, "the chat")
        self.xdotool("key", "ctrl+q")
        self.assertEqual(window.finish(), 0, window.log)
        self.await_train(lambda train: train["driver"] is None, "the seat to be free")

    def test_an_admin_pauses_and_unseats_from_the_list(self):
        self.checker.do("take T1")
        self.open_window("Following T1", self.server.address, "--name", "ada", "--view", "map",
                         "--identity", self.server.data / "admin.key")

        def click_rows(*numbers):
            for number in numbers:
                time.sleep(1)  # for the list to come, and a frame to be drawn
                self.click(WIDTH - 150, 100 + 24 * number)

        self.xdotool("key", "F2")
        click_rows(2, 1)
        harness.wait_for(lambda: self.checker.do("players").get("paused"), "the pause")
        click_rows(0, 0, 9)
        self.await_train(lambda train: train["driver"] is None, "the seat to be free")

    def test_letters_go_by_their_place_on_other_layouts(self):
        """xdotool takes a number for the key in that place, as X11 counts them."""
        place_t, place_w, place_1 = 28, 25, 10
        for layout, letter, notches in (("ru", "ц", 1), ("fr", "z", 2)):
            self.xdotool("key", "Shift_L")  # its keyboard takes a layout only once it has been used
            subprocess.run(["setxkbmap", layout], env=self.environment(self.display), check=True)
            window = self.open_window("Following T1", self.server.address, "--size", "240x240",
                                      "--view", "map")
            self.xdotool("key", place_1, place_t)
            self.await_title("Driving T1")
            self.xdotool("key", *[place_w] * notches)
            self.await_train(lambda train: train["cab"]["throttle"] == notches / 8, "the throttle")
            self.xdotool("key", "Return", place_w, "Return")
            harness.wait_for(lambda: f'"text":"{letter}"' in self.checker.output, "the letter")
            self.assertEqual(window.stop(), 0, window.log)

    def test_buffer_hit_is_heard(self):
        # A row of wagons gives many blows, since a window that is starved of time may miss one.
        server = self.serve(self.write("bump.yaml", """
railhead: 1
physics: arcade
protection: false
tracks: [{id: line, points: [[0, 0], [500, 0]]}]
trains:
  - {id: loco, consist: [electric], track: line, at_m: 100}
  - {id: wagon, consist: [plank_wagon], track: line, at_m: 108.5, brakes: released}
""" + "".join(f"  - {{id: w{i}, consist: [plank_wagon], track: line, at_m: {120 + 20 * i}}}\n"
              for i in range(8))))
        path = self.folder / "sound.raw"
        self.display.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(path))
        self.open_window("Following wagon", server.address, "--follow", "wagon", "--size", "240x240")
        driver = server.session("ada")
        driver.do("take loco")
        driver.do("speed 10 7")

        # At walking pace nothing but a blow is loud, and nothing else comes so suddenly.
        harness.wait_for(lambda: max(peaks(path), default=0) > 0.25, "a loud sound")
        heard = peaks(path)
        blow = next(i for i, peak in enumerate(heard) if peak > 0.25)
        self.assertLess(max(heard[:blow - 1]), 0.1)
        self.assertGreater(driver.train("wagon")["odometer_m"], 0)

    def test_drive_picks_a_train_that_is_about_to_leave(self):
        server = self.serve(self.write("two.yaml", """
railhead: 1
physics: arcade
tracks: [{id: a, points: [[0, 0], [9000, 0]]}, {id: b, points: [[0, 50], [900, 50]]}]
stations:
  - {id: Far, platforms: [{track: a, from_m: 8800, to_m: 8900}]}
  - {id: Here, platforms: [{track: b, from_m: 100, to_m: 200}]}
  - {id: Next, platforms: [{track: b, from_m: 700, to_m: 800}]}
trains:
  - {id: away, consist: [electric, van, van], track: a, at_m: 100, speed_kmh: 30,
     service: {stops: [Far]}}
  - {id: due, consist: [electric], track: b, at_m: 200, service: {stops: [Here, Next], dwell_s: 55}}
"""))
        checker = server.session("checker")
        harness.wait_for(lambda: checker.train("due")["departs_in_s"], "the call to begin")
        self.open_window("Following away", server.address)
        self.click(*DRIVE_BUTTON)
        self.await_title("Driving due")

    def test_horn_of_another_player_is_heard(self):
        path = self.folder / "sound.raw"
        self.display.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(path))
        self.open_window("Following T1", self.server.address, "--size", "240x240")
        self.checker.do("take T1")
        self.assertLess(max(peaks(path), default=0), 0.01)
        harness.wait_for(lambda: self.checker.do("horn") and max(peaks(path), default=0) > 0.15,
                         "the horn")

    def test_clicks_on_the_map(self):
        window = self.open_window("Following T1", self.server.address, "--view", "map")
        centre = self.checker.train("T1")["vehicles"][0]

        def click_at(x, y, scale=MAP_SCALE):
            self.click(WIDTH / 2 + (x - centre["x"]) * scale, HEIGHT / 2 - (y - centre["y"]) * scale)

        def listed(kind, name):
            return next(entry for entry in self.checker.do(kind)[kind] if entry["id"] == name)

        click_at(300, 200)
        harness.wait_for(lambda: listed("junctions", "W2")["set"] == [["north", "lower"]], "W2")
        self.checker.do("auto S1 off")
        self.assertEqual(listed("signals", "S1")["aspect"], "stop")
        click_at(400, 198)
        click_at(800, 198)
        harness.wait_for(lambda: listed("signals", "S1")["aspect"] != "stop", "the route")

        click_at(centre["x"], 0)
        self.await_title("Driving T1")
        self.xdotool("key", *["Prior"] * 12)
        click_at(centre["x"] - centre["length_m"] / 2, 0, MAP_SCALE * 1.3 ** 12)
        self.await_train(lambda train: train["vehicle_count"] == 1, "the uncoupling")

        def couple():
            """The window draws the past, so an early click still finds the train in one piece."""
            click_at(centre["x"] - centre["length_m"] / 2, 0, MAP_SCALE * 1.3 ** 12)
            time.sleep(2)
            return self.checker.train("T1")["vehicle_count"] == 3

        time.sleep(0.5)
        harness.wait_for(couple, "the coupling")

        self.xdotool("key", *["Next"] * 12)
        self.click(WIDTH - 654, 26)  # Place
        for _ in range(2):
            self.click(WIDTH - 200, 100)  # the first kind of stock
        click_at(200, 200)
        placed = harness.wait_for(lambda: [train for train in self.checker.do("trains")["trains"]
                                           if train["track"] == "north"], "the new train")[0]
        self.assertEqual(placed["vehicle_count"], 2)
        self.assertAlmostEqual(placed["x"], 200, delta=5)
        self.assertEqual(window.stop(), 0, window.log)

    def test_a_fast_driver_climbs_out_on_the_roof(self):
        server = self.serve(self.write("fast.yaml", """
railhead: 1
tracks: [{id: line, points: [[0, 0], [9000, 0]]}]
trains: [{id: 'T"1', consist: [electric], track: line, at_m: 100, speed_kmh: 60}]"""))
        self.open_window('Following T"1', server.address, "--size", "240x240")
        self.xdotool("key", "t")
        self.await_title('Driving T"1')
        self.xdotool("key", "g")
        self.await_title("On foot")
        self.assertIsNotNone(server.session("checker").do("people")["people"][0]["on"])

    def test_walk_climb_and_work(self):
        self.open_window("Following T1", self.server.address, "--name", "ada", "--size", "320x240")

        def await_figure(condition, what):
            harness.wait_for(lambda: any(map(condition, self.checker.do("people")["people"])), what)

        self.xdotool("key", "g")
        self.await_title("On foot")
        self.xdotool("key", "e")
        engine = self.checker.train("T1")["vehicles"][0]
        await_figure(lambda ada: ada["on"] == engine["id"], "her to climb on")
        self.xdotool("key", "2", "keydown", "shift", "keydown", "s")
        await_figure(lambda ada: ada["on"] != engine["id"], "her to reach the next vehicle")
        self.xdotool("keyup", "s", "keyup", "shift", "key", "x")
        self.await_train(lambda train: any(v["handbrake"] for v in train["vehicles"]), "handbrakes")
        self.xdotool("key", "g")
        self.await_title("Following T1")
        self.assertEqual(self.checker.do("people")["people"], [])


def setUpModule():
    # Mesa and D-Bus keep a few blocks to the end, and Mesa is unloaded before it could be named.
    os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
    if not (harness.BIN / "railhead").exists():
        raise unittest.SkipTest("the window was not built")


if __name__ == "__main__":
    harness.main()
