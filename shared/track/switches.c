#include "track/switches.h"

LegId track_next(const Track *track, const TrackSettings *settings, LegId leg) {
    const LegList exits = track_exits(track, leg);
    const uint8_t choice = settings->choice[ID_INDEX(leg)];
    return choice < exits.count ? exits.items[choice] : (LegId){0};
}

bool track_path_is_set(const Track *track, const TrackSettings *settings, LegId from, LegId to) {
    return ID_EQUAL(track_next(track, settings, from), to) &&
           ID_EQUAL(track_next(track, settings, leg_reverse(to)), leg_reverse(from));
}

void track_join(const Track *track, TrackSettings *settings, LegId from, LegId to) {
    const uint32_t onward = track_exit_index(track, from, to);
    REQUIRE(onward < track_exits(track, from).count, "no path joins these two legs");
    settings->choice[ID_INDEX(from)] = (uint8_t)onward;
    settings->choice[ID_INDEX(leg_reverse(to))] =
        (uint8_t)track_exit_index(track, leg_reverse(to), leg_reverse(from));
}

void track_set_path(const Track *track, TrackSettings *settings, LegId from, LegId to) {
    if (track_junction(track, track_leg_end(track, from))->kind != JUNCTION_TURNTABLE) {
        track_join(track, settings, from, to);
    }
}
