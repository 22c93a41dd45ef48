// The window's dealings with the server: it sends commands, asks again and again for what snapshots
// do not carry, and turns whatever comes back into remarks. A Remote owns everything in it.
#pragma once

#include "lib/client.h"
#include "lib/fields.h"
#include "lib/quote.h"
#include "view/play/remarks.h"
#include "view/signs/aspect.h"

typedef enum {
    TOPIC_SHOW,
    TOPIC_TRAINS,
    TOPIC_PLAYERS,
    TOPIC_BANS,
    TOPIC_SKETCHES,
    TOPIC_PREVIEW,
    TOPIC_LINES,
    TOPIC_JOBS,
    TOPIC_LOGBOOK,
    TOPIC_RANKING,
    TOPIC_MANUAL, // signals

    TOPIC_WHY,  // about a signal
    TOPIC_HELD, // the same, about a train
    TOPIC_EXITS,
    TOPIC_CALLS,
    TOPIC_BOARD,     // departures, for the sheet
    TOPIC_PLATFORMS, // and for the signs in sight
    TOPIC_GRAPH,
    TOPIC_COUNT,
} Topic;

typedef struct {
    char subject[NAME_SIZE];
    json_t *reply; // about that subject, or NULL
    double asked_s;
    bool waiting;
    bool outdated; // the reply that is on its way is about another subject
} Answer;

typedef enum {
    AWARD_STOP,
    AWARD_JOB,
    AWARD_KIND_COUNT,
} AwardKind;

// The last points of one kind that the player earned.
typedef struct {
    json_t *event; // or NULL
    double clock_s;
} Award;

// Zero but for the client.
typedef struct {
    rh_client *client;
    Bytes purposes; // of the commands that await a reply, oldest first
    Answer answers[TOPIC_COUNT];

    Remarks remarks;
    Award awards[AWARD_KIND_COUNT];
    uint32_t refusals; // of what the player did
    uint32_t arrivals; // at stations, of trains that the player was driving
} Remote;

void remote_free(Remote *remote);

rh_state remote_update(Remote *remote, const char *followed);

// Only a refusal or a result is noted, where a typed line is always answered.
PRINTF_LIKE(2) void remote_send(Remote *remote, const char *format, ...);
void remote_send_typed(Remote *remote, const char *line);

// The latest reply, or NULL before the first, asking anew if it is older than `period_s`. `subject`
// is "" for a list.
json_t *remote_query(Remote *remote, Topic topic, const char *subject, double period_s);

// The same for a question that is a whole line, and may differ each time.
json_t *remote_poll(Remote *remote, Topic topic, const char *line, double period_s);

// Keeps the reply, but asks anew at the next query.
void remote_refresh(Remote *remote, Topic topic);

// Drops a reply that is known to be out of date.
void remote_forget(Remote *remote, Topic topic);

// The name itself if there is no such station.
const char *remote_station_title(const Remote *remote, const char *name);
