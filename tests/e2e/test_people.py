"""A rider, as the real programs show one."""

import json
import math
import signal

import harness

ANGLES = [math.radians(degrees) for degrees in [*range(0, 360, 10), 0]]
WORLD = json.dumps({
    "railhead": 1, "name": "Ring", "signals": [],
    "tracks": [{"id": "ring", "points": [[400 * math.cos(a), 400 * math.sin(a)] for a in ANGLES]}],
    "trains": [{"id": "T1", "consist": ["diesel", "van", "van"], "track": "ring", "at_m": 300,
                "speed_kmh": 50}]})


def place_on_wagon(frame):
    """The one person's vehicle, and how far they are ahead of its centre and to its left."""
    person, = frame["people"]
    wagon, = (each for each in frame["trains"][0]["vehicles"] if each["id"] == person["on"])
    east, north = person["x"] - wagon["x"], person["y"] - wagon["y"]
    heading = math.radians(wagon["heading_deg"])
    return (person["on"], east * math.sin(heading) + north * math.cos(heading),
            north * math.sin(heading) - east * math.cos(heading))


class People(harness.TestCase):
    def watch(self, server):
        watched = server.cli("--json", "--name", "bob", "watch", "--follow", "T1", "--seconds", "0.5")
        return [place_on_wagon(frame) for frame in harness.json_lines(watched.stdout)]

    def test_a_rider_stays_put_through_a_shutdown_and_a_crash(self):
        flags = {"data": self.folder / "data", "save": True}
        world = self.write("ring.json", WORLD)
        server = self.serve("--world", world, **flags)
        ada = server.session("ada", admin=True)
        for command in ("board T1 3", "walk 0 -3"):
            ada.do(command)
        harness.wait_for(lambda: self.watch(server)[0][2] > 1.199, "her to reach the edge")
        ada.do("walk 0 0")
        ada.do("weather clear")  # answered only once all before it is on disk

        for ending in (signal.SIGTERM, signal.SIGKILL):
            server.stop(ending)
            server = self.serve("--world", world, **flags)
            places = self.watch(server)
            self.assertGreater(len(places), 2)
            for place in places:
                self.assertLess(math.dist(place, (3, 0, 1.2)), 0.002)
        server.stop()
        replay = self.run_program("railhead-server", "replay", "--verify", "--data", flags["data"])
        self.assertEqual(replay.returncode, 0, replay.stderr)


if __name__ == "__main__":
    harness.main()
