"""A browser builds the track from its plan as the server does, down to the last bit."""

import shutil
import unittest

import harness

NATIVE = harness.BIN.parent / "tests/bench.track_bits"
WASM = harness.ROOT / "build/web/bin/track_bits.js"


@unittest.skipUnless(WASM.exists() and shutil.which("node"), "needs the page's build and Node.js")
class Track(harness.TestCase):
    def compare(self, *flags):
        self.serve(*flags).session("ada").do("trains")
        [packed] = (self.folder / "cache/railhead/worlds").glob("*.world")
        native = self.run_program(NATIVE, packed)
        wasm = self.run_program(shutil.which("node"), WASM, packed)
        self.assertEqual((native.returncode, wasm.returncode), (0, 0), native.stderr + wasm.stderr)
        rows = native.stdout.splitlines()
        self.assertLessEqual({"run", "pose", "piece", "junction", "exit"},
                             {row.split()[0] for row in rows})
        for ours, theirs in zip(rows, wasm.stdout.splitlines(), strict=True):
            self.assertEqual(ours, theirs)
        print(f"{native.stdout.count(' ')} numbers alike")

    def test_built_in_world(self):
        self.compare()

    def test_victorian_world(self):
        self.compare("victorian")

    def test_cologne(self):
        self.compare(harness.reference_data("osm/cologne.osm.pbf"), "--traffic", "0")


if __name__ == "__main__":
    harness.main()
