"""GeoJSON as each tool writes it gives the world of the map that it was made from."""

import json

import harness
from test_worlds import Case, small_map, to_xml, with_geometry


def features(elements, columns=dict):
    def geometry(element):
        if element["type"] == "node":
            return {"type": "Point", "coordinates": [element["lon"], element["lat"]]}
        return {"type": "LineString",
                "coordinates": [[at["lon"], at["lat"]] for at in element["geometry"]]}
    return [{"type": "Feature", "properties": columns(e["tags"]), "geometry": geometry(e)}
            for e in with_geometry(elements)]


def collection(items, **members):
    return json.dumps({"type": "FeatureCollection", **members, "features": items}).encode()


def hstore(tags, comma=","):
    return comma.join(f"{json.dumps(key)}=>{json.dumps(value, ensure_ascii=False)}"
                      for key, value in tags.items())


def as_ogr2ogr(tags):
    own = ("name", "highway", "railway")
    return {**{key: tags.get(key) for key in own},
            "other_tags": hstore({k: v for k, v in tags.items() if k not in own}) or None}


def line(properties, coordinates=((7, 50), (7.02, 50))):
    return {"type": "Feature", "properties": properties,
            "geometry": {"type": "LineString", "coordinates": coordinates}}


class GeoJson(Case):
    def assert_same(self, expected, forms):
        for name, data in forms.items():
            with self.subTest(name):
                self.assertEqual(self.imported(data), expected)

    def test_tags_are_found_in_any_column(self):
        layouts = {
            "ogr2ogr": as_ogr2ogr,
            "all_tags": lambda tags: {"all_tags": hstore(tags), "railway": None},
            "tags as JSON text": lambda tags: {"other_tags": json.dumps(tags)},
            "PostgreSQL": lambda tags: {"tags": '"gauge"=>NULL, ' + hstore(tags, ", ")},
            "nested": lambda tags: {"type": "way", "id": 1, "tags": tags, "meta": {}},
            "laundered": lambda tags: {k.replace(":", "_").upper(): v for k, v in tags.items()},
            "lists": lambda tags: {key: [value] for key, value in tags.items()},
        }
        self.assert_same(self.imported(to_xml(small_map())), {
            name: collection(features(small_map(), columns)) for name, columns in layouts.items()})

    def test_features_may_be_wrapped_in_any_way(self):
        items = features(small_map(), lambda tags: {"tracks": "1", **tags})
        texts = [json.dumps(item) for item in items]

        def reshaped(reshape):
            return collection([{**item, "geometry": reshape(item["geometry"])} for item in items])

        self.assert_same(self.imported(to_xml(small_map())), {
            "RFC 8142": "".join(f"\x1e{text}\n" for text in texts).encode(),
            "one to a line": "\r\n".join(texts).encode(),
            "a list": json.dumps(items, indent=1, sort_keys=True).encode(),
            "two collections": collection(items[:3]) + collection(items[3:]),
            "multiple": reshaped(lambda shape: {"type": "Multi" + shape["type"],
                                                "coordinates": [shape["coordinates"]]}),
            "gathered": reshaped(lambda shape: {"type": "GeometryCollection",
                                                "geometries": [shape]}),
        })
        alone = self.check(self.save(json.dumps(line({"railway": "rail"})).encode()))
        self.assertAlmostEqual(alone["track_km"], 1.434, 3)  # 0.02° at 50° north

    def test_geofabrik_s_columns_stand_for_tags(self):
        def columns(tags):
            classes = {"station": "railway_station", "halt": "railway_halt"}
            return {"osm_id": "1", "fclass": classes.get(tags["railway"], tags["railway"]),
                    "name": tags.get("name"), "layer": 0,
                    **{key: "T" if key in tags else "F" for key in ("bridge", "tunnel")}}
        elements = [{**e, "tags": {key: value for key, value in e["tags"].items()
                                   if key in ("railway", "name", "bridge")}} for e in small_map()]
        self.assertEqual(self.imported(collection(features(elements, columns))),
                         self.imported(to_xml(elements)))

    def test_tags_that_break_off_are_read_so_far_and_told(self):
        path = self.save(collection([line({"other_tags": '"railway"=>"rail","maxspeed"=>"16'})]))
        result = self.server("import", path, "-o", "-")
        self.assertIn("speed_limit_kmh: 80", result.stdout)
        self.assertIn("tags break off", result.stderr)

    def test_a_refusal_names_its_cause(self):
        rail = {"railway": "rail"}
        metres = [line(rail, [[356000, 5645000], [357000, 5645000]])]
        utm = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::25832"}}
        for data, cause in (
                (collection(metres, crs=utm), "projection urn:ogc:def:crs:EPSG::25832"),
                (collection(metres), "not in degrees"),
                (collection([line(rail, [[35, 139], [35, 139.1]])]), "longitude first"),
                (b'{"geometryType": "esriGeometryPolyline", "features": []}', "Esri JSON"),
                (collection([]), "the query matched nothing"),
                (b'{"osm3s": {}, "elements": []}', "the query matched nothing"),
                (b'<osm><note>ODbL</note><meta/></osm>', "the query matched nothing"),
                (json.dumps([line(rail)]).encode()[:-1], "cut short"),
                (b"\x1e" + json.dumps(line(rail)).encode()[:-1], "cut short"),
                (collection([line(rail)]) + b"\nDone", ":2:1: there is other text")):
            with self.subTest(cause):
                result = self.server("check", self.save(data))
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    harness.main()
