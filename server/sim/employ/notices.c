#include "sim/employ/notices.h"

void employ_tell(Sim *sim, Event event, const char *player, json_t *particulars) {
    json_object_set_new(particulars, "player", json_string(player));
    json_array_append_new(sim->employ.notices, particulars);
    event.notice = (uint32_t)json_array_size(sim->employ.notices);
    ARRAY_PUSH(&sim->events, event);
}

bool sim_event_is_for(const Sim *sim, const Event *event, const char *player) {
    const json_t *notice =
        event->notice > 0 ? json_array_get(sim->employ.notices, event->notice - 1) : NULL;
    return notice != NULL &&
           strcmp(json_string_value(json_object_get(notice, "player")), player) == 0;
}
