#include "replicate/districts.h"

typedef struct {
    int32_t x, y; // its grid cell
    uint32_t key;
} Fixture;

typedef ARRAY(Fixture) Fixtures;

static void add(Fixtures *fixtures, const Grid *grid, Vec3 at, MarkKind kind, uint32_t index) {
    ARRAY_PUSH(fixtures, (Fixture){grid_cell(grid, at.x), grid_cell(grid, at.y),
                                   index * MARK_KIND_COUNT + kind});
}

static int compare_fixtures(const void *left, const void *right) {
    const Fixture *a = left;
    const Fixture *b = right;
    if (a->x != b->x) {
        return COMPARE(a->x, b->x);
    }
    return a->y != b->y ? COMPARE(a->y, b->y) : COMPARE(a->key, b->key);
}

static Fixtures list_fixtures(const World *world, const Grid *grid) {
    const Track *track = world->track;
    Fixtures fixtures = {0};
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        const Junction *end = track_junction(track, track_leg_end(track, ID_AT(LegId, i)));
        if (track_exits(track, ID_AT(LegId, i)).count > 1 || end->kind == JUNCTION_TURNTABLE) {
            add(&fixtures, grid, end->at, MARK_SWITCH, i);
        }
    }
    for (uint32_t i = 0; i < world->signals.count; i++) {
        add(&fixtures, grid, cursor_pose(track, NULL, world->signals.items[i].place).at,
            MARK_ASPECT, i);
    }
    for (uint32_t i = 0; i < track->turntables.count; i++) {
        add(&fixtures, grid, track_junction(track, track->turntables.items[i].junction)->at,
            MARK_TURNTABLE, i);
    }
    ARRAY_SORT(&fixtures, compare_fixtures);
    return fixtures;
}

void districts_build(Districts *districts, const World *world) {
    districts->grid.cell_m = GRID_CELL_M;
    Fixtures fixtures = list_fixtures(world, &districts->grid);
    for (uint32_t i = 0; i < fixtures.count; i++) {
        const Fixture *fixture = &fixtures.items[i];
        if (i == 0 || fixture->x != fixture[-1].x || fixture->y != fixture[-1].y ||
            ARRAY_LAST(&districts->districts).key_count == DISTRICT_MARKS_MAX) {
            const Vec2 centre = {((double)fixture->x + 0.5) * GRID_CELL_M,
                                 ((double)fixture->y + 0.5) * GRID_CELL_M};
            grid_add(&districts->grid, centre, districts->districts.count);
            ARRAY_PUSH(&districts->districts, (District){.first_key = i});
        }
        ARRAY_PUSH(&districts->keys, fixture->key);
        ARRAY_LAST(&districts->districts).key_count++;
    }
    grid_sort(&districts->grid);
    ARRAY_FREE(&fixtures);
}

void districts_free(Districts *districts) {
    ARRAY_EACH (District, district, &districts->districts) {
        item_release((Item *)district->item);
    }
    ARRAY_FREE(&districts->districts);
    ARRAY_FREE(&districts->keys);
    grid_free(&districts->grid);
}

static uint16_t mark_value(const TrackSettings *settings, const uint8_t *aspects, uint32_t key) {
    const uint32_t index = key / MARK_KIND_COUNT;
    switch (key % MARK_KIND_COUNT) {
    case MARK_SWITCH:
        return settings->choice[index];
    case MARK_ASPECT:
        return aspects[index];
    default:
        return (uint16_t)llround(settings->angle_rad[index] / (2 * PI) * TURN_STEPS);
    }
}

DistrictItem *sample_district(Replicator *replicator, uint32_t number) {
    District *district = &replicator->districts.districts.items[number];
    if (district->sampled_tick == replicator->tick) {
        return district->item;
    }
    district->sampled_tick = replicator->tick;
    const DistrictItem *before = district->item;
    const uint8_t *aspects = sim_aspects(replicator->sim);
    Mark marks[DISTRICT_MARKS_MAX];
    uint32_t count = 0;
    bool same = before != NULL;
    for (uint32_t i = 0; i < district->key_count; i++) {
        const uint32_t key = replicator->districts.keys.items[district->first_key + i];
        const uint16_t value = mark_value(&replicator->fleet->settings, aspects, key);
        if (value != 0) {
            same = same && count < before->count && before->marks[count].key == key &&
                   before->marks[count].value == value;
            marks[count++] = (Mark){key, value};
        }
    }
    if (!same || count != before->count) {
        item_release((Item *)district->item);
        district->item = district_item_create(number, marks, count);
    }
    return district->item;
}
