// What the crew of a job should do next. That follows from where its train and wagons are, so it
// holds whatever the crew has done before.
#pragma once

#include "jobs/job.h"

#define OUTLINE_MAX 6

typedef enum {
    ACTION_TAKE,
    ACTION_RERAIL,
    ACTION_GOTO,
    ACTION_SHUNT,
    ACTION_DRIVE,
    ACTION_COUPLE,
    ACTION_UNCOUPLE,
    ACTION_HANDBRAKE,
    ACTION_DOORS,
    ACTION_WAIT,
    ACTION_COUNT,
} Action;

typedef struct {
    char text[JOB_TEXT_SIZE];
    bool done;
} OutlineLine;

typedef struct {
    OutlineLine outline[OUTLINE_MAX]; // the whole job
    uint32_t line_count;
    uint32_t line; // that is being worked on

    Action action;
    char text[JOB_TEXT_SIZE];
    char command[JOB_TEXT_SIZE]; // or empty
    Cursor marker;
    int32_t direction; // to drive in: 1 toward the train's first vehicle, or -1
    StationId station; // that the marker is at, or null
} Advice;

PRINTF_LIKE(3) void advice_outline(Advice *advice, bool done, const char *format, ...);
PRINTF_LIKE(3) void advice_say(Advice *advice, Action action, const char *format, ...);
PRINTF_LIKE(2) void advice_offer(Advice *advice, const char *format, ...);

// A name as a command must give it.
typedef struct {
    char text[2 * NAME_SIZE + 3];
} Spelling;

Spelling spell(const char *name);

// Whole characters only. It is for sentences, which may be cut short.
PRINTF_LIKE(2) void sentence_add(char text[JOB_TEXT_SIZE], const char *format, ...);

// What comes before an item of a list: nothing, a comma or " and".
static inline const char *sentence_joint(uint32_t index, uint32_t count) {
    if (index == 0) {
        return "";
    }
    return index + 1 == count ? " and" : ",";
}
