#include "cli/complete.h"

#include "lib/client.h"
#include "proto/command.h"

typedef struct {
    Completions found;
    const char *typed; // of the unfinished word
} Search;

static void offer(Search *search, const char *word) {
    if (word != NULL && strncmp(word, search->typed, strlen(search->typed)) == 0) {
        ARRAY_PUSH(&search->found.words, text_copy(word));
    }
}

static void offer_listed(Search *search, Runner *runner, const char *list, const char *key) {
    json_t *reply = runner_ask(runner, list);
    size_t index = 0;
    json_t *entry = NULL;
    json_array_foreach (json_object_get(reply, list), index, entry) {
        offer(search, json_string_value(json_object_get(entry, key)));
    }
    json_decref(reply);
}

static void offer_names(Search *search, Runner *runner, const char *label) {
    const World *world = client_world(runner->client);
    if (strstr(label, "TRAIN") != NULL || strcmp(label, "OTHER") == 0) {
        offer_listed(search, runner, "trains", "id");
    } else if (strcmp(label, "NAME") == 0) {
        offer_listed(search, runner, "players", "name");
    } else if (world == NULL) {
        return;
    } else if (strcmp(label, "STATION") == 0 || strcmp(label, "STOP") == 0) {
        ARRAY_EACH (const Station, station, &world->stations) {
            offer(search, station->name);
        }
    } else if (strcmp(label, "JUNCTION") == 0) {
        ARRAY_EACH (const Junction, junction, &world->track->junctions) {
            offer(search, junction_is_switch(junction) ? junction->name : NULL);
        }
    } else if (strcmp(label, "TRACK") == 0) {
        ARRAY_EACH (const Run, run, &world->track->runs) {
            offer(search, run->name);
        }
    } else if (strstr(label, "STOCK") != NULL) {
        ARRAY_EACH (const Stock, stock, &world->stock) {
            offer(search, stock->name);
        }
    }
}

// NULL when the line's command has no such argument.
static const Parameter *parameter_at(const char *line, uint32_t argument) {
    line += strspn(line, " ");
    const size_t length = strcspn(line, " ");
    for (uint32_t kind = COMMAND_NONE + 1; kind < COMMAND_KIND_COUNT; kind++) {
        const CommandInfo *info = &command_table[kind];
        if (strlen(info->name) != length || strncmp(info->name, line, length) != 0) {
            continue;
        }
        for (uint32_t i = 0; i < COMMAND_PARAMETERS_MAX; i++) {
            if (i == argument || info->parameters[i].repeats) {
                return &info->parameters[i];
            }
        }
    }
    return NULL;
}

// Counts the finished words, and finds where the unfinished one starts.
static uint32_t count_words(const char *line, uint32_t *last_start) {
    uint32_t count = 0;
    bool quoted = false;
    *last_start = 0;
    for (uint32_t i = 0; line[i] != '\0'; i++) {
        quoted ^= line[i] == '"';
        if (line[i] == ' ' && !quoted) {
            count += i > *last_start;
            *last_start = i + 1;
        }
    }
    return count;
}

Completions completions_find(Runner *runner, const char *line) {
    Search search = {0};
    const uint32_t finished = count_words(line, &search.found.start);
    search.typed = line + search.found.start + (line[search.found.start] == '"');
    if (finished == 0) {
        for (uint32_t kind = COMMAND_NONE + 1; kind < COMMAND_KIND_COUNT; kind++) {
            offer(&search, command_table[kind].name);
        }
        return search.found;
    }
    const Parameter *parameter = parameter_at(line, finished - 1);
    for (uint32_t i = 0; parameter != NULL && i < parameter->keyword_count; i++) {
        offer(&search, parameter->keywords[i]);
    }
    if (parameter != NULL && parameter->kind == PARAMETER_NAME) {
        offer_names(&search, runner, parameter->label);
    }
    return search.found;
}

char *completions_text(const Completions *completions) {
    const char *first = completions->words.items[0];
    int shared = (int)strlen(first);
    bool quoted = false;
    ARRAY_EACH (char *const, word, &completions->words) {
        while (strncmp(*word, first, (size_t)shared) != 0 || (first[shared] & 0xC0) == 0x80) {
            shared--;
        }
        quoted |= quote_is_needed(*word);
    }
    char *start = text_format("%.*s", shared, first);
    char *text = text_format("%s ", quoted ? quote(start).text : start);
    if (completions->words.count > 1) {
        text[strlen(text) - 1 - quoted] = '\0'; // the word goes on
    }
    free(start);
    return text;
}

void completions_free(Completions *completions) {
    ARRAY_EACH (char *, word, &completions->words) {
        free(*word);
    }
    ARRAY_FREE(&completions->words);
}
