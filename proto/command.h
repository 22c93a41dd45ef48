// The one table of commands, with each one's name, arguments, ranges, least role and help. Scripts,
// the console, the wire and the reference page all come from it.
#pragma once

#include "base/base.h"

#include <jansson.h>

#define COMMAND_LINE_MAX 1000 // bytes
#define COMMAND_PARAMETERS_MAX 5
#define COMMAND_ARGUMENTS_MAX 64

// Each includes the one before.
typedef enum {
    ROLE_SPECTATOR,
    ROLE_DRIVER,
    ROLE_DISPATCHER,
    ROLE_BUILDER,
    ROLE_ADMIN,
    ROLE_COUNT,
} Role;

extern const char *const role_names[ROLE_COUNT];

// No player may have these names.
#define AI_NAME "ai"
#define SCRIPT_NAME "script"  // the script of `simulate`, whose seat is never freed for being idle
#define CONSOLE_NAME "server" // the server's own terminal

// Who carries a command out.
typedef enum {
    SCOPE_WORLD,  // the simulation
    SCOPE_SERVER, // the server's sessions
    SCOPE_CORE,   // whatever keeps the world's time and its save
    SCOPE_LAYOUT, // whatever makes the next edition of the world
    SCOPE_SCRIPT, // whatever runs the script; never sent
} CommandScope;

// The wire and stored data use names, so these numbers may change.
typedef enum {
    COMMAND_NONE, // a blank line or a comment
    COMMAND_HELP,
    COMMAND_TRAINS,
    COMMAND_SIGNALS,
    COMMAND_JUNCTIONS,
    COMMAND_STATIONS,
    COMMAND_LINES,
    COMMAND_DEPARTURES,
    COMMAND_TIMETABLE,
    COMMAND_GRAPH,
    COMMAND_EXITS,
    COMMAND_GROUND,
    COMMAND_LOCATE,
    COMMAND_PLAYERS,
    COMMAND_PEOPLE,
    COMMAND_SKY,
    COMMAND_SHOW,
    COMMAND_DAMAGE,
    COMMAND_WHY,
    COMMAND_INDUSTRIES,
    COMMAND_JOBS,
    COMMAND_LOGBOOK,
    COMMAND_RANKING,
    COMMAND_SAY,
    COMMAND_WAIT,
    COMMAND_ACCEPT,
    COMMAND_ABANDON,
    COMMAND_TAKE,
    COMMAND_LEAVE,
    COMMAND_SPEED,
    COMMAND_THROTTLE,
    COMMAND_BRAKE,
    COMMAND_LOCO_BRAKE,
    COMMAND_DYNAMIC,
    COMMAND_REVERSER,
    COMMAND_EMERGENCY,
    COMMAND_HORN,
    COMMAND_DOORS,
    COMMAND_HANDBRAKE,
    COMMAND_SHUNT,
    COMMAND_GOTO,
    COMMAND_RERAIL,
    COMMAND_UNCOUPLE,
    COMMAND_COUPLE,
    COMMAND_SWITCH,
    COMMAND_CREW,
    COMMAND_APPEAR,
    COMMAND_VANISH,
    COMMAND_WALK,
    COMMAND_JUMP,
    COMMAND_BOARD,
    COMMAND_ALIGHT,
    COMMAND_CLIMB,
    COMMAND_WORK,
    COMMAND_ROUTE,
    COMMAND_CANCEL,
    COMMAND_AUTO,
    COMMAND_HOLD,
    COMMAND_SERVICE,
    COMMAND_SPAWN,
    COMMAND_REMOVE,
    COMMAND_BUILD,
    COMMAND_DEMOLISH,
    COMMAND_TERRAIN,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_PREVIEW,
    COMMAND_SKETCH,
    COMMAND_ROLE,
    COMMAND_KICK,
    COMMAND_BAN,
    COMMAND_UNBAN,
    COMMAND_BANS,
    COMMAND_MUTE,
    COMMAND_UNMUTE,
    COMMAND_FORGET,
    COMMAND_UNSEAT,
    COMMAND_TIME,
    COMMAND_WEATHER,
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_ROLLBACK,
    COMMAND_RELOAD,
    COMMAND_SAVE,
    COMMAND_STOP,
    COMMAND_KIND_COUNT,
} CommandKind;

typedef enum {
    PARAMETER_NONE,
    PARAMETER_NAME,    // of a train, track, junction, station or player
    PARAMETER_NUMBER,  // within the range, or one of the keywords if there are any
    PARAMETER_INTEGER, // within the range
    PARAMETER_KEYWORD,
    PARAMETER_TEXT, // the rest of the line
} ParameterKind;

typedef struct {
    ParameterKind kind;
    const char *label; // as help shows it: "TRAIN", "KMH"
    double least;
    double most;
    const char *const *keywords;
    uint32_t keyword_count;
    bool optional;
    bool repeats; // one or more; the last parameter only
} Parameter;

typedef struct {
    const char *name;
    Role role;
    CommandScope scope;
    bool query; // it changes nothing
    bool lever; // it is acknowledged at once, without waiting to be saved
    const char *help;
    const char *usage; // where its parameters alone would not make it clear; or NULL
    Parameter parameters[COMMAND_PARAMETERS_MAX];
} CommandInfo;

extern const CommandInfo command_table[COMMAND_KIND_COUNT];

// The keywords of `wait`, in the table's order.
typedef enum {
    WAIT_STOPPED,
    WAIT_ARRIVE,
} WaitKeyword;

// Of `work`.
typedef enum {
    WORK_COUPLING,
    WORK_HANDBRAKE,
    WORK_SWITCH,
} WorkKeyword;

// Of `weather`.
typedef enum {
    WEATHER_CLEAR,
    WEATHER_SUNNY,
    WEATHER_FAIR,
    WEATHER_CLOUDY,
    WEATHER_OVERCAST,
    WEATHER_MIST,
    WEATHER_STORM,
    WEATHER_CLOUD, // these three may be followed by an amount
    WEATHER_FOG,
    WEATHER_RAIN,
    WEATHER_KEYWORD_COUNT,
} WeatherKeyword;

#define ARGUMENT_NO_KEYWORD UINT8_MAX

typedef struct {
    double number;
    uint16_t text;   // where its word starts in Command.words
    uint8_t keyword; // index among the parameter's keywords, or ARGUMENT_NO_KEYWORD
} Argument;

// A command that has passed the table's checks. It owns no memory and may be copied.
typedef struct {
    CommandKind kind;
    uint32_t count;
    uint32_t length; // of its line, without the blanks or the comment at its end
    Argument arguments[COMMAND_ARGUMENTS_MAX];
    char words[COMMAND_LINE_MAX + COMMAND_ARGUMENTS_MAX + 2];
} Command;

// A command travels as its line, and the server parses it again.
bool command_parse(const char *line, Command *command, Error *error);

bool command_find(const char *name, CommandKind *kind, Error *error);
bool command_is_allowed(const Command *command, Role role, Error *error);

// "speed KMH [SECONDS]". The caller frees it.
char *command_usage(CommandKind kind);

static inline const char *command_text(const Command *command, uint32_t argument) {
    return command->words + command->arguments[argument].text;
}

// For an on|off argument.
static inline bool command_is_on(const Command *command, uint32_t argument) {
    return command->arguments[argument].keyword == 0;
}

// Replies, which the caller owns: {"ok":true,"t":…} and {"ok":false,"t":…,"error":…,"message":…}.
json_t *reply_ok(double time_s);
json_t *reply_refusal(double time_s, const Error *error);

// Adds the line's first word as `command`, and returns the reply.
json_t *reply_to(const char *line, json_t *reply);

static inline bool reply_is_ok(const json_t *reply) {
    return json_is_true(json_object_get(reply, "ok"));
}
