"""What an edit costs a real server of Cologne with 200 trains, and a player who drives there."""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
import harness

EDITS = ("build pieces {id: spur, kind: straight, length_m: 200, at: [30000, 0]}",
         "build scenery {kind: building, at: [0, 0]}", "demolish tracks spur", "undo")
SPELL_S = 3
SENT = "railhead_sent_bytes_total"
TICKS = "railhead_tick_duration_seconds_count"
QUICK_TICKS = 'railhead_tick_duration_seconds_bucket{le="0.01667"}'


class Reach(harness.TestCase):
    def test_cologne(self) -> None:
        server = self.serve(harness.reference_data("osm/cologne.osm.pbf"), "--traffic", "200",
                            "--http", "127.0.0.1:0", save=True)
        builder = server.session("ada", admin=True)
        server.session("bob").do("take T1")
        print(f"\n{'edit':24} reply s  kB to both clients in {SPELL_S} s  ticks over 1/60 s")
        for edit in ("players", "players", *EDITS):
            before, start_s = server.metrics(), time.monotonic()
            builder.do(edit)
            reply_s = time.monotonic() - start_s
            time.sleep(max(SPELL_S - reply_s, 0))
            after = server.metrics()
            sent, ticks, quick = (after[key] - before[key] for key in (SENT, TICKS, QUICK_TICKS))
            print(f"{edit:24.24} {reply_s:7.2f} {sent / 1000:26.1f} {ticks - quick:18.0f}")


if __name__ == "__main__":
    harness.main()
