// Switches, signals and turntables at the time shown.
#include "lib/stage.h"

static double angle_of(double steps) {
    return (steps < TURN_STEPS / 2.0 ? steps : steps - TURN_STEPS) * (2 * PI / TURN_STEPS);
}

static void set_mark(Stage *stage, uint32_t key, uint16_t value) {
    const uint32_t index = key / MARK_KIND_COUNT;
    switch (key % MARK_KIND_COUNT) {
    case MARK_SWITCH:
        stage->settings.choice[index] = (uint8_t)value;
        break;
    case MARK_ASPECT:
        stage->aspects[index] = (uint8_t)value;
        break;
    default:
        stage->settings.angle_rad[index] = angle_of(value);
    }
}

static void show_district(Stage *stage, const Item *item, bool shown) {
    const DistrictItem *district = (const DistrictItem *)item;
    for (uint32_t i = 0; i < district->count; i++) {
        set_mark(stage, district->marks[i].key, shown ? district->marks[i].value : 0);
    }
}

// A deck that is turning moves smoothly between the two scenes.
static void turn_decks(Stage *stage, const DistrictItem *from, const DistrictItem *to,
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
        stage->settings.angle_rad[mark.key / MARK_KIND_COUNT] =
            angle_of(start) + angle_of((uint16_t)(mark.value - start)) * share;
    }
}

void stage_set_marks(Stage *stage, const Playback *playback) {
    const Scene *scene = playback_current(playback);
    if (stage->districts.tick != scene->tick) {
        ARRAY_EACH (Item *, item, &stage->districts.items) {
            show_district(stage, *item, false);
        }
        scene_clear(&stage->districts);
        stage->districts.tick = scene->tick;
        ARRAY_EACH (Item *, item, &scene->items) {
            if ((*item)->kind == ITEM_DISTRICT) {
                show_district(stage, *item, true);
                ARRAY_PUSH(&stage->districts.items, item_retain(*item));
            }
        }
    }
    if (scene == &ARRAY_LAST(&playback->scenes) || stage->world->track->turntables.count == 0) {
        return;
    }
    const double share = (playback->clock.shown_s - scene_time_s(scene)) /
                         (scene_time_s(scene + 1) - scene_time_s(scene));
    ARRAY_EACH (Item *, item, &stage->districts.items) {
        const Item *next = scene_find(scene + 1, ITEM_DISTRICT, (*item)->number);
        if (next != NULL && next != *item) {
            turn_decks(stage, (const DistrictItem *)*item, (const DistrictItem *)next, share);
        }
    }
}
