// The fleet in a save. Nothing here depends on where vehicles lie in memory.
#include "train/roster.h"
#include "train/train_archive.h"

#define ANGLE_MOST_RAD 1e6

// A switch is saved as the leg that it leads to, since another version may order exits otherwise.
static void switches_archive(Archive *archive, TrackSettings *settings, const Track *track) {
    const uint32_t legs = track_leg_count(track);
    LegId *next = NEW(LegId, legs);
    for (uint32_t i = 0; i < legs; i++) {
        next[i] = track_next(track, settings, ID_AT(LegId, i));
    }
    ARCHIVE_COLUMN(archive, next, legs);
    for (uint32_t i = 0; archive_is_reading(archive) && i < legs; i++) {
        const LegId leg = ID_AT(LegId, i);
        const uint32_t exit = track_exit_index(track, leg, next[i]);
        if (exit < track_exits(track, leg).count) {
            settings->choice[i] = (uint8_t)exit;
        } else if (track_junction(track, track_leg_end(track, leg))->kind == JUNCTION_TURNTABLE) {
            settings->choice[i] = TRACK_NO_EXIT;
        } else {
            archive_check(archive, track_exits(track, leg).count == 0, "a switch leads nowhere");
        }
    }
    free(next);
    for (uint32_t i = 0; i < track->turntables.count; i++) {
        archive_bounded_f64(archive, &settings->angle_rad[i], ANGLE_MOST_RAD);
    }
}

static void slot_archive(Archive *archive, Fleet *fleet, uint32_t slot) {
    if (archive_is_reading(archive)) {
        roster_add_slot(fleet);
    }
    Train *train = &fleet->trains.items[slot];
    bool used = !ID_IS_NULL(train->id);
    archive_begin(archive);
    archive_u32(archive, &train->id.generation);
    archive_bool(archive, &used);
    if (used && archive_is_reading(archive)) {
        fleet->train_count++;
        train->id.n = slot + 1;
    }
    if (used) {
        train_archive(archive, fleet, train);
    }
    archive_end(archive);
}

void fleet_archive(Archive *archive, Fleet *fleet) {
    REQUIRE(!archive_is_reading(archive) || fleet->trains.count == 0, "load into a new fleet");
    archive_begin(archive);
    archive_u64(archive, &fleet->tick);
    archive_u32(archive, &fleet->last_vehicle.n);
    archive_u32(archive, &fleet->last_number);
    archive_bool(archive, &fleet->revised);
    archive_begin(archive);
    switches_archive(archive, &fleet->settings, fleet->world->track);
    archive_end(archive);
    const uint32_t slots = archive_count(archive, fleet->trains.count);
    for (uint32_t slot = 0; slot < slots && archive_is_sound(archive); slot++) {
        slot_archive(archive, fleet, slot);
    }
    bubbles_archive(archive, &fleet->bubbles);
    archive_end(archive);
}
