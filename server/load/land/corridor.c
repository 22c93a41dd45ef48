#include "load/land/corridor.h"

static void tidy(Corridor *corridor) {
    ARRAY_SORT(corridor, parcel_key_order);
    uint32_t kept = 0;
    ARRAY_EACH (const ParcelKey, key, corridor) {
        if (kept == 0 || parcel_key_order(key, &corridor->items[kept - 1]) != 0) {
            corridor->items[kept++] = *key;
        }
    }
    corridor->count = kept;
}

static Corridor parcels_with_track(const Track *track, Level level) {
    Corridor crossed = {0};
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const double length_m = track->runs.items[i].length_m;
        const uint32_t steps = (uint32_t)ceil(8 * length_m / parcel_side_m(level));
        for (uint32_t step = 0; step <= steps; step++) {
            const Cursor place =
                cursor_at(track, ID_AT(RunId, i), length_m * step / steps, FORWARD);
            const ParcelKey key =
                parcel_key_at(level, vec3_plan(cursor_pose(track, NULL, place).at));
            if (crossed.count == 0 || parcel_key_order(&key, &ARRAY_LAST(&crossed)) != 0) {
                ARRAY_PUSH(&crossed, key);
            }
        }
    }
    tidy(&crossed);
    return crossed;
}

Corridor corridor_make(const Track *track, Level level, double reach_m) {
    Corridor crossed = parcels_with_track(track, level);
    Corridor corridor = {0};
    const double reach = reach_m / parcel_side_m(level);
    const int32_t most = (int32_t)ceil(reach);
    ARRAY_EACH (const ParcelKey, key, &crossed) {
        for (int32_t y = -most; y <= most; y++) {
            for (int32_t x = -most; x <= most; x++) {
                const Vec2 gap = {MAXIMUM(abs(x) - 1, 0), MAXIMUM(abs(y) - 1, 0)};
                if (vec2_length(gap) < reach) {
                    ARRAY_PUSH(&corridor, (ParcelKey){level, key->x + x, key->y + y});
                }
            }
        }
    }
    tidy(&corridor);
    ARRAY_FREE(&crossed);
    return corridor;
}

uint32_t corridor_place(const Corridor *corridor, ParcelKey key) {
    uint32_t low = 0;
    for (uint32_t high = corridor->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (parcel_key_order(&corridor->items[middle], &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool corridor_has(const Corridor *corridor, ParcelKey key) {
    const uint32_t place = corridor_place(corridor, key);
    return place < corridor->count && parcel_key_order(&corridor->items[place], &key) == 0;
}
