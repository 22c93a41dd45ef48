// A train is saved as lasting facts, which any version can run on from, and then a record of this
// version's workings, with which it goes on bit for bit. Another version skips that record.
#include "train/train_archive.h"

#include "train/roster.h"
#include "train/vicinity.h"

#define NUMBER_MOST 1e15 // so that its square is still a float
#define BRAKE_MOST 2.0
#define TRAIL_ERROR_M 1.0 // another version may build a run a little longer or shorter

void archive_bounded_f32(Archive *archive, float *value, double most) {
    archive_f32(archive, value);
    archive_check(archive, fabsf(*value) <= most, "a train has a figure out of range");
}

void archive_bounded_f64(Archive *archive, double *value, double most) {
    archive_f64(archive, value);
    archive_check(archive, fabs(*value) <= most, "a train has a figure out of range");
}

static void archive_f32_number(Archive *archive, float *value) {
    archive_bounded_f32(archive, value, NUMBER_MOST);
}

static void archive_f64_number(Archive *archive, double *value) {
    archive_bounded_f64(archive, value, NUMBER_MOST);
}

static void request_archive(Archive *archive, SpeedRequest *request) {
    archive_begin(archive);
    archive_bool(archive, &request->active);
    archive_bool(archive, &request->fresh);
    archive_bounded_f64(archive, &request->speed_mps, SPEED_MOST_MPS);
    archive_f64(archive, &request->time_s);
    archive_check(archive, !isnan(request->time_s), "a train is asked for a speed in no time");
    archive_end(archive);
}

static void cab_archive(Archive *archive, Cab *cab) {
    archive_begin(archive);
    request_archive(archive, &cab->request);
    request_archive(archive, &cab->override);
    archive_bounded_f32(archive, &cab->throttle, 1);
    archive_bounded_f32(archive, &cab->brake, 1);
    archive_bounded_f32(archive, &cab->loco_brake, 1);
    archive_bounded_f32(archive, &cab->dynamic_brake, 1);
    const uint32_t reverser = archive_below(archive, (uint32_t)(cab->reverser + 1), 3);
    if (archive_is_reading(archive)) {
        cab->reverser = (Reverser)((int32_t)reverser - 1);
    }
    archive_bool(archive, &cab->emergency);
    archive_u8(archive, &cab->horn_ticks);
    ARCHIVE_ENUM(archive, &cab->doors, DOORS_BOTH + 1);
    archive_bool(archive, &cab->doors_held);
    archive_end(archive);
}

static bool trail_is_sound(const Trail *trail, const Track *track) {
    const LegId *legs = trail->legs.items;
    double covered_m = trail->front_m;
    for (uint32_t i = 0; i < trail->legs.count; i++) {
        if (ID_IS_NULL(legs[i]) || legs[i].n > track_leg_count(track) ||
            (i > 0 &&
             track_exit_index(track, legs[i], legs[i - 1]) == track_exits(track, legs[i]).count)) {
            return false;
        }
        covered_m += i > 0 ? track_leg_length_m(track, legs[i]) : 0;
    }
    return trail->legs.count > 0 && trail->length_m > 0 && trail->front_m >= -TRAIL_ERROR_M &&
           trail->front_m <= track_leg_length_m(track, legs[0]) + TRAIL_ERROR_M &&
           trail->length_m <= covered_m + TRAIL_ERROR_M;
}

static void trail_archive(Archive *archive, Trail *trail, const Track *track) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &trail->legs);
    ARCHIVE_COLUMN(archive, trail->legs.items, trail->legs.count);
    archive_f64(archive, &trail->front_m);
    archive_f64(archive, &trail->length_m);
    archive_end(archive);
    if (archive_is_reading(archive)) {
        archive_check(archive, trail_is_sound(trail, track), "a train is not on the track");
    }
}

static bool is_flag(const bool *flag) {
    uint8_t byte = 0;
    memcpy(&byte, flag, sizeof byte);
    return byte <= 1;
}

static bool vehicle_is_sound(const Fleet *fleet, uint32_t i, bool last) {
    const Vehicles *vehicles = &fleet->vehicles;
    const bool coupled = vehicles->slack_m[i] >= 0 && vehicles->slack_m[i] <= GAP_MOST_M;
    return ID_INDEX(vehicles->id[i]) < fleet->last_vehicle.n &&
           ID_INDEX(vehicles->stock[i]) < fleet->world->stock.count &&
           is_flag(&vehicles->flipped[i]) && is_flag(&vehicles->handbrake[i]) &&
           vehicles->goods[i] < GOODS_KIND_COUNT &&
           (vehicles->goods[i] == GOODS_NONE) == (vehicles->load[i] == 0) &&
           fabsf(vehicles->speed_mps[i]) <= SPEED_MOST_MPS &&
           (last ? vehicles->slack_m[i] == SLACK_UNCOUPLED && vehicles->gap_m[i] == 0 : coupled) &&
           fabsf(vehicles->pipe[i]) <= BRAKE_MOST && fabsf(vehicles->cylinder[i]) <= BRAKE_MOST;
}

#define ARCHIVE_ROWS(Type, name, kind) \
    ARCHIVE_COLUMN(archive, vehicles->name + train->first, train->count);

static void vehicles_archive(Archive *archive, Fleet *fleet, Train *train) {
    Vehicles *vehicles = &fleet->vehicles;
    archive_begin(archive);
    const uint32_t count = archive_below(archive, train->count, CONSIST_MAX + 1);
    const bool reading = archive_is_reading(archive);
    if (reading) {
        train->count = count;
        archive_check(archive, count > 0, "a train has no vehicles");
        train->first = vehicles_extend(vehicles, train->count);
        vehicles->count += train->count;
    }
    LASTING_COLUMNS(ARCHIVE_ROWS)
    archive_end(archive);
    for (uint32_t i = train->first; reading && i < train->first + train->count; i++) {
        archive_check(archive, vehicle_is_sound(fleet, i, i == train_last(train)),
                      "a vehicle of %s has a figure out of range", train->name);
    }
}

static bool are_within(const float *values, uint32_t count, double most) {
    bool sound = true;
    for (uint32_t i = 0; i < count; i++) {
        sound &= fabsf(values[i]) <= most;
    }
    return sound;
}

static void lengths_archive(Archive *archive, void *floats, size_t size) {
    const uint32_t count = (uint32_t)(size / sizeof(float));
    archive_column(archive, floats, count, sizeof(float));
    archive_check(archive, are_within(floats, count, GAP_MOST_M), "a wreck is out of all shape");
}

// Another version keeps the dents as far as they had got.
static void frame_archive(Archive *archive, Damage *damage) {
    bool running = damage->frame != NULL;
    archive_bool(archive, &running);
    if (!running) {
        return;
    }
    if (damage->frame == NULL) {
        damage->frame = NEW(Frame, 1);
    }
    Frame *frame = damage->frame;
    lengths_archive(archive, frame->at_m, sizeof frame->at_m);
    lengths_archive(archive, frame->motion_m, sizeof frame->motion_m);
    lengths_archive(archive, frame->strain_m, sizeof frame->strain_m);
    lengths_archive(archive, frame->mobility, sizeof frame->mobility);
    lengths_archive(archive, frame->rest_m, sizeof frame->rest_m);
    lengths_archive(archive, frame->yield_m, sizeof frame->yield_m);
    archive_bounded_f32(archive, &frame->harm, 1);
    archive_u32(archive, &frame->ticks);
}

// Only the damaged vehicles have a record, each with its place in the train.
static void damages_archive(Archive *archive, Fleet *fleet, const Train *train) {
    const VehicleId *id = fleet->vehicles.id + train->first;
    uint32_t damaged = 0;
    for (uint32_t i = 0; train->wrecked && i < train->count; i++) {
        damaged += damages_find(&fleet->damages, id[i]) != NULL;
    }
    damaged = archive_count(archive, damaged);
    for (uint32_t place = 0; damaged > 0 && archive_is_sound(archive); damaged--, place++) {
        while (!archive_is_reading(archive) && damages_find(&fleet->damages, id[place]) == NULL) {
            place++;
        }
        archive_begin(archive);
        place = archive_below(archive, place, train->count);
        if (archive_check(archive, place < train->count, "a dent is on no vehicle")) {
            Damage *damage = damages_add(&fleet->damages, id[place]);
            archive_bounded_f32(archive, &fleet->vehicles.damage[train->first + place], 1);
            archive_column(archive, damage->dents.steps, sizeof damage->dents.steps, 1);
            archive_begin(archive);
            if (archive_is_current(archive)) {
                frame_archive(archive, damage);
            }
            archive_end(archive);
        }
        archive_end(archive);
    }
}

#define ARCHIVE_MOTION_FIELD(Type, name)  \
    _Generic(train->motion.name, bool     \
             : archive_bool, uint8_t      \
             : archive_u8, uint32_t       \
             : archive_u32, int32_t       \
             : archive_i32, float         \
             : archive_f32_number, double \
             : archive_f64_number)(archive, &train->motion.name);

#define CHECK_ROWS(Type, name, kind) \
    sound &= are_within(vehicles->name + train->first, train->count, NUMBER_MOST);

static void workings_archive(Archive *archive, Vehicles *vehicles, Train *train) {
    MOTION_FIELDS(ARCHIVE_MOTION_FIELD)
    WORKING_COLUMNS(ARCHIVE_ROWS)
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        const Motion *motion = &train->motion;
        bool sound = motion->pipe_source < train->count && motion->started <= train->count &&
                     fabsf(motion->body_mps) <= SPEED_MOST_MPS &&
                     fabsf(motion->body_end_mps) <= SPEED_MOST_MPS && motion->starting >= -1 &&
                     motion->starting <= 1;
        WORKING_COLUMNS(CHECK_ROWS)
        archive_check(archive, sound, "the forces on %s are out of range", train->name);
    }
}

static void take_up(Archive *archive, Fleet *fleet, Train *train) {
    roster_assess(fleet, train);
    if (!archive_check(archive, *train->name != 0 && fleet_find(fleet, train->name) == NULL,
                       "a train has no name of its own") ||
        !archive_check(archive,
                       train_is_in_shape(fleet, train) &&
                           fabs(train_length_m(fleet, train) - train->trail.length_m) <=
                               TRAIL_ERROR_M &&
                           train->trail.length_m > train->makeup.bodies_m / 4,
                       "%s is not as long as its vehicles", train->name)) {
        return;
    }
    name_map_add(&fleet->names, train->name, train->id.n);
    if (!archive_is_current(archive)) {
        trail_move(&train->trail, fleet->world->track, &fleet->settings, 0, train->trail.length_m);
        roster_forget_forces(fleet, train);
    }
    roster_notice(fleet, train);
    vicinity_enter(fleet, train);
}

void train_archive(Archive *archive, Fleet *fleet, Train *train) {
    archive_text(archive, train->name, sizeof train->name);
    archive_u32(archive, &train->revision);
    archive_u32(archive, &train->dents_revision);
    archive_bool(archive, &train->wrecked);
    archive_f64_number(archive, &train->travel_m);
    archive_f64_number(archive, &train->odometer_m);
    archive_u32(archive, &train->motion.detached_ticks);
    trail_archive(archive, &train->trail, fleet->world->track);
    cab_archive(archive, &train->cab);
    vehicles_archive(archive, fleet, train);
    damages_archive(archive, fleet, train);
    archive_begin(archive);
    if (archive_is_current(archive)) {
        workings_archive(archive, &fleet->vehicles, train);
    }
    archive_end(archive);
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        take_up(archive, fleet, train);
    }
}
