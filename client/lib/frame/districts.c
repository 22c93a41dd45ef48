#include "lib/frame/districts.h"

ShownDistricts shown_districts_make(const World *world) {
    // All at 0, as the districts have it, and not as a new world's turntables are.
    return (ShownDistricts){.track = world->track,
                            .settings = {NEW(uint8_t, track_leg_count(world->track)),
                                         NEW(double, world->track->turntables.count)},
                            .aspects = NEW(uint8_t, world->signals.count)};
}

void shown_districts_free(ShownDistricts *districts) {
    track_settings_free(&districts->settings);
    free(districts->aspects);
    scene_free(&districts->scene);
}

static double angle_of(double steps) {
    return (steps < TURN_STEPS / 2.0 ? steps : steps - TURN_STEPS) * (2 * PI / TURN_STEPS);
}

static void set_mark(ShownDistricts *districts, uint32_t key, uint16_t value) {
    const uint32_t index = key / MARK_KIND_COUNT;
    switch (key % MARK_KIND_COUNT) {
    case MARK_SWITCH:
        districts->settings.choice[index] = (uint8_t)value;
        break;
    case MARK_ASPECT:
        districts->aspects[index] = (uint8_t)value;
        break;
    default:
        districts->settings.angle_rad[index] = angle_of(value);
    }
}

static void show_district(ShownDistricts *districts, const Item *item, bool shown) {
    const DistrictItem *district = (const DistrictItem *)item;
    for (uint32_t i = 0; i < district->count; i++) {
        set_mark(districts, district->marks[i].key, shown ? district->marks[i].value : 0);
    }
}

// A deck that is turning moves smoothly between the two scenes.
static void turn_decks(ShownDistricts *districts, const DistrictItem *from, const DistrictItem *to,
                       double share) {
    for (uint32_t i = 0; i < to->count; i++) {
        const Mark mark = to->marks[i];
        if (mark.key % MARK_KIND_COUNT != MARK_TURNTABLE) {
            continue;
        }
        uint16_t start = 0;
        for (uint32_t j = 0; j < from->count; j++) {
            start = from->marks[j].key == mark.key ? from->marks[j].value : start;
        }
        districts->settings.angle_rad[mark.key / MARK_KIND_COUNT] =
            angle_of(start) + angle_of((uint16_t)(mark.value - start)) * share;
    }
}

void shown_districts_update(ShownDistricts *districts, const Playback *playback) {
    const Scene *scene = playback_current(playback);
    if (districts->scene.tick != scene->tick) {
        ARRAY_EACH (Item *, item, &districts->scene.items) {
            show_district(districts, *item, false);
        }
        scene_clear(&districts->scene);
        districts->scene.tick = scene->tick;
        ARRAY_EACH (Item *, item, &scene->items) {
            if ((*item)->kind == ITEM_DISTRICT) {
                show_district(districts, *item, true);
                ARRAY_PUSH(&districts->scene.items, item_retain(*item));
            }
        }
    }
    if (scene == &ARRAY_LAST(&playback->scenes) || districts->track->turntables.count == 0) {
        return;
    }
    const double share = (playback->clock.shown_s - scene_time_s(scene)) /
                         (scene_time_s(scene + 1) - scene_time_s(scene));
    ARRAY_EACH (Item *, item, &districts->scene.items) {
        const Item *next = scene_find(scene + 1, ITEM_DISTRICT, (*item)->number);
        if (next != NULL && next != *item) {
            turn_decks(districts, (const DistrictItem *)*item, (const DistrictItem *)next, share);
        }
    }
}
