#include "lib/frame/people.h"

#include "lib/frame/carrier.h"

#define BETWEEN_MAX_S 0.5 // no two scenes that are further apart are joined by a walk

_Static_assert((int)RH_INSIDE == FOOTING_INSIDE && (int)RH_ON_VEHICLE == FOOTING_VEHICLE,
               "the installed header must agree with ground.h");

Carrier frame_carrier(const Composer *composer, const rh_vehicle *vehicle) {
    return vehicle_carrier(
        world_stock(composer->world, world_find_stock(composer->world, vehicle->stock)), vehicle);
}

bool frame_find_carrier(const Composer *composer, uint32_t id, Carrier *carrier) {
    ARRAY_EACH (const rh_vehicle, vehicle, &composer->vehicles) {
        if (vehicle->id == id) {
            *carrier = frame_carrier(composer, vehicle);
            return true;
        }
    }
    return false;
}

rh_person frame_person(const char *name, const Walker *walker, const Carrier *own,
                       double speed_mps) {
    const Vec3 feet = carrier_to_world(own, walker->at);
    return (rh_person){.name = name,
                       .x = feet.x,
                       .y = feet.y,
                       .z = feet.z,
                       .heading_deg = walker_heading_deg(walker, own),
                       .speed_mps = speed_mps,
                       .on = walker->on,
                       .footing = (rh_footing)walker->footing};
}

// A person as they were known to be at one time.
typedef struct {
    const RowItem *row;
    double time_s;
} Sighting;

// The two sightings round the time shown. Past the newest scene they are the last two, so that a
// walker goes on as they were. A scene with no room for someone has older news of them than the one
// before it had, and is passed over.
static void find_sightings(const Playback *playback, uint32_t number, Sighting *earlier,
                           Sighting *later) {
    *earlier = *later = (Sighting){0};
    ARRAY_EACH (const Scene, scene, &playback->scenes) {
        const RowItem *row = (const RowItem *)scene_find(scene, ITEM_PERSON, number);
        if (row == NULL || (later->row != NULL && row->tick < later->row->tick)) {
            continue;
        }
        const Sighting sighting = {row, scene_time_s(scene)};
        *earlier = later->row != NULL ? *later : sighting;
        *later = sighting;
        if (sighting.time_s > playback->clock.shown_s) {
            return;
        }
    }
}

// Moves a walker part of the way to their next sighting, and returns how far that is in plan.
static double move_toward(const Composer *composer, Walker *walker, const Carrier *own, Walker next,
                          double share) {
    Carrier carrier;
    if (next.placings != walker->placings ||
        (next.on != 0 && !frame_find_carrier(composer, next.on, &carrier))) {
        return 0;
    }
    if (next.on != walker->on) {
        link_cross(&next, next.on != 0 ? &carrier : NULL, own);
    }
    const double distance_m = vec2_distance(vec3_plan(walker->at), vec3_plan(next.at));
    walker->at = vec3_between(walker->at, next.at, share);
    walker->facing_rad +=
        share * vec2_turn(vec2_at_angle(walker->facing_rad), vec2_at_angle(next.facing_rad));
    return distance_m;
}

static void draw_other(Composer *composer, const Playback *playback, const RowItem *row) {
    Sighting earlier;
    Sighting later;
    find_sightings(playback, row->item.number, &earlier, &later);
    const Walker next = person_from_row(later.row);
    const double shown_s = fmin(playback->clock.shown_s, later.time_s + EXTRAPOLATION_MAX_S);
    const bool goes_on =
        vec2_length(next.wish_mps) > 0 && next.placings == person_from_row(earlier.row).placings;
    if (shown_s >= later.time_s && (!goes_on || later.time_s - earlier.time_s >= BETWEEN_MAX_S)) {
        earlier = later;
    }
    Walker walker = person_from_row(earlier.row);
    Carrier carrier;
    if (walker.on != 0 && !frame_find_carrier(composer, walker.on, &carrier)) {
        return;
    }
    const Carrier *own = walker.on != 0 ? &carrier : NULL;
    const double span_s = later.time_s - earlier.time_s;
    double speed_mps = 0;
    if (later.row != earlier.row && span_s < BETWEEN_MAX_S) {
        const double share = (shown_s - earlier.time_s) / span_s;
        speed_mps = move_toward(composer, &walker, own, next, share) / span_s;
    }
    ARRAY_PUSH(&composer->named, item_retain((Item *)&row->item));
    ARRAY_PUSH(&composer->people,
               frame_person(row->name, &walker, own, fmin(speed_mps, WALK_MAX_MPS)));
}

void people_draw(Composer *composer, const Playback *playback, const char *name,
                 const rh_person *self) {
    composer_clear_people(composer);
    if (self != NULL) {
        ARRAY_PUSH(&composer->people, *self);
    }
    const Items rows = scene_items_of(playback_current(playback), ITEM_PERSON);
    ARRAY_EACH (Item *, item, &rows) {
        if (strcmp(((const RowItem *)*item)->name, name) != 0) {
            draw_other(composer, playback, (const RowItem *)*item);
        }
    }
    composer->frame.people = composer->people.items;
    composer->frame.person_count = composer->people.count;
}
