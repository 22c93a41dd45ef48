"""The window's cab, timetable, dispatcher's map and jobs, by mouse, and checked on the server."""

import time
from collections.abc import Callable

from PIL import Image

import harness
import test_window
from test_window import HEIGHT, MAP_SCALE, WIDTH, WORLD, WithDisplay

LINE = """
railhead: 1
physics: arcade
signals: []
tracks: [{id: a, points: [[0, 0], [3000, 0]]}, {id: b, points: [[0, 12], [3000, 12]]}]
stations:
  - {id: A, platforms: [{track: a, from_m: 100, to_m: 200}, {track: b, from_m: 100, to_m: 200}]}
  - {id: B, platforms: [{track: a, from_m: 2100, to_m: 2200}]}
  - {id: C, platforms: [{track: b, from_m: 2600, to_m: 2700}]}
lines:
  - {id: S1, colour: 20C020, trips: [{stops: [{station: A, depart: "10:00:20"}, {station: B, arrive: "10:04"}]}]}
  - {id: S2, colour: C020C0, trips: [{stops: [{station: A, depart: "10:00:22"}, {station: C, arrive: "10:04"}]}]}
"""
JOBS, TIMES = (44, 26), (104, 26)
DOORS, SHUNT = (740, 372), (816, 372)


def row(number: int) -> tuple[int, int]:
    return WIDTH - 200, 100 + 24 * number


class Playing(WithDisplay):
    def begin(self, world: str, title: str, *flags: str) -> None:
        self.server = self.serve(self.write("world.yaml", world), "--default-role", "dispatcher")
        self.checker = self.server.session("checker", "--events")
        self.new_display()
        self.open_window(title, self.server.address, "--name", "ada", *flags)

    def click_when_shown(self, place: tuple[float, float]) -> None:
        time.sleep(1)  # for a reply to come, and a frame to be drawn
        self.click(*place)

    def await_cab(self, field: str, value: object) -> None:
        harness.wait_for(lambda: self.checker.train("T1")["cab"][field] == value, field)

    def test_levers_are_dragged_in_the_cab(self) -> None:
        self.begin(WORLD, "Following T1", "--view", "cab")
        self.xdotool("key", "t")
        self.await_title("Driving T1")
        time.sleep(1)
        for x, to_y, field, value in ((668, 440, "brake", 0), (380, 330, "throttle", 1),
                                      (290, 440, "reverser", "reverse")):
            self.drag(x, 380, x, to_y)
            self.xdotool("mouseup", 1)
            self.await_cab(field, value)
        self.click(667, 300)
        self.await_cab("emergency", True)

    def test_a_route_by_its_exit_and_the_signal_handed_back(self) -> None:
        self.begin(WORLD, "Following T1", "--view", "map")
        centre = self.checker.train("T1")["vehicles"][0]
        x, y = WIDTH / 2 + (400 - centre["x"]) * MAP_SCALE, HEIGHT / 2 - 198 * MAP_SCALE

        def signal() -> dict:
            return self.checker.do("signals")["signals"][0]

        self.checker.do("auto S1 off")
        self.click(x, y)
        self.click_when_shown((60, HEIGHT - 180))  # the first exit
        harness.wait_for(lambda: signal()["aspect"] != "stop", "the route")
        harness.wait_for(lambda: self.click(x, y - 25) or signal()["auto"], "it to be automatic")

    def test_a_train_is_taken_from_the_board(self) -> None:
        self.begin(LINE, "Following S1")
        self.click(*TIMES)
        self.click_when_shown((WIDTH - 400, 100))  # other stations
        self.click_when_shown(row(0))
        self.click_when_shown(row(2))
        self.await_title("Following S2")
        self.click_when_shown((840, 470))  # Drive
        self.await_title("Driving S2")
        train = next(each["id"] for each in self.checker.do("trains")["trains"]
                     if each["driver"] == "ada")
        for place, field in ((DOORS, "doors"), (SHUNT, "shunting")):
            before = self.checker.train(train)[field]
            self.click_when_shown(place)
            harness.wait_for(lambda: self.checker.train(train)[field] != before, field)

    def test_a_job_is_accepted_and_abandoned(self) -> None:
        self.server = self.serve()
        checker = self.server.session("checker")
        self.new_display()
        self.open_window("Following", self.server.address, "--name", "ada", "--view", "map")

        def crews() -> list[list[str]]:
            return [job["crew"] for job in checker.do("jobs")["jobs"]]

        harness.wait_for(crews, "jobs")
        self.click(*JOBS)
        self.click_when_shown((WIDTH - 62, 122))
        self.await_title("Driving")
        self.assertIn(["ada"], crews())
        self.click_when_shown(JOBS)
        for _ in range(2):
            self.assertIn(["ada"], crews())
            self.click_when_shown((WIDTH - 174, 226))  # below a job of two calls
        harness.wait_for(lambda: ["ada"] not in crews(), "the job to be left")


class Pictures(harness.TestCase):
    def count(self, world: str, is_wanted: Callable[[tuple[int, int, int]], bool], *flags: str) -> int:
        """How many pixels in the middle of the chase view are of a colour."""
        server = self.serve(self.write("world.yaml", world))
        path = self.folder / "shot.png"
        result = self.run_program("railhead", server.address, "--size", "480x360", "--quality",
                                  "low", "--screenshot", path, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        with Image.open(path) as picture:
            return sum(map(is_wanted, picture.crop((140, 130, 340, 240)).getdata()))

    def test_colours_of_a_line_and_of_a_stock(self) -> None:
        def is_purple(pixel: tuple[int, int, int]) -> bool:
            return min(pixel[0], pixel[2]) > 2 * pixel[1] + 20

        own = """
railhead: 1
stock: [{id: own, like: coach, %s}]
tracks: [{id: line, points: [[0, 0], [900, 0]]}]
trains: [{id: T1, consist: [own], track: line, at_m: 500}]"""
        self.assertEqual(self.count(own % "colour: 2020C0", is_purple), 0)
        for key in ("colour", "trim_colour"):
            self.assertGreater(self.count(own % f"{key}: C020C0", is_purple), 200)
        self.assertGreater(self.count(LINE.replace("20C020", "C020C0"), is_purple), 200)


def setUpModule() -> None:
    test_window.setUpModule()


if __name__ == "__main__":
    harness.main()
