#include "host/logs/blame.h"

#define STINTS_MAX 256
#define BLAME_S 300.0 // how long after leaving a cab a player is still named

static const Rate accident_rate = {.per_s = 1, .burst = 30};

void blame_free(Blame *blame) {
    ARRAY_FREE(&blame->stints);
}

void blame_note_seat(Blame *blame, const char *player, const char *train) {
    ARRAY_EACH (Stint, stint, &blame->stints) {
        if (strcmp(stint->player, player) == 0) {
            stint->left_s = fmin(stint->left_s, blame->time_s);
        }
    }
    if (train == NULL) {
        return;
    }
    if (blame->stints.count == STINTS_MAX) {
        ARRAY_REMOVE(&blame->stints, 0, 1);
    }
    Stint stint = {.left_s = INFINITY};
    text_store(stint.player, sizeof stint.player, player);
    text_store(stint.train, sizeof stint.train, train);
    ARRAY_PUSH(&blame->stints, stint);
}

static const Stint *last_stint(const Blame *blame, const char *train) {
    for (uint32_t i = blame->stints.count; i > 0; i--) {
        const Stint *stint = &blame->stints.items[i - 1];
        if (strcmp(stint->train, train) == 0) {
            return blame->time_s - stint->left_s <= BLAME_S ? stint : NULL;
        }
    }
    return NULL;
}

// "T1 (driven by ada)". One who jumps out before the crash is named too. The caller frees it.
static char *describe_train(const Blame *blame, const Train *train, const char *driver) {
    const Stint *stint = last_stint(blame, train->name);
    const char *shown = driver != NULL ? driver : "nobody";
    if (stint == NULL || strcmp(stint->player, shown) == 0) {
        return text_format("%s (driven by %s)", train->name, shown);
    }
    if (isinf(stint->left_s)) {
        return text_format("%s (driven by %s; %s has the cab)", train->name, shown, stint->player);
    }
    return text_format("%s (driven by %s; %s left the cab %.0f s before)", train->name, shown,
                       stint->player, blame->time_s - stint->left_s);
}

static void note_accident(Blame *blame, const Sim *sim, const Event *event) {
    const Train *train = fleet_train(sim_fleet(sim), event->train);
    const Train *other = fleet_train(sim_fleet(sim), event->other);
    if (train == NULL) {
        return;
    }
    json_t *json = sim_event_json(sim, event);
    const char *kind = json_string_value(json_object_get(json, "event"));
    const char *signal = json_string_value(json_object_get(json, "signal"));
    const char *driver = json_string_value(json_object_get(json, "driver"));
    const char *other_driver = json_string_value(json_object_get(json, "other_driver"));
    char *first = describe_train(blame, train, driver);
    char *second = other != NULL ? describe_train(blame, other, other_driver) : NULL;
    char *how = event->cause != NULL ? text_format(", %s at %.0f km/h", event->cause,
                                                   fabs(event->speed_mps) * KMH_PER_MPS)
                                     : text_copy("");
    // A pile-up fills the audit log, but not the host's screen.
    const LogLevel level =
        bucket_take(&blame->accidents, accident_rate, blame->time_s) ? LOG_WARNING : LOG_DETAIL;
    log_audit(level, (LogSubject){kind, driver, train->name, NULL}, "%s at t=%.2f: %s%s%s%s%s%s",
              kind, blame->time_s, first, second != NULL ? " and " : "",
              second != NULL ? second : "", signal != NULL ? " at " : "",
              signal != NULL ? signal : "", how);
    free(first);
    free(second);
    free(how);
    json_decref(json);
}

// After a rollback, nobody is to blame for a cab that they left later on.
static void forget_the_future(Blame *blame, double time_s) {
    for (uint32_t i = blame->stints.count; i-- > 0;) {
        if (isfinite(blame->stints.items[i].left_s) && blame->stints.items[i].left_s > time_s) {
            ARRAY_REMOVE(&blame->stints, i, 1);
        }
    }
}

void blame_log_accidents(Blame *blame, const Sim *sim, const Events *events) {
    if (sim_time_s(sim) < blame->time_s) {
        forget_the_future(blame, sim_time_s(sim));
    }
    blame->time_s = sim_time_s(sim);
    ARRAY_EACH (const Event, event, events) {
        if (event_is_mishap(event)) {
            note_accident(blame, sim, event);
        }
    }
}
