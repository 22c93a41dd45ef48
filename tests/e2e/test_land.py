"""Real heights and a map's land: every form of them, the profile that is fitted, and what is kept."""

import array
import gzip
import json
import math
import re
import shutil
import subprocess
import unittest
import zipfile

import harness
from test_worlds import to_json, to_xml

# The middle of the maps here, which is their origin. A degree's length there is WGS 84's.
LAT, LON = 50.5, 7.0
NORTH_M, EAST_M = 111238.7, 70949.4


class Map:
    """Elements from places in metres."""

    def __init__(self):
        self.elements = []

    def add(self, kind, tags, **fields):
        self.elements.append({"type": kind, "id": len(self.elements) + 1, "tags": tags, **fields})
        return len(self.elements)

    def node(self, x, y, **tags):
        place = {"lat": round(LAT + y / NORTH_M, 7), "lon": round(LON + x / EAST_M, 7)}
        same = [e["id"] for e in self.elements if all(e.get(key) == place[key] for key in place)]
        return same[0] if same else self.add("node", tags, **place)

    def way(self, *points, **tags):
        return self.add("way", tags, nodes=[self.node(*point) for point in points])

    def box(self, west, south, east, north, **tags):
        return self.way((west, south), (east, south), (east, north), (west, north), (west, south),
                        **tags)

    def area(self, *ways, **tags):
        return self.add("relation", {"type": "multipolygon", **tags},
                        members=[{"type": "way", "ref": way, "role": ""} for way in ways])


def line(**tags):
    """From 2 km west to 2 km east, across the edge between two SRTM tiles."""
    made = Map()
    made.way((-2000, 0), (2000, 0), railway="rail", **tags)
    return made


def town():
    made = line()
    made.box(100, 20, 120, 40, building="yes")
    made.area(made.way((200, 20), (260, 20), (260, 80)), made.way((200, 20), (200, 80), (260, 80)),
              made.box(220, 40, 240, 60), building="yes")
    made.box(300, -5, 310, 5, building="shed")
    made.box(400, -20, 500, 20, building="train_station")
    made.box(0, 4000, 20, 4020, building="yes")
    made.area(made.box(-1500, 200, -500, 700), made.box(-1100, 400, -900, 500), natural="water")
    made.box(600, -900, 1600, -100, landuse="forest")
    made.way((-1000, -50), (1500, -50), highway="residential")
    made.way((0, -300), (0, 300), highway="primary", tunnel="yes")
    return made


def slope(x, y):
    return 300 + 0.01 * x + 0.02 * y


def hgt(west, height, side=1201):
    """The tile north of 50°, with heights only within 4 km of the origin."""
    tile = array.array("h", [-32768]) * side**2
    step = 1 / (side - 1)
    for row in range(side):
        y = (51 - row * step - LAT) * NORTH_M
        for column in range(side if abs(y) < 4000 else 0):
            x = (west + column * step - LON) * EAST_M
            if abs(x) < 4000:
                tile[row * side + column] = round(height(x, y))
    tile.byteswap()
    return tile.tobytes()


class Case(harness.TestCase):
    def map_file(self, made):
        path = self.folder / "town.json"
        path.write_bytes(to_json(made.elements))
        return path

    def tiles(self, height, wests=(6, 7)):
        folder = self.folder / "tiles"
        folder.mkdir(exist_ok=True)
        for west in wests:
            (folder / f"N50E00{west}.hgt").write_bytes(hgt(west, height))
        return folder

    def server(self, *arguments, status=0, stdin=""):
        result = self.run_program("railhead-server", *arguments, stdin=stdin)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def ask(self, world, *commands, flags=()):
        result = self.server("simulate", world, "--traffic", "0", *flags, "--script", "-",
                             stdin="".join(f"{command}\n" for command in commands))
        return [reply for reply in harness.json_lines(result.stdout) if "ok" in reply]

    def ground(self, world, *points, flags=()):
        replies = self.ask(world, *(f"ground {x} {y}" for x, y in points), flags=flags)
        return [reply["ground"] for reply in replies]

    def tracks(self, world, *flags):
        """The entries of an import, each with its points."""
        text = self.server("import", world, *flags, "-o", "-").stdout
        entries = text.split("\ntracks:\n")[1].split("\n\n")[0].split("  - {")[1:]
        return [(entry.split("points:")[0], json.loads(entry.split("points:")[1].split("}")[0]))
                for entry in entries]

    def gdal(self, *command):
        if not shutil.which(command[0]):
            raise unittest.SkipTest("gdal-bin is missing")
        subprocess.run([str(word) for word in (command[0], "-q", *command[1:])], check=True)
        return command[-1]


def steepest(points):
    return max(abs(a[2] - b[2]) / math.dist(a[:2], b[:2]) for a, b in zip(points, points[1:]))


def height_at(points, value, axis=0):
    a, b = next((a, b) for a, b in zip(points, points[1:]) if (a[axis] - value) * (b[axis] - value) <= 0)
    return a[2] + (b[2] - a[2]) * (value - a[axis]) / (b[axis] - a[axis])


class Heights(Case):
    PLACES = ((-1500, 300), (1500, -300), (3, 900), (700, 2500))

    def assert_sloping(self, *files):
        flags = [word for file in files for word in ("--elevation", file)]
        for place, found in zip(self.PLACES, self.ground(self.map_file(line()), *self.PLACES, flags=flags)):
            self.assertAlmostEqual(found["z"], slope(*place), delta=1.1, msg=place)  # rounded twice

    def test_srtm_as_files_a_folder_a_zip_or_gzip(self):
        folder = self.tiles(slope)
        west, east = sorted(folder.iterdir())
        (folder / "README.txt").write_text("not heights")
        self.assert_sloping(west, east)
        self.assert_sloping(folder)
        with zipfile.ZipFile(self.folder / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(west, "M32/n50e006.SRTMGL3.HGT")
            archive.writestr("licence.txt", "none")
        (self.folder / "N50E007.hgt.gz").write_bytes(gzip.compress(east.read_bytes(), 1))
        self.assert_sloping(self.folder / "download.zip", self.folder / "N50E007.hgt.gz")

    def test_geotiff_in_any_projection_and_layout(self):
        tiles = sorted(self.tiles(slope).iterdir())
        forms = {
            "degrees": "",
            "UTM, tiled": "-t_srs EPSG:32632 -ot Float32 -co TILED=YES -co COMPRESS=DEFLATE",
            "northing first": "-t_srs EPSG:31466 -ot Float64 -dstnodata nan -co BIGTIFF=YES",
            "big-endian": "-t_srs EPSG:3857 -ot Int32 -co ENDIANNESS=BIG -co COMPRESS=LZW",
        }
        box = "-te_srs EPSG:4326 -te 6.93 50.46 7.07 50.54 -r bilinear -ts 300 300 -overwrite".split()
        for name, options in forms.items():
            with self.subTest(name):
                self.assert_sloping(self.gdal("gdalwarp", *box, *options.split(), *tiles, self.folder / "dem.tif"))
        own = self.gdal("gdalwarp", *box, "-t_srs", "+proj=laea +lat_0=49 +lon_0=5 +ellps=GRS80", *tiles,
                        self.folder / "own.tif")
        self.assert_sloping(own)
        self.assert_sloping(self.gdal("gdal_translate", "-scale", 0, 100, 0, 1000, "-a_scale", 0.1, own,
                                      self.folder / "decimetres.tif"))

    def test_a_void_is_filled_from_its_edges(self):
        tiles = self.tiles(lambda x, y: -32768 if math.hypot(x - 500, y) < 400 else slope(x, y))
        flags = ("--elevation", tiles)
        self.assertAlmostEqual(self.ground(self.map_file(line()), (500, 150), flags=flags)[0]["z"],
                               slope(500, 150), delta=2)

    def test_partial_cover_is_told_and_leaves_no_cliff(self):
        flags = ("--elevation", self.tiles(slope, wests=[7]))
        report = json.loads(self.server("check", self.map_file(line()), *flags, "--json").stdout)
        self.assertRegex(" ".join(report["warnings"]), r"no heights for \d.\d of the 4.0 km")
        heights = [found["z"] for found in
                   self.ground(self.map_file(line()), *((x, 200) for x in range(-400, 200, 20)), flags=flags)]
        self.assertLess(max(abs(a - b) for a, b in zip(heights, heights[1:])), 1.5)

    def test_what_cannot_be_used_is_refused_with_its_cause(self):
        tile = hgt(7, slope)
        files = {
            "N12W034.hgt": (tile, "N50E00"),
            "heights.hgt": (tile, "must keep the name"),
            "N50E007.hgt": (tile[:-1000], "cut short"),
            "N50E006.hgt": (b"\x80\x00" * 1201**2, "void"),
            "dem.tif": (b"II*\0" + b"\xff" * 99, "damaged"),
            "empty.tif": (b"", "no GeoTIFF"),
        }
        world = self.map_file(line())
        for name, (data, cause) in files.items():
            with self.subTest(name):
                (self.folder / name).write_bytes(data)
                message = self.server("check", world, "--elevation", self.folder / name, status=2).stderr
                self.assertIn(name, message)
                self.assertIn(cause, message)
        (self.folder / "none").mkdir()
        for world, path, cause in ((world, "none", "holds no"), (world, "gone", "No such file"),
                                   ("default", "dem.tif", "OpenStreetMap")):
            self.assertIn(cause, self.server("check", world, "--elevation", self.folder / path, status=2).stderr)


class Profile(Case):
    def fitted(self, made, height):
        return self.tracks(self.map_file(made), "--elevation", self.tiles(height))

    def test_noise_is_smoothed_out_of_an_even_gradient(self):
        (_, points), = self.fitted(line(), lambda x, y: slope(x, y) + 5 * math.sin(x / 35))
        self.assertLess(steepest(points[4:-4]), 0.015)  # the ground has 15%
        self.assertAlmostEqual(height_at(points, 1000), slope(1000, 0) + 0.55, delta=1)

    def test_the_ruling_gradient_holds_unless_a_tag_says_otherwise(self):
        def step(x, _):
            return 300 + 0.06 * max(-500, min(500, x))
        self.assertAlmostEqual(steepest(self.fitted(line(), step)[0][1]), 0.03, delta=0.001)
        self.assertAlmostEqual(steepest(self.fitted(line(incline="-5%"), step)[0][1]), 0.05, delta=0.002)

    def test_parallel_tracks_are_level_on_a_hillside(self):
        made = line()
        made.way((-1000, 5), (1000, 5), railway="rail", service="siding")
        (_, one), (_, other) = self.fitted(made, lambda x, y: 900 + 0.2 * y + 9 * math.sin(x / 300))
        for x in range(-900, 901, 100):
            self.assertAlmostEqual(height_at(one, x), height_at(other, x), delta=0.05)

    def test_bridges_and_tunnels_are_straight_and_a_flyover_is_clear(self):
        made = Map()
        ends = (-2000, -1300, -700, 700, 1300, 2000)
        for west, east, tags in zip(ends, ends[1:], ({}, {"bridge": "yes"}, {}, {"tunnel": "yes"}, {})):
            made.way((west, 0), (east, 0), railway="rail", **tags)
        made.way((0, -1000), (0, -30), railway="rail")
        made.way((0, -30), (0, 30), railway="rail", bridge="yes")
        made.way((0, 30), (0, 1000), railway="rail")

        def land(x, _):
            return 300 + math.copysign(60, x) * max(0, 1 - abs(abs(x) - 1000) / 220)
        tracks = self.fitted(made, land)
        spans = {round(points[0][0] + points[-1][0], -2): points for _, points in tracks if points[0][1] == points[-1][1] or abs(points[0][1] - points[-1][1]) < 9}
        self.assertAlmostEqual(height_at(spans[-2000], -1000), 300.55, delta=3)
        self.assertAlmostEqual(height_at(spans[2000], 1000), 300.55, delta=6)
        flyover, = (points for entry, points in tracks if "bridge" in entry and abs(points[0][0]) < 1)
        self.assertGreater(height_at(flyover, 0, axis=1) - height_at(spans[0], 0), 6.3)


class Features(Case):
    COVERS = {(110, 30): "building", (210, 50): "building", (230, 50): "open", (305, 0): "open",
              (450, 10): "open", (-1300, 300): "water", (-1000, 450): "open", (1000, -500): "wood",
              (0, -51): "road", (0, 200): "open"}

    def assert_town(self, world):
        land = json.loads(self.server("check", world, "--json").stdout)["land"]
        self.assertEqual(land["buildings"], 3)
        self.assertAlmostEqual(land["roads_km"], 2.5, delta=0.002)
        self.assertAlmostEqual(land["water_km2"], 1 * 0.5 - 0.2 * 0.1, delta=0.001)
        self.assertEqual([found["cover"] for found in self.ground(world, *self.COVERS)],
                         list(self.COVERS.values()))

    def test_every_form_of_a_map_has_the_same_land(self):
        elements = town().elements
        self.assert_town(self.map_file(town()))
        as_xml = self.folder / "town.osm"
        as_xml.write_bytes(to_xml(sorted(elements, key=lambda e: "nwr".index(e["type"][0]))))
        self.assert_town(as_xml)
        for verb, name in (("cat", "town.osm.pbf"), ("export", "town.geojson")):
            subprocess.run(["osmium", verb, as_xml, "-o", self.folder / name], check=True)
            self.assert_town(self.folder / name)

    def test_import_keeps_the_land_and_refuses_it_damaged(self):
        world, flags = self.map_file(town()), ("--elevation", self.tiles(slope))
        copy = self.folder / "town.yaml"
        self.server("import", world, *flags, "-o", copy)
        self.assert_town(copy)
        self.assertEqual(self.ground(copy, *self.COVERS), self.ground(world, *self.COVERS, flags=flags))
        text = copy.read_text()
        copy.write_text(text + "terrain: [{kind: raise, x: 0, y: 800, radius_m: 99, metres: 7}]\n")
        self.assertAlmostEqual(self.ground(copy, (0, 800))[0]["z"], slope(0, 800) + 7, delta=0.6)
        copy.write_text(text[:-30])
        self.assertIn("land is damaged", self.server("check", copy, status=2).stderr)

    def test_the_sea_is_to_the_right_of_a_coastline_and_at_sea_level(self):
        made = line()
        made.way((-1000, -300), (0, -400), natural="coastline")
        made.way((0, -400), (1000, -300), natural="coastline")
        made.box(-50, -900, 50, -800, natural="coastline")
        places = ((0, -380), (0, -850), (2500, -900), (0, -420), (500, -2500))
        tiles = self.tiles(lambda x, y: 90 if x > 2000 else 9 if y > -550 else 1)
        *dry, sea, far = self.ground(self.map_file(made), *places, flags=("--elevation", tiles))
        self.assertNotIn("water", [found["cover"] for found in dry])
        self.assertEqual([sea, far], [{"z": 0, "cover": "water"}] * 2)
        self.assertEqual([found["cover"] == "water" for found in self.ground(self.map_file(made), *places)],
                         [False, False, False, True, True])

    def test_a_scrap_of_coast_has_a_small_sea_and_a_bay_is_full(self):
        made = line()
        made.way((-1020, -300), (-980, -300), natural="coastline")
        made.way((0, -900), (0, -200), (300, -200), (300, -900), natural="coastline")
        wet = [(-1000, -325), *((150, y) for y in range(-1000, -200, 20))]
        dry = [(-1000, -280), (-1000, -600), (-1000, -2500), (150, -2800), (-50, -500)]
        self.assertEqual([found["cover"] == "water" for found in self.ground(self.map_file(made), *wet, *dry)],
                         [True] * len(wet) + [False] * len(dry))

    def test_a_gap_in_a_subways_tunnel_is_no_pit(self):
        made = Map()
        for west, east, tags in ((-2000, -20, {"tunnel": "yes"}), (-20, 20, {}), (20, 1000, {"tunnel": "yes"}),
                                 (1000, 2000, {})):
            made.way((west, 0), (east, 0), railway="subway", **tags)
        tracks = self.tracks(self.map_file(made))
        self.assertEqual(["tunnel" in entry for entry, _ in tracks], [True, False])
        self.assertGreater(self.ground(self.map_file(made), (0, 0))[0]["z"], height_at(tracks[0][1], 0) + 8)

    def test_a_bridges_ramps_are_not_counted_as_more_road(self):
        made = line()
        for south, north, tags in ((-500, -20, {}), (-20, 0.5, {"bridge": "yes"}), (0.5, 20, {"bridge": "yes"}),
                                   (20, 500, {})):
            made.way((0, south), (0, north), highway="primary", **tags)
        land = json.loads(self.server("check", self.map_file(made), "--json").stdout)["land"]
        self.assertAlmostEqual(land["roads_km"], 1, delta=0.002)

    def test_an_answer_to_the_overpass_recipe_has_land_and_lines(self):
        """Its first `out` gives nodes, ways and multipolygons, and its second the routes."""
        made = town()
        stops = [made.node(x, 0) for x in (-2000, 2000)]
        for stop, name in zip(stops, ("West", "East")):
            made.elements[stop - 1]["tags"] = {"railway": "stop", "name": name}
        track = next(e["id"] for e in made.elements if e["tags"].get("railway") == "rail")
        elements = sorted(made.elements, key=lambda e: "nwr".index(e["type"][0]))
        elements.append({"type": "relation", "id": 1, "tags": {"type": "route", "route": "train", "ref": "R1"},
                         "members": [*({"type": "node", "ref": stop, "role": "stop"} for stop in stops),
                                     {"type": "way", "ref": track, "role": ""},
                                     {"type": "way", "ref": 10**9, "role": ""}]})  # beyond the town
        as_json = json.dumps({
            "version": 0.6, "generator": "Overpass API", "osm3s": {"timestamp_areas_base": "2024-01-01T00:00:00Z"},
            "elements": [{key: value for key, value in e.items() if value != {}} for e in elements]}).encode()
        as_xml = to_xml(elements).replace(b"<node", b'<note>ODbL</note><meta osm_base="" areas=""/><node', 1)
        for name, data in (("answer.json", as_json), ("answer.xml", as_xml)):
            with self.subTest(name):
                (self.folder / name).write_bytes(data)
                self.assert_town(self.folder / name)
                self.assertIn("R1", self.server("simulate", self.folder / name, "--script", "-", stdin="lines\n").stdout)

    def test_places_are_given_in_degrees_and_found_from_them(self):
        made = line()
        made.way((0, -60000), (0, 59800), (0, 60000), railway="rail")
        made.elements[-3]["tags"] = {"railway": "stop", "name": "North"}
        found, stations = self.ask(self.map_file(made), f"locate {LAT + 0.01} {LON - 0.02}", "stations")
        self.assertAlmostEqual(found["locate"]["x"], -0.02 * EAST_M, delta=0.5)
        self.assertAlmostEqual(found["locate"]["y"], 0.01 * NORTH_M, delta=0.5)
        north, = (station for station in stations["stations"] if station["name"] == "North")
        self.assertEqual(north["lon"], LON)
        self.assertAlmostEqual(north["lat"], made.elements[-3]["lat"], delta=0.001)
        back, = self.ask(self.map_file(made), f"locate {north['lat']} {north['lon']}")
        self.assertAlmostEqual(back["locate"]["y"], north["y"], delta=0.02)
        refusal = self.run_program("railhead-server", "simulate", "--script", "-", stdin="locate 50 7\n")
        self.assertIn("not_a_map", refusal.stdout)

    def test_wires_and_signs_are_as_tagged_and_untagged_track_has_the_maps_signs(self):
        made = Map()
        for row, tags in enumerate(({"railway": "rail", "electrified": "contact_line", "maxspeed": "60 mph"},
                                    {"railway": "rail", "electrified": "rail", "maxspeed": "50 mph"},
                                    {"railway": "tram", "maxspeed": "50"}, {"railway": "subway"},
                                    {"railway": "tram", "electrified": "no"})):
            made.way((row * 100, 0), (row * 100, 500), **tags)
        copy = self.folder / "town.yaml"
        self.server("import", self.map_file(made), "-o", copy)
        self.server("check", copy)
        self.assertEqual([re.findall(r"(?:electrified|signs): (\w+)", entry) for entry, _ in self.tracks(self.map_file(made))],
                         [["true", "mph"], ["third_rail", "mph"], [], ["mph"], ["false", "mph"]])

    def test_nobody_walks_through_a_wall(self):
        *_, people = self.ask(self.map_file(town()), "appear 90 30", "walk 0 5", "wait 8", "people")
        self.assertAlmostEqual(people["people"][0]["x"], 100, delta=0.3)

    def test_builders_reshape_real_land_and_lay_track_through_its_houses(self):
        server = self.serve(self.map_file(town()), "--elevation", self.tiles(slope), "--traffic", "0")
        builder = server.session("ada", admin=True)
        builder.do("terrain raise 0 800 100 7")
        self.assertAlmostEqual(builder.do("ground 0 800")["ground"]["z"], slope(0, 800) + 7, delta=0.6)
        builder.do("build tracks {id: spur, points: [[60, 30, 302], [160, 30, 302]]}")
        self.assertEqual([builder.do(f"ground {place}")["ground"]["cover"] for place in ("110 37", "210 50")],
                         ["open", "building"])

    def test_the_land_is_in_the_save_and_its_backup(self):
        world, tiles = self.map_file(town()), self.tiles(slope)
        server = self.serve(world, "--elevation", tiles, "--traffic", "0", save=True)
        before = server.session("ada").do("ground -1300 300")["ground"]
        self.assertEqual(before["cover"], "water")
        self.server("backup", self.folder / "backup", "--data", server.data)
        self.server("restore", self.folder / "backup", "--data", self.folder / "moved")
        world.unlink()
        shutil.rmtree(tiles)
        again = self.serve(data=self.folder / "moved", save=True)
        self.assertEqual(again.session("ada").do("ground -1300 300")["ground"], before)


class RealPlaces(Case):
    def place(self, name, heights):
        return (harness.reference_data(f"places/{name}/map.osm.pbf"), "--elevation",
                harness.reference_data(f"places/{name}/{heights}"))

    def test_the_zugspitzbahn_has_its_published_heights(self):
        world, *flags = self.place("garmisch", "N47E011.hgt.zip")
        heights = {s["name"]: s["z"] for s in self.ask(world, "stations", flags=flags)[0]["stations"]}
        for name, published in (("(BZB)", 706), ("Hausberg (Zahnradbahn)", 716), ("Kreuzeck", 754)):
            found, = (z for station, z in heights.items() if name in station)
            self.assertAlmostEqual(found, published, delta=5)
        self.assertLess(max(steepest(points) for _, points in self.tracks(world, *flags)), 0.04)

    def test_portos_metro_crosses_the_douro_at_the_height_of_its_banks(self):
        world, *flags = self.place("porto", "dem.tif")
        bridges = [points for entry, points in self.tracks(world, *flags)
                   if "light_rail" in entry and "bridge" in entry and math.dist(points[0], points[-1]) > 390]
        self.assertEqual(len(bridges), 2)
        for points in bridges:
            middle = [(a + b) / 2 for a, b in zip(points[0], points[-1])]
            self.assertAlmostEqual(height_at(points, middle[1], axis=1), 54, delta=10)
            below, = self.ground(world, middle[:2], flags=flags)
            self.assertEqual(below["cover"], "water")
            self.assertLess(below["z"], 3)

    def test_monacos_line_stays_underground(self):
        world, *flags = self.place("monaco", "N43E007.hgt.zip")
        points = [point for entry, points in self.tracks(world, *flags) if "tunnel" in entry for point in points[1:-1]]
        self.assertGreater(len(points), 50)
        for point, found in zip(points, self.ground(world, *(point[:2] for point in points), flags=flags)):
            self.assertGreater(found["z"], point[2] + 6, point)


if __name__ == "__main__":
    harness.main()
