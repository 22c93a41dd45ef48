// The commands that read the players' logbooks.
#include "proto/forms.h"
#include "sim/commands/handlers.h"
#include "sim/state/badges.h"

#define RANKING_MAX 20

static json_t *logbook_json(const Logbook *logbook, const char *name, uint32_t rank) {
    return json_pack("{s:s, s:I, s:o, s:I, s:I, s:i}", "name", name, "points",
                     (json_int_t)logbook->points, "distance_km",
                     form_measure(logbook->distance_m / 1000), "stops", (json_int_t)logbook->stops,
                     "jobs", (json_int_t)logbook->jobs, "rank", rank);
}

// A name is its present bearer's, who may not yet have driven.
bool do_logbook(const Request *request) {
    const Sim *sim = request->sim;
    const Logbooks *logbooks = &sim->employ.logbooks;
    const Actor *actor = request->actor;
    const char *name =
        request->command->count > 0 ? command_text(request->command, 0) : actor->name;
    const Badge *badge = badge_named(sim, name);
    const Logbook *logbook = NULL;
    if (text_is_keyword(name, actor->name)) {
        name = actor->name;
        logbook = logbooks_find(logbooks, player_key(sim, actor->id, name));
    } else if (badge != NULL) {
        name = badge->name;
        logbook = logbooks_find(logbooks, badge->key);
    } else {
        logbook = logbooks_find_name(logbooks, name);
        if (logbook == NULL) {
            return FAIL(request->error, "no_such_player",
                        "nobody called %s has a logbook; see ranking", name);
        }
        name = text_is_keyword(name, logbook->name) ? logbook->name : logbook->former;
    }
    logbook = logbook != NULL ? logbook : &(const Logbook){0};
    json_object_set_new(request->reply, "logbook",
                        logbook_json(logbook, name, logbooks_rank(logbooks, logbook->points)));
    return true;
}

bool do_ranking(const Request *request) {
    const Logbook *best[RANKING_MAX];
    const uint32_t count = logbooks_best(&request->sim->employ.logbooks, best, RANKING_MAX);
    json_t *list = request_list(request, "ranking");
    for (uint32_t i = 0, rank = 1; i < count; i++) {
        rank = i > 0 && best[i]->points == best[i - 1]->points ? rank : i + 1;
        json_array_append_new(list, logbook_json(best[i], best[i]->name, rank));
    }
    return true;
}
