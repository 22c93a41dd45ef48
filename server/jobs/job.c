#include "jobs/job.h"

#define PARTED_M 20.0 // between the engine and its wagons at the start

const char *const job_kind_names[JOB_KIND_COUNT] = {
    [JOB_PASSENGER] = "passenger", [JOB_FREIGHT] = "freight", [JOB_SHUNTING] = "shunting"};

uint32_t haul_cut_begins(const Haul *haul, uint32_t cut) {
    uint32_t number = 1;
    for (uint32_t i = 0; i < cut; i++) {
        number += haul->cuts[i].count;
    }
    return number;
}

uint32_t haul_vehicle_count(const Haul *haul) {
    return haul_cut_begins(haul, haul->cut_count);
}

double cut_length_m(const Cut *cut, const World *world) {
    const Stock *stock = world_stock(world, cut->stock);
    return cut->count * (stock->shape.length_m + stock->coupler.slack_m);
}

double haul_length_m(const Haul *haul, const World *world) {
    double length_m = world_stock(world, haul->engine)->shape.length_m + PARTED_M;
    for (uint32_t i = 0; i < haul->cut_count; i++) {
        length_m += cut_length_m(&haul->cuts[i], world);
    }
    return length_m;
}

void haul_plan_trains(const Haul *haul, const World *world, TrainPlan *engine, TrainPlan *wagons) {
    *engine = *wagons = (TrainPlan){.front = haul->start, .brakes_applied = true};
    ARRAY_PUSH(&engine->consist, haul->engine);
    wagons->front.along_m -= world_stock(world, haul->engine)->shape.length_m + PARTED_M;
    for (const Cut *cut = haul->cuts; cut < haul->cuts + haul->cut_count; cut++) {
        for (uint32_t i = 0; i < cut->count; i++) {
            ARRAY_PUSH(&wagons->consist, cut->stock);
        }
    }
}

bool job_has_stock(const Job *job) {
    return !ID_IS_NULL(job->haul.first_vehicle);
}

bool job_owns(const Job *job, VehicleId vehicle) {
    return job_has_stock(job) &&
           vehicle.n - job->haul.first_vehicle.n < haul_vehicle_count(&job->haul);
}

static Whereabouts find_in(const Fleet *fleet, Train *train, VehicleId vehicle) {
    for (uint32_t place = 0; train != NULL && place < train->count; place++) {
        if (ID_EQUAL(fleet->vehicles.id[train->first + place], vehicle)) {
            return (Whereabouts){train, place};
        }
    }
    return (Whereabouts){0};
}

Whereabouts job_find_vehicle(const Job *job, const Fleet *fleet, uint32_t number) {
    const VehicleId vehicle = {job->haul.first_vehicle.n + number};
    Whereabouts at = find_in(fleet, fleet_train(fleet, job->hints[number]), vehicle);
    for (uint32_t slot = fleet->trains.count; at.train == NULL && slot-- > 0;) {
        at = find_in(fleet, &fleet->trains.items[slot], vehicle);
    }
    return at;
}

Train *job_train(const Job *job, const Fleet *fleet) {
    return job_has_stock(job) ? job_find_vehicle(job, fleet, 0).train
                              : fleet_train(fleet, job->turn.train);
}

bool job_is_spoken_for(const Job *job, const Scope *scope) {
    return job->state == JOB_OFFERED && scope->is_taken(scope->context, job->turn.train);
}

const Mate *job_mate(const Job *job, const char *name) {
    for (const Mate *mate = job->crew; mate < job->crew + job->crew_count; mate++) {
        if (strcmp(mate->name, name) == 0) {
            return mate;
        }
    }
    return NULL;
}

static void words_archive(Archive *archive, char *text, size_t size) {
    archive_text(archive, text, size);
    archive_check(archive, text_is_printable(text), "a job has words that are not text");
}

static void measure_archive(Archive *archive, double *value) {
    archive_f64(archive, value);
    archive_check(archive, *value >= 0 && *value < TRACK_EXTENT_M,
                  "a job has a figure out of range");
}

static void place_archive(Archive *archive, const World *world, Cursor *place) {
    ARCHIVE_ID(archive, &place->leg, track_leg_count(world->track));
    measure_archive(archive, &place->along_m);
}

static bool haul_is_whole(const Haul *haul) {
    bool is_whole = haul->cut_count > 0 && !ID_IS_NULL(haul->engine) &&
                    !ID_IS_NULL(haul->start.leg) && haul_vehicle_count(haul) <= JOB_VEHICLES_MAX;
    for (const Cut *cut = haul->cuts; cut < haul->cuts + haul->cut_count; cut++) {
        is_whole &= cut->count > 0 && !ID_IS_NULL(cut->stock) && !ID_IS_NULL(cut->spot.leg);
    }
    return is_whole;
}

static void haul_archive(Archive *archive, const World *world, Haul *haul) {
    archive_begin(archive);
    ARCHIVE_ID(archive, &haul->engine, world->stock.count);
    place_archive(archive, world, &haul->start);
    ARCHIVE_ENUM(archive, &haul->cut_count, JOB_CUTS_MAX + 1);
    for (Cut *cut = haul->cuts; cut < haul->cuts + haul->cut_count; cut++) {
        ARCHIVE_ID(archive, &cut->stock, world->stock.count);
        ARCHIVE_ENUM(archive, &cut->count, JOB_WAGONS_MAX + 1);
        place_archive(archive, world, &cut->spot);
    }
    ARCHIVE_ENUM(archive, &haul->goods, GOODS_KIND_COUNT);
    archive_u32(archive, &haul->first_vehicle.n);
    archive_u32(archive, &haul->filled);
    archive_u32(archive, &haul->delivered);
    measure_archive(archive, &haul->moved_m);
    measure_archive(archive, &haul->driven_m);
    archive_end(archive);
}

static void turn_archive(Archive *archive, Turn *turn) {
    archive_begin(archive);
    train_id_archive(archive, &turn->train);
    ARCHIVE_ENUM(archive, &turn->calls_wanted, JOB_CALLS_MAX + 1);
    ARCHIVE_ENUM(archive, &turn->calls_done, JOB_CALLS_MAX + 1);
    archive_bool(archive, &turn->skips_call);
    archive_u32(archive, &turn->calls_seen);
    archive_u64(archive, &turn->arrived_tick);
    measure_archive(archive, &turn->call_share);
    measure_archive(archive, &turn->earned);
    archive_end(archive);
}

static bool job_is_sound(const Job *job) {
    if (job->kind == JOB_PASSENGER) {
        return job->turn.calls_wanted > 0 && !job_has_stock(job);
    }
    if (job->state == JOB_OVER || (job->state == JOB_UNDER_WAY && job->is_adrift)) {
        return haul_vehicle_count(&job->haul) <= JOB_VEHICLES_MAX;
    }
    return haul_is_whole(&job->haul) && job_has_stock(job) == (job->state == JOB_UNDER_WAY) &&
           (job->kind != JOB_FREIGHT || job->haul.goods >= GOODS_FIRST_FREIGHT);
}

void job_archive(Archive *archive, const World *world, Job *job) {
    archive_begin(archive);
    archive_u32(archive, &job->id.n);
    ARCHIVE_ENUM(archive, &job->kind, JOB_KIND_COUNT);
    ARCHIVE_ENUM(archive, &job->state, JOB_STATE_COUNT);
    archive_bool(archive, &job->is_adrift);
    archive_u32(archive, &job->points);
    words_archive(archive, job->summary, sizeof job->summary);
    archive_u64(archive, &job->since_tick);
    archive_u64(archive, &job->present_tick);
    archive_u64(archive, &job->busy_tick);
    ARCHIVE_ENUM(archive, &job->crew_count, JOB_CREW_MAX + 1);
    for (Mate *mate = job->crew; mate < job->crew + job->crew_count; mate++) {
        archive_begin(archive);
        words_archive(archive, mate->name, sizeof mate->name);
        archive_u64(archive, &mate->key.n);
        archive_u64(archive, &mate->joined_tick);
        archive_end(archive);
    }
    haul_archive(archive, world, &job->haul);
    turn_archive(archive, &job->turn);
    archive_end(archive);
    archive_check(archive, job_is_sound(job), "a job lacks its work");
}
