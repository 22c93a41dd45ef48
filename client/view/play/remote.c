#include "view/play/remote.h"

#include "view/platform/screen.h"

#include <stdarg.h>
#include <stdio.h>

// Beside the queries.
typedef enum {
    PURPOSE_ACTION = TOPIC_COUNT,
    PURPOSE_TYPED,
} Purpose;

static const char *const topic_commands[TOPIC_COUNT] = {
    [TOPIC_SHOW] = "show",        [TOPIC_TRAINS] = "trains",
    [TOPIC_PLAYERS] = "players",  [TOPIC_WHY] = "why",
    [TOPIC_HELD] = "why",         [TOPIC_BANS] = "bans",
    [TOPIC_LINES] = "lines",      [TOPIC_JOBS] = "jobs",
    [TOPIC_LOGBOOK] = "logbook",  [TOPIC_RANKING] = "ranking",
    [TOPIC_EXITS] = "exits",      [TOPIC_CALLS] = "timetable",
    [TOPIC_BOARD] = "departures", [TOPIC_PLATFORMS] = "departures",
    [TOPIC_GRAPH] = "graph",
};

void remote_free(Remote *remote) {
    rh_client_close(remote->client);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        json_decref(remote->answers[topic].reply);
    }
    for (AwardKind kind = 0; kind < AWARD_KIND_COUNT; kind++) {
        json_decref(remote->awards[kind].event);
    }
    ARRAY_FREE(&remote->purposes);
}

static void send_line(Remote *remote, const char *line, uint8_t purpose) {
    if (rh_client_command(remote->client, line)) {
        ARRAY_PUSH(&remote->purposes, purpose);
    }
}

void remote_send(Remote *remote, const char *format, ...) {
    char line[COMMAND_LINE_MAX + 2]; // one that is cut here is still refused as too long
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    send_line(remote, line, PURPOSE_ACTION);
}

void remote_send_typed(Remote *remote, const char *line) {
    send_line(remote, line, PURPOSE_TYPED);
}

void remote_refresh(Remote *remote, Topic topic) {
    remote->answers[topic].asked_s = -INFINITY;
}

void remote_forget(Remote *remote, Topic topic) {
    Answer *answer = &remote->answers[topic];
    json_decref(answer->reply);
    *answer = (Answer){.waiting = answer->waiting, .outdated = answer->waiting};
}

json_t *remote_poll(Remote *remote, Topic topic, const char *line, double period_s) {
    Answer *answer = &remote->answers[topic];
    if (!answer->waiting &&
        (answer->reply == NULL || screen_clock_s() - answer->asked_s >= period_s)) {
        send_line(remote, line, (uint8_t)topic);
        answer->waiting = true;
        answer->asked_s = screen_clock_s();
    }
    return answer->reply;
}

json_t *remote_query(Remote *remote, Topic topic, const char *subject, double period_s) {
    Answer *answer = &remote->answers[topic];
    if (strcmp(answer->subject, subject) != 0) {
        remote_forget(remote, topic);
        text_store(answer->subject, sizeof answer->subject, subject);
    }
    char *line = text_format(subject[0] != '\0' ? "%s %s" : "%s", topic_commands[topic],
                             quote(subject).text);
    json_t *reply = remote_poll(remote, topic, line, period_s);
    free(line);
    return reply;
}

const char *remote_station_title(const Remote *remote, const char *name) {
    const World *world = client_world(remote->client);
    const StationId station = world != NULL ? world_find_station(world, name) : (StationId){0};
    return ID_IS_NULL(station) ? name : world_station(world, station)->title;
}

static void take_reply(Remote *remote, json_t *reply) {
    const uint8_t purpose = remote->purposes.items[0];
    ARRAY_REMOVE(&remote->purposes, 0, 1);
    if (purpose >= TOPIC_COUNT) {
        remote->refusals += !field_flag(reply, "ok");
        remarks_add_reply(&remote->remarks, reply, purpose == PURPOSE_TYPED);
        return;
    }
    Answer *answer = &remote->answers[purpose];
    if (!answer->outdated) {
        json_decref(answer->reply);
        answer->reply = json_incref(reply);
    }
    answer->waiting = answer->outdated = false;
}

// Another player's work is their own affair, but for a job well done.
static void take_work_event(Remote *remote, json_t *event) {
    const bool own = field_equals(event, "player", rh_client_name(remote->client));
    const bool done = field_equals(event, "event", "job_done");
    if (own && field_equals(event, "event", "job_ended")) {
        remarks_add(&remote->remarks, REMARK_WARNING, "The job is over: %s",
                    field_text(event, "message"));
    } else if (own) {
        Award *award = &remote->awards[done ? AWARD_JOB : AWARD_STOP];
        json_decref(award->event);
        *award = (Award){json_incref(event), screen_clock_s()};
        remarks_add(&remote->remarks, REMARK_PLAIN, "You have earned %.0f points for the %s.",
                    field_number(event, "points"), done ? "job" : "stop");
    } else if (done) {
        remarks_add(&remote->remarks, REMARK_PLAIN, "%s has done a job for %.0f points.",
                    field_text(event, "player"), field_number(event, "points"));
    }
}

static void take_event(Remote *remote, json_t *event, const char *followed) {
    if (field_equals(event, "event", "stop_scored") || field_equals(event, "event", "job_done") ||
        field_equals(event, "event", "job_ended")) {
        take_work_event(remote, event);
        return;
    }
    remote->arrivals += field_equals(event, "event", "arrive") &&
                        field_equals(event, "train", rh_client_seat(remote->client));
    remarks_add_event(&remote->remarks, event, followed,
                      remote_station_title(remote, field_text(event, "station")));
}

rh_state remote_update(Remote *remote, const char *followed) {
    const rh_state state = rh_client_update(remote->client, 0);
    for (rh_message message; rh_client_take_message(remote->client, &message);) {
        json_t *value = json_loads(message.json, 0, NULL);
        if (message.kind != RH_REPLY) {
            take_event(remote, value, followed);
        } else if (remote->purposes.count > 0) {
            take_reply(remote, value);
        }
        json_decref(value);
    }
    return state;
}
