#include "lib/frame/playback.h"

#define KEEP_S 0.25 // behind the time shown
#define KEEP_MAX_TICKS (BASELINE_AGE_MAX_TICKS + 60)
#define PATIENCE_TICKS 180 // for a first scene with everything in it

// The place of the first scene at or after the tick.
static uint32_t place_of(const Playback *playback, uint64_t tick) {
    uint32_t place = playback->scenes.count;
    while (place > 0 && playback->scenes.items[place - 1].tick >= tick) {
        place--;
    }
    return place;
}

static const Scene *find_scene(const Playback *playback, uint64_t tick) {
    const uint32_t place = place_of(playback, tick);
    return place < playback->scenes.count && playback->scenes.items[place].tick == tick
               ? &playback->scenes.items[place]
               : NULL;
}

static double slack_speed_mps(const Scene *before, const Scene *scene) {
    double most_mps = 0;
    const Items trains = scene_items_of(scene, ITEM_TRAIN);
    ARRAY_EACH (Item *, item, &trains) {
        const Item *earlier = scene_find(before, ITEM_TRAIN, (*item)->number);
        if (earlier == NULL || !item_continues(earlier, *item)) {
            continue;
        }
        const TrainItem *from = (const TrainItem *)earlier;
        const TrainItem *to = (const TrainItem *)*item;
        const double span_s =
            ((double)train_item_tick(to, scene) - (double)train_item_tick(from, before)) * TICK_S;
        double moved = 0;
        double most = 0;
        for (uint32_t i = 0; i < to->lineup->count; i++) {
            moved += (double)to->gaps[i] - from->gaps[i];
            most = MAXIMUM(most, fabs(moved));
        }
        most_mps = span_s > 0 ? fmax(most_mps, most * GAP_STEP_M / span_s) : most_mps;
    }
    return most_mps;
}

bool playback_receive(Playback *playback, const World *world, const Message *snapshot,
                      double now_s) {
    static const Scene none = {0};
    const uint64_t tick = snapshot->snapshot.tick;
    const uint32_t age = snapshot->snapshot.baseline_age;
    const Scene *baseline = age > 0 ? find_scene(playback, tick - age) : &none;
    // A world that stands still is sent again and again under one tick, as commands leave it.
    const bool is_still =
        age == 0 && playback->scenes.count > 0 && ARRAY_LAST(&playback->scenes).tick == tick;
    if (tick == 0 || baseline == NULL || (find_scene(playback, tick) != NULL && !is_still)) {
        return false;
    }
    Scene scene = {.tick = tick};
    const WireSpan body = snapshot->snapshot.body;
    if (!snapshot_read(world, baseline, body.items, body.count, &scene)) {
        scene_free(&scene);
        return false;
    }
    if (is_still) {
        scene_free(&ARRAY_LAST(&playback->scenes));
        ARRAY_LAST(&playback->scenes) = scene;
        return true;
    }
    playback->baseline_tick = MAXIMUM(playback->baseline_tick, age > 0 ? tick - age : 0);
    playback->first_tick = playback->first_tick > 0 ? playback->first_tick : tick;
    const uint32_t place = place_of(playback, tick);
    if (place > 0 && place == playback->scenes.count) {
        playback->clock.slack_mps = slack_speed_mps(&ARRAY_LAST(&playback->scenes), &scene);
    }
    ARRAY_INSERT(&playback->scenes, place, scene);
    play_clock_observe(&playback->clock, tick, now_s);
    return true;
}

static const Scene *scene_at(const Playback *playback, double time_s) {
    const Scene *scene = playback->scenes.items;
    while (scene != &ARRAY_LAST(&playback->scenes) && scene_time_s(scene + 1) <= time_s) {
        scene++;
    }
    return scene;
}

const Scene *playback_current(const Playback *playback) {
    return scene_at(playback, playback->clock.shown_s);
}

// The first frame waits until it and all that follow it hold every train in view.
static bool is_ready(const Playback *playback, double time_s) {
    const Scene *scene = scene_at(playback, time_s);
    if (scene_time_s(scene) > time_s) {
        return false;
    }
    while (scene->complete && scene != &ARRAY_LAST(&playback->scenes)) {
        scene++;
    }
    return scene->complete || scene->tick > playback->first_tick + PATIENCE_TICKS;
}

static bool oldest_is_done_with(const Playback *playback) {
    const Scene *oldest = playback->scenes.items;
    return playback->scenes.count > 1 &&
           (oldest->tick + KEEP_MAX_TICKS < playback->clock.newest_tick ||
            (oldest->tick < playback->baseline_tick && playback->clock.running &&
             scene_time_s(oldest + 1) < playback->clock.shown_s - KEEP_S));
}

void playback_advance(Playback *playback, double now_s) {
    PlayClock *clock = &playback->clock;
    if (playback->scenes.count == 0) {
        return;
    }
    if (!clock->running && is_ready(playback, play_clock_target_s(clock, now_s))) {
        play_clock_start(clock, now_s);
    }
    play_clock_advance(clock, now_s);
    while (oldest_is_done_with(playback)) {
        scene_free(&playback->scenes.items[0]);
        ARRAY_REMOVE(&playback->scenes, 0, 1);
    }
    clock->shown_s = fmax(clock->shown_s, scene_time_s(playback->scenes.items));
}

void playback_free(Playback *playback) {
    ARRAY_EACH (Scene, scene, &playback->scenes) {
        scene_free(scene);
    }
    ARRAY_FREE(&playback->scenes);
    *playback = (Playback){0};
}
