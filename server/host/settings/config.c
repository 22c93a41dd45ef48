#include "host/settings/config.h"

#include "host/process/workers.h"
#include "host/settings/variables.h"
#include "proto/message.h"
#include "system/environment.h"

#include <ctype.h>
#include <strings.h>
#include <time.h>

typedef enum {
    VALUE_SWITCH,  // bool
    VALUE_TEXT,    // const char *
    VALUE_WORDS,   // const char *, which players are shown
    VALUE_COUNT,   // uint32_t
    VALUE_SEED,    // uint64_t
    VALUE_REAL,    // double
    VALUE_TRAFFIC, // int32_t
    VALUE_ROLE,    // Role
    VALUE_AREA,    // MapArea
    VALUE_PATHS,   // FileList, to which each use of the flag adds one
    VALUE_DATE,    // Date
    VALUE_CLOCK,   // int32_t, in seconds from midnight
    VALUE_CHOICE,  // an enum, whose words the label lists in order: "text|json"
} ValueKind;

typedef struct {
    const char *name;
    const char *label;
    uint32_t modes;
    ValueKind kind;
    size_t offset;
    const char *help;
    double least;
    double most;
} Setting;

#define STARTS (MODE_SERVE | MODE_SIMULATE) // a world from its file
#define RUNS (STARTS | MODE_REPLAY)
#define TAKES_FILE (MODE_BACKUP | MODE_RESTORE | MODE_CHECK | MODE_IMPORT)
#define KEEPS (MODE_SERVE | MODE_REPLAY | MODE_BACKUP | MODE_RESTORE | MODE_RESET | MODE_EXPORT)
#define AT(field) offsetof(Config, field)
#define FREE_RANGE 0, 0

// clang-format off
static const Setting settings[] = {
    {"world", "FILE", MODE_SIMULATE | KEEPS, VALUE_TEXT, AT(world),
     "a world file, an OpenStreetMap file or a built-in world's name", FREE_RANGE},
    {"traffic", "N|auto", STARTS, VALUE_TRAFFIC, AT(load.traffic),
     "add AI trains (auto for a map, 0 for a world file)", 0, 1e6},
    {"seed", "N", STARTS, VALUE_SEED, AT(load.seed), "for made-up traffic (1)", FREE_RANGE},
    {"bbox", "W,S,E,N", STARTS | MODE_CHECK | MODE_IMPORT, VALUE_AREA, AT(load.area),
     "use only this part of a map, in degrees", FREE_RANGE},
    {"keep", "auto|left|right", STARTS | MODE_CHECK | MODE_IMPORT, VALUE_CHOICE, AT(load.keep),
     "the side of double track (as the map or its country shows)", FREE_RANGE},
    {"elevation", "FILE", STARTS | MODE_CHECK | MODE_IMPORT, VALUE_PATHS, AT(load.elevation),
     "a map's heights: SRTM, GeoTIFF or a folder; may be repeated", FREE_RANGE},
    {"gtfs", "FILE", STARTS | MODE_CHECK, VALUE_PATHS, AT(load.feeds),
     "a GTFS timetable, as a zip or a folder; may be repeated", FREE_RANGE},
    {"date", "YYYY-MM-DD", STARTS | MODE_CHECK, VALUE_DATE, AT(load.date),
     "of the timetable (today if it runs then, or else its busiest day)", FREE_RANGE},
    {"start", "HH:MM", STARTS | MODE_CHECK, VALUE_CLOCK, AT(start_s),
     "the time of day at which the timetable begins (10:00)", FREE_RANGE},
    {"threads", "N", RUNS, VALUE_COUNT, AT(threads),
     "for the physics of a large world (one a core, up to 8)", 1, PARALLEL_WORKERS_MAX},
    {"portable", "", RUNS, VALUE_SWITCH, AT(portable),
     "use no AVX2; the results are the same", FREE_RANGE},
    {"far-trains", "full|simplified", STARTS, VALUE_CHOICE, AT(far_trains),
     "the physics of trains that no player is near (full)", FREE_RANGE},
    {"trace", "FILE", RUNS, VALUE_TEXT, AT(trace),
     "write every vehicle's place as JSON lines", FREE_RANGE},
    {"trace-hz", "N", RUNS, VALUE_REAL, AT(trace_hz), "frames a second in the trace (1)", 1e-6, TICK_HZ},
    {"events", "FILE", RUNS, VALUE_TEXT, AT(events), "write events as JSON lines", FREE_RANGE},

    {"bind", "ADDR", MODE_SERVE, VALUE_TEXT, AT(bind), "IPv4 address to listen on (0.0.0.0)", FREE_RANGE},
    {"port", "N", MODE_SERVE, VALUE_COUNT, AT(port), "UDP port; 0 takes a free one (27600)", 0, UINT16_MAX},
    {"web", "ADDR:PORT|off", MODE_SERVE, VALUE_TEXT, AT(web),
     "the page and its WebSocket, on TCP (as --bind and --port)", FREE_RANGE},
    {"trusted-proxy", "ADDR[/BITS]", MODE_SERVE, VALUE_TEXT, AT(trusted_proxy),
     "whose X-Forwarded-For is believed (nobody's)", FREE_RANGE},
    {"http", "ADDR:PORT", MODE_SERVE, VALUE_TEXT, AT(http),
     "serve /healthz, /metrics and /status.json (off)", FREE_RANGE},
    {"data", "DIR", KEEPS, VALUE_TEXT, AT(data),
     "for saves, players and keys (~/.local/share/railhead)", FREE_RANGE},
    {"no-save", "", MODE_SERVE, VALUE_SWITCH, AT(no_save),
     "try a world out: no save is read or written", FREE_RANGE},
    {"autosave", "S", MODE_SERVE, VALUE_REAL, AT(autosave_s),
     "seconds between checkpoints; the journal covers the rest (60)", 0.5, 3600},
    {"pause-when-empty", "", MODE_SERVE, VALUE_SWITCH, AT(core.pause_when_empty),
     "world time stands still while nobody is connected", FREE_RANGE},
    {"server-name", "TEXT", MODE_SERVE, VALUE_WORDS, AT(core.server_name),
     "shown to players (the world's name)", 1, SERVER_NAME_SIZE - 1},
    {"motd", "TEXT", MODE_SERVE, VALUE_WORDS, AT(core.motd),
     "greeting for players who join", 1, MOTD_SIZE - 1},
    {"max-players", "N", MODE_SERVE, VALUE_COUNT, AT(core.max_players),
     "how many may be on at once (64)", 1, NET_PLAYERS_MAX},
    {"max-per-address", "N", MODE_SERVE, VALUE_COUNT, AT(core.max_per_address),
     "how many of them from one address; loopback is exempt (16)", 1, NET_PLAYERS_MAX},
    {"allow-list", "FILE", MODE_SERVE, VALUE_TEXT, AT(core.allow_file),
     "only these public keys may join, one a line", FREE_RANGE},
    {"default-role", "ROLE", MODE_SERVE, VALUE_ROLE, AT(core.default_role),
     "spectator, driver, dispatcher, builder or admin (driver)", FREE_RANGE},
    {"log-format", "text|json", MODE_SERVE, VALUE_CHOICE, AT(log_format),
     "of the log on standard error (text)", FREE_RANGE},
    {"audit-log", "FILE", MODE_SERVE, VALUE_TEXT, AT(audit_log),
     "who did what, and who drove in accidents (DATA/audit.log)", FREE_RANGE},

    {"script", "FILE", MODE_SIMULATE, VALUE_TEXT, AT(script),
     "commands to run as the admin \"script\"; - is standard input", FREE_RANGE},
    {"seconds", "S", MODE_SIMULATE, VALUE_REAL, AT(seconds),
     "world time to run for, if the script ends sooner", 0, 1e9},

    {"verify", "", MODE_REPLAY, VALUE_SWITCH, AT(verify),
     "exit with 1 if a hash differs or the save is damaged", FREE_RANGE},

    {"json", "", MODE_CHECK, VALUE_SWITCH, AT(json), "print the report as one JSON object", FREE_RANGE},
    {"lines", "", MODE_CHECK, VALUE_SWITCH, AT(lines),
     "list the lines of the timetable, or with none a map's own routes", FREE_RANGE},
    {"svg", "FILE", MODE_CHECK, VALUE_TEXT, AT(svg), "draw a labelled plan", FREE_RANGE},

    {"output", "FILE", MODE_IMPORT | MODE_EXPORT, VALUE_TEXT, AT(output),
     "or -o: where to write the world; - is standard output", FREE_RANGE},
    {"force", "", MODE_IMPORT | MODE_EXPORT | MODE_RESTORE, VALUE_SWITCH, AT(force),
     "replace what is there already", FREE_RANGE},
};
// clang-format on

static bool read_whole(const Setting *setting, const char *text, uint64_t *value, Error *error) {
    return (text_to_integer(text, value) && (double)*value >= setting->least &&
            (double)*value <= setting->most) ||
           FAIL(error, "usage", "\"%s\" is not a whole number from %.0f to %.0f", text,
                setting->least, setting->most);
}

static bool check_words(const Setting *setting, const char *text, Error *error) {
    const double length = (double)strlen(text);
    if (length < setting->least || length > setting->most) {
        return FAIL(error, "usage", "it is %.0f bytes long, and must be %.0f to %.0f", length,
                    setting->least, setting->most);
    }
    return text_is_printable(text) || FAIL(error, "usage", "it is not one line of UTF-8 text");
}

// The index of the text among some words, or their count.
static uint32_t keyword_index(const char *text, const char *const *words, uint32_t count) {
    uint32_t index = 0;
    while (index < count && !text_is_keyword(text, words[index])) {
        index++;
    }
    return index;
}

static bool read_choice(const char *choices, const char *text, uint32_t *index, Error *error) {
    *index = 0;
    for (const char *word = choices; *word != '\0'; ++*index) {
        const size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncasecmp(word, text, length) == 0) {
            return true;
        }
        word += length + (word[length] == '|');
    }
    return FAIL(error, "usage", "\"%s\" is not one of %s", text, choices);
}

static bool read_value(const Setting *setting, const char *text, void *field, Error *error) {
    static const char *const truths[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    uint64_t whole = 0;
    switch (setting->kind) {
    case VALUE_SWITCH:
        whole = keyword_index(text, truths, COUNT_OF(truths));
        *(bool *)field = whole % 2 == 1;
        return whole < COUNT_OF(truths) ||
               FAIL(error, "usage", "\"%s\" is neither true nor false", text);
    case VALUE_TEXT:
        *(const char **)field = text;
        return text[0] != '\0' || FAIL(error, "usage", "it is empty");
    case VALUE_WORDS:
        *(const char **)field = text;
        return check_words(setting, text, error);
    case VALUE_SEED:
        return text_to_integer(text, field) ||
               FAIL(error, "usage", "\"%s\" is not a whole number", text);
    case VALUE_REAL:
        return (text_to_real(text, field) && *(double *)field >= setting->least &&
                *(double *)field <= setting->most) ||
               FAIL(error, "usage", "\"%s\" is not a number from %g to %g", text, setting->least,
                    setting->most);
    case VALUE_AREA:
        return map_area_parse(text, field, error);
    case VALUE_PATHS:
        return paths_add(field, text, error);
    case VALUE_DATE:
        return date_parse(text, field) ||
               FAIL(error, "usage", "\"%s\" is not a date such as 2024-02-29", text);
    case VALUE_CLOCK:
        return (clock_parse(text, field) && *(int32_t *)field < DAY_S) ||
               FAIL(error, "usage", "\"%s\" is not a time of day such as 07:30", text);
    case VALUE_CHOICE:
        return read_choice(setting->label, text, field, error);
    case VALUE_ROLE:
        *(Role *)field = (Role)keyword_index(text, role_names, ROLE_COUNT);
        return *(Role *)field < ROLE_COUNT ||
               FAIL(error, "usage", "\"%s\" is not spectator, driver, dispatcher, builder or admin",
                    text);
    default:
        if (setting->kind == VALUE_TRAFFIC && text_is_keyword(text, "auto")) {
            *(int32_t *)field = TRAFFIC_AUTO;
            return true;
        }
        if (!read_whole(setting, text, &whole, error)) {
            return false;
        }
        *(uint32_t *)field = (uint32_t)whole;
        return true;
    }
}

static bool apply(Config *config, const Setting *setting, const char *source, const char *text,
                  Error *error) {
    if (read_value(setting, text, (char *)config + setting->offset, error)) {
        return true;
    }
    error_prefix(error, "%s: ", source);
    return false;
}

// What looks after a server's data shares its variables, but must not write over its trace.
static bool is_inherited(const Setting *setting, Mode mode) {
    const uint32_t modes = mode == MODE_SERVE ? MODE_SERVE : KEEPS;
    return (mode & KEEPS) != 0 && (setting->modes & modes) == modes;
}

// Without its prefix.
static const char *variable_of(const Setting *setting, char name[NAME_SIZE]) {
    text_store(name, NAME_SIZE, setting->name);
    for (char *letter = name; *letter != '\0'; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    }
    return name;
}

// One that a flag has given is not looked at, so a flag wins over a variable that makes no sense.
static bool read_environment(Config *config, Mode mode, const bool *given, Error *error) {
    for (uint32_t i = 0; i < COUNT_OF(settings); i++) {
        char name[NAME_SIZE];
        char variable[2 * NAME_SIZE];
        snprintf(variable, sizeof variable, VARIABLE_PREFIX "%s", variable_of(&settings[i], name));
        const char *text = environment_value(variable);
        if (!given[i] && is_inherited(&settings[i], mode) && text != NULL &&
            !apply(config, &settings[i], variable, text, error)) {
            return false;
        }
    }
    return true;
}

bool config_check_variables(Error *error) {
    char names[COUNT_OF(settings)][NAME_SIZE];
    const char *known[COUNT_OF(settings) + 4] = {"PASSWORD", "PASSWORD_FILE", "ADMIN_PASSWORD",
                                                 "ADMIN_PASSWORD_FILE"};
    uint32_t count = 4;
    for (uint32_t i = 0; i < COUNT_OF(settings); i++) {
        if (is_inherited(&settings[i], MODE_SERVE)) {
            known[count++] = variable_of(&settings[i], names[i]);
        }
    }
    return variables_check(known, count, error);
}

static void refuse_flag(const Setting *setting, Error *error) {
    static const char *const mode_names[] = {"serve", "simulate", "replay", "backup", "restore",
                                             "reset", "check",    "import", "export"};
    char users[NAME_SIZE] = "";
    for (uint32_t bit = 0; bit < COUNT_OF(mode_names); bit++) {
        const size_t used = strlen(users);
        const bool is_last = setting->modes >> bit == 1;
        if ((setting->modes >> bit & 1) != 0) {
            const char *joint = is_last ? " and " : ", ";
            snprintf(users + used, sizeof users - used, "%s%s", used > 0 ? joint : "",
                     mode_names[bit]);
        }
    }
    error_set(error, "usage", "--%s is a flag of %s only", setting->name, users);
}

static const Setting *find_setting(const char *flag, Mode mode, Error *error) {
    const char *names[COUNT_OF(settings)];
    const char *name = flag + strspn(flag, "-");
    for (uint32_t i = 0; i < COUNT_OF(settings); i++) {
        names[i] = settings[i].name;
        if (name != flag + 2 || strcmp(name, settings[i].name) != 0) {
            continue;
        }
        if ((settings[i].modes & mode) != 0) {
            return &settings[i];
        }
        refuse_flag(&settings[i], error);
        return NULL;
    }
    const char *likely = text_suggest(name, names, COUNT_OF(settings));
    error_set(error, "usage", "there is no flag %s; %s%s%s", flag,
              likely != NULL ? "did you mean --" : "see --help", likely != NULL ? likely : "",
              likely != NULL ? "?" : "");
    return NULL;
}

// Reads `--flag VALUE` or `--flag=VALUE`, and steps past the value.
static bool read_flag(Config *config, Mode mode, char ***argument, char **end, bool *given,
                      Error *error) {
    char flag[NAME_SIZE];
    text_store(flag, sizeof flag, strcmp(**argument, "-o") == 0 ? "--output" : **argument);
    flag[strcspn(flag, "=")] = '\0';
    const Setting *setting = find_setting(flag, mode, error);
    if (setting == NULL) {
        return false;
    }
    given[setting - settings] = true;
    const char *value = strchr(**argument, '=');
    if (value != NULL || setting->kind == VALUE_SWITCH) {
        return apply(config, setting, flag, value != NULL ? value + 1 : "true", error);
    }
    if (*argument + 1 == end) {
        return FAIL(error, "usage", "%s needs a value: %s %s", flag, flag, setting->label);
    }
    return apply(config, setting, flag, *++*argument, error);
}

static Date today(void) {
    struct tm parts;
    return ID_AT(Date, timegm(localtime_r(&(time_t){time(NULL)}, &parts)) / DAY_S);
}

bool config_read(Config *config, Mode mode, int count, char **arguments, Error *error) {
    *config =
        (Config){.load = {.traffic = TRAFFIC_DEFAULT,
                          .seed = 1,
                          .today = today(),
                          .progress = mode & (MODE_CHECK | MODE_IMPORT) ? load_progress_on_terminal
                                                                        : load_progress_anywhere},
                 .threads = workers_default_count(),
                 .start_s = NEW_WORLD_CLOCK_S,
                 .trace_hz = 1,
                 .autosave_s = 60,
                 .bind = "0.0.0.0",
                 .port = NET_DEFAULT_PORT,
                 .core = {.max_players = 64, .max_per_address = 16, .default_role = ROLE_DRIVER}};
    bool given[COUNT_OF(settings)] = {0};
    const bool takes_file = (mode & TAKES_FILE) != 0;
    const char *word = NULL; // that is no flag
    for (char **argument = arguments; argument < arguments + count; argument++) {
        if (strcmp(*argument, "--help") == 0 || strcmp(*argument, "-h") == 0) {
            config->help = true;
        } else if (strcmp(*argument, "--version") == 0) {
            config->version = true;
        } else if ((*argument)[0] == '-' && (*argument)[1] != '\0') {
            if (!read_flag(config, mode, &argument, arguments + count, given, error)) {
                return false;
            }
        } else if (word != NULL) {
            return FAIL(error, "usage", "there are two %s: %s and %s",
                        takes_file ? "files" : "worlds", word, *argument);
        } else {
            word = *argument;
        }
    }
    const char *flagged_world = config->world;
    if (!read_environment(config, mode, given, error)) {
        return false;
    }
    if (takes_file) {
        config->file = word;
        return word != NULL || config->help || config->version ||
               FAIL(error, "usage", "name a FILE; see --help");
    }
    if (word != NULL && flagged_world != NULL) {
        return FAIL(error, "usage", "there are two worlds: %s and %s", config->world, word);
    }
    config->world = word != NULL ? word : config->world;
    return true;
}

void config_print_flags(FILE *stream, Mode mode) {
    for (const Setting *setting = settings; setting < settings + COUNT_OF(settings); setting++) {
        if ((setting->modes & mode) != 0) {
            fprintf(stream, "  --%s %-*s %s\n", setting->name, 25 - (int)strlen(setting->name),
                    setting->label, setting->help);
        }
    }
}
