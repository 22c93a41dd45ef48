#include "lib/state.h"

#define BETWEEN_MAX_S 0.5 // no two scenes that are further apart are joined by a walk

_Static_assert((int)RH_IN_AIR == FOOTING_AIR && (int)RH_ON_VEHICLE == FOOTING_VEHICLE,
               "the installed header must agree with ground.h");

Carrier crowd_carrier(const Stage *stage, const rh_vehicle *vehicle) {
    const rh_pose *body = &vehicle->body;
    const VehiclePose pose = {.centre = {body->x, body->y, body->z},
                              .heading = vec2_at_angle((90 - body->heading_deg) * RAD_PER_DEG),
                              .gradient = body->gradient};
    const Stock *stock = world_stock(stage->world, world_find_stock(stage->world, vehicle->stock));
    return carrier_make(vehicle->id, stock, vehicle->flipped, &pose, vehicle->speed_mps);
}

bool crowd_find_carrier(const Stage *stage, uint32_t id, Carrier *carrier) {
    ARRAY_EACH (const rh_vehicle, vehicle, &stage->vehicles) {
        if (vehicle->id == id) {
            *carrier = crowd_carrier(stage, vehicle);
            return true;
        }
    }
    return false;
}

rh_person crowd_person(const char *name, const Walker *walker, const Carrier *own,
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
static double move_toward(const Stage *stage, Walker *walker, const Carrier *own, Walker next,
                          double share) {
    Carrier carrier;
    if (next.placings != walker->placings ||
        (next.on != 0 && !crowd_find_carrier(stage, next.on, &carrier))) {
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

static void draw_other(Stage *stage, const Playback *playback, const RowItem *row) {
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
    if (walker.on != 0 && !crowd_find_carrier(stage, walker.on, &carrier)) {
        return;
    }
    const Carrier *own = walker.on != 0 ? &carrier : NULL;
    const double span_s = later.time_s - earlier.time_s;
    double speed_mps = 0;
    if (later.row != earlier.row && span_s < BETWEEN_MAX_S) {
        const double share = (shown_s - earlier.time_s) / span_s;
        speed_mps = move_toward(stage, &walker, own, next, share) / span_s;
    }
    ARRAY_PUSH(&stage->named, item_retain((Item *)&row->item));
    ARRAY_PUSH(&stage->people,
               crowd_person(row->name, &walker, own, fmin(speed_mps, WALK_MAX_MPS)));
}

void crowd_draw(rh_client *client) {
    Stage *stage = client->stage;
    stage_clear_people(stage);
    rh_person self;
    if (self_draw(client, &self)) {
        ARRAY_PUSH(&stage->people, self);
    }
    const Items rows = scene_items_of(playback_current(&client->playback), ITEM_PERSON);
    ARRAY_EACH (Item *, item, &rows) {
        if (strcmp(((const RowItem *)*item)->name, client->name) != 0) {
            draw_other(stage, &client->playback, (const RowItem *)*item);
        }
    }
    stage->frame.people = stage->people.items;
    stage->frame.person_count = stage->people.count;
}
