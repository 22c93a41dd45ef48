// One client's snapshots: each is a delta against the last scene that the client acknowledged.
#include "replicate/interest.h"
#include "replicate/priority.h"
#include "replicate/replicator.h"
#include "replicate/state.h"

#define ENVELOPE_BYTES 17 // the most that a snapshot's message adds to its body
#define BUDGET_LEAST_BYTES 160.0
#define WHOLE_BYTES 60000  // within what one message can hold
#define CONGESTED_TICKS 24 // more lag than the least seen: a queue is building up somewhere
#define SILENT_TICKS 120
#define SILENT_INTERVAL_TICKS 15
#define OVERSIZE_WAIT_TICKS 60

Viewer *viewer_create(void) {
    Viewer *viewer = NEW(Viewer, 1);
    viewer->budget_bytes = INFINITY;
    viewer->least_lag_ticks = BASELINE_AGE_MAX_TICKS;
    return viewer;
}

void viewer_free(Viewer *viewer) {
    if (viewer == NULL) {
        return;
    }
    ARRAY_EACH (Scene, scene, &viewer->scenes) {
        scene_free(scene);
    }
    ARRAY_EACH (Scene, scene, &viewer->spare) {
        scene_free(scene);
    }
    ARRAY_FREE(&viewer->scenes);
    ARRAY_FREE(&viewer->spare);
    ARRAY_FREE(&viewer->map_trains);
    ARRAY_FREE(&viewer->horizon.trains);
    ARRAY_FREE(&viewer->horizon.districts);
    item_release((Item *)viewer->cab);
    free(viewer);
}

void viewer_start_whole(Viewer *viewer) {
    viewer->starts_whole = true;
}

void viewer_set_player(Viewer *viewer, const char *name) {
    text_store(viewer->player, sizeof viewer->player, name);
}

bool viewer_focus(const Viewer *viewer, Vec2 *focus) {
    *focus = viewer->focus;
    return viewer->has_focus;
}

bool viewer_sees(const Viewer *viewer, TrainId train) {
    return !ID_IS_NULL(train) &&
           scene_find(viewer_last_scene(viewer), ITEM_TRAIN, ID_INDEX(train)) != NULL;
}

static void drop_oldest(Viewer *viewer) {
    scene_clear(&viewer->scenes.items[0]);
    ARRAY_PUSH(&viewer->spare, viewer->scenes.items[0]);
    ARRAY_REMOVE(&viewer->scenes, 0, 1);
}

static const Scene *find_baseline(Viewer *viewer, uint64_t acknowledged_tick, uint64_t tick) {
    static const Scene none = {0};
    while (viewer->scenes.count > 0 &&
           (viewer->scenes.items[0].tick < acknowledged_tick ||
            viewer->scenes.items[0].tick + BASELINE_AGE_MAX_TICKS < tick)) {
        drop_oldest(viewer);
    }
    return viewer->scenes.count > 0 && viewer->scenes.items[0].tick == acknowledged_tick
               ? &viewer->scenes.items[0]
               : &none;
}

// Snapshots shrink while acknowledgements lag, and thin out once they stop. False to skip this one.
static bool pace(Viewer *viewer, const Replicator *replicator, uint64_t acknowledged_tick) {
    const uint64_t tick = replicator->tick;
    if (viewer->first_tick == 0) {
        viewer->first_tick = tick;
    }
    const uint64_t lag_ticks = tick - CLAMP(acknowledged_tick, viewer->first_tick, tick);
    if (acknowledged_tick > 0) {
        viewer->least_lag_ticks = MINIMUM(viewer->least_lag_ticks, lag_ticks);
    }
    viewer->congested = lag_ticks > viewer->least_lag_ticks + CONGESTED_TICKS;
    const double budget_bytes =
        viewer->congested ? viewer->budget_bytes * 0.9 : viewer->budget_bytes + 8;
    viewer->budget_bytes =
        CLAMP(budget_bytes, BUDGET_LEAST_BYTES, replicator->message_max - ENVELOPE_BYTES);
    if (acknowledged_tick < viewer->oversize_tick &&
        tick < viewer->oversize_tick + OVERSIZE_WAIT_TICKS) {
        return false;
    }
    return lag_ticks < SILENT_TICKS || tick % SILENT_INTERVAL_TICKS == 0;
}

static void match_baseline(Wants *wants, const Scene *baseline) {
    uint32_t at = 0;
    ARRAY_EACH (Want, want, wants) {
        want->earlier = scene_seek_same(baseline, want->item, &at);
    }
}

// A train whose new consist is deferred is left out, so that no wagon is ever in two trains.
static void write_scene(Replicator *replicator, const Scene *baseline, Scene *scene) {
    scene_clear(scene);
    scene->tick = replicator->tick;
    scene->complete = true;
    ARRAY_RESERVE(&scene->items, replicator->wants.count);
    ARRAY_EACH (const Want, want, &replicator->wants) {
        Item *item = want->deferred ? (Item *)want->earlier : want->item;
        if (item != NULL) {
            scene->items.items[scene->items.count++] = item_retain(item);
        }
        scene->complete &= item != NULL;
    }
    snapshot_write(baseline, scene, &replicator->deltas, &replicator->bits);
}

// The choice goes by estimates, so it may take another try or two with less room.
static void fit_scene(const Viewer *viewer, Replicator *replicator, const Scene *baseline,
                      Scene *scene) {
    const uint32_t budget_bytes =
        viewer->starts_whole ? WHOLE_BYTES : (uint32_t)viewer->budget_bytes;
    write_scene(replicator, baseline, scene);
    uint32_t room_bytes = budget_bytes;
    for (uint32_t tries = 0; tries < 3 && replicator->bits.bytes.count > budget_bytes; tries++) {
        match_baseline(&replicator->wants, baseline);
        priority_choose(replicator, baseline, viewer_last_scene(viewer), room_bytes);
        write_scene(replicator, baseline, scene);
        room_bytes = room_bytes * 2 / 3;
    }
}

bool viewer_snapshot(Viewer *viewer, Replicator *replicator, const Standpoint *standpoint,
                     Message *message) {
    replicator_refresh(replicator);
    if (!pace(viewer, replicator, standpoint->acknowledged_tick)) {
        return false;
    }
    interest_gather(viewer, replicator, standpoint);
    const Scene *baseline = find_baseline(viewer, standpoint->acknowledged_tick, replicator->tick);
    Scene scene = viewer->spare.count > 0 ? viewer->spare.items[--viewer->spare.count] : (Scene){0};
    fit_scene(viewer, replicator, baseline, &scene);
    viewer->starts_whole = false;

    message->kind = MESSAGE_SNAPSHOT;
    message->snapshot.tick = scene.tick;
    message->snapshot.baseline_age =
        baseline->tick > 0 ? (uint32_t)(scene.tick - baseline->tick) : 0;
    message->snapshot.body = span_of_bytes(&replicator->bits.bytes);
    if (message->snapshot.body.count + ENVELOPE_BYTES > replicator->message_max) {
        viewer->oversize_tick = scene.tick;
    }
    ARRAY_PUSH(&viewer->scenes, scene);
    return true;
}
