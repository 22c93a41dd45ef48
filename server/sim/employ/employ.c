#include "sim/employ/employ.h"

#include "sim/employ/scores.h"
#include "sim/employ/shifts.h"
#include "sim/state/badges.h"
#include "sim/state/seats.h"

Employ employ_create(const World *world) {
    return (Employ){freight_create(world), jobs_create(), .notices = json_array()};
}

void employ_free(Employ *employ) {
    freight_free(employ->freight);
    jobs_free(employ->jobs);
    ARRAY_FREE(&employ->logbooks);
    ARRAY_FREE(&employ->badges);
    json_decref(employ->notices);
}

// All of it is kept in a world without jobs too, since a reload may bring them back.
void employ_archive(Archive *archive, Sim *sim) {
    archive_begin(archive);
    logbooks_archive(archive, &sim->employ.logbooks);
    badges_archive(archive, sim);
    freight_archive(archive, sim->employ.freight);
    jobs_archive(archive, sim->world, sim->employ.jobs);
    archive_end(archive);
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        archive_check(archive, employ_audit(sim) == NULL, "the freight does not add up");
    }
}

const char *employ_audit(const Sim *sim) {
    const char *fault = freight_audit(sim->employ.freight, sim->fleet);
    return fault != NULL ? fault : jobs_audit(sim->employ.jobs);
}

void employ_begin(Sim *sim) {
    const Scope scope = sim_scope(sim);
    jobs_renew(sim->employ.jobs, &scope);
}

void employ_attend(Sim *sim) {
    if (json_array_size(sim->employ.notices) > 0) {
        json_array_clear(sim->employ.notices);
    }
    if (sim->tick % TICK_HZ == 0) {
        const Scope scope = sim_scope(sim);
        shifts_attend(sim);
        jobs_renew(sim->employ.jobs, &scope);
    }
}

void employ_step(Sim *sim) {
    if (sim->world->life.jobs) {
        freight_step(sim->employ.freight, sim->fleet);
        scores_step(sim);
    }
}

void employ_adopt(Sim *sim, Employ *spare, const Succession *succession) {
    freight_adopt(spare->freight, sim->employ.freight, sim->fleet);
    SWAP(sim->employ.freight, spare->freight);
    jobs_adopt(sim->employ.jobs, succession);
}
