#include "proto/command.h"

#include "proto/forms.h"

#define BLANKS " \t\r\n"
#define NO_BREAK_SPACE "\xC2\xA0" // as in text that is copied from a web page
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Copies the words of a line into a command, one after another.
typedef struct {
    const char *line;
    const char *next;
    Command *command;
    uint16_t used;
} Scanner;

// The length in bytes of the blank at `text`, or 0.
static size_t blank_length(const char *text) {
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
        return strlen(NO_BREAK_SPACE);
    }
    return *text != '\0' && strchr(BLANKS, *text) != NULL;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (text[length] != '\0' && text[length] != '#' && blank_length(text + length) == 0) {
        length++;
    }
    return length;
}

// Free text is the rest of the line, so no comment can follow it.
static bool at_word(Scanner *scanner, ParameterKind kind) {
    while (blank_length(scanner->next) > 0) {
        scanner->next += blank_length(scanner->next);
    }
    return *scanner->next != '\0' && (*scanner->next != '#' || kind == PARAMETER_TEXT);
}

static void keep(Scanner *scanner, size_t length) {
    memcpy(scanner->command->words + scanner->used, scanner->next, length);
    scanner->used = (uint16_t)(scanner->used + length);
    scanner->next += length;
}

static bool scan_quoted(Scanner *scanner, Error *error) {
    for (scanner->next++; *scanner->next != '"'; keep(scanner, 1)) {
        if (*scanner->next == '\0') {
            return FAIL(error, "bad_argument", "a double quote is never closed");
        }
        if (scanner->next[0] == '\\' && (scanner->next[1] == '"' || scanner->next[1] == '\\')) {
            scanner->next++;
        }
    }
    scanner->next++;
    return true;
}

// Without the blanks at its end.
static size_t text_length(const char *text) {
    size_t length = 0;
    for (size_t at = 0; text[at] != '\0';) {
        const size_t blank = blank_length(text + at);
        at += MAXIMUM(blank, 1);
        length = blank == 0 ? at : length;
    }
    return length;
}

static bool scan_word(Scanner *scanner, ParameterKind kind, Error *error) {
    const char *word = scanner->command->words + scanner->used;
    const Scanner start = *scanner;
    bool quoted = *scanner->next == '"' && scan_quoted(scanner, error);
    if (kind == PARAMETER_TEXT && (!quoted || text_length(scanner->next) > 0)) {
        *scanner = start;
        keep(scanner, text_length(scanner->next));
    } else if (*start.next != '"') {
        keep(scanner, word_length(scanner->next));
    } else if (!quoted) {
        return false;
    }
    scanner->command->words[scanner->used++] = '\0';
    scanner->command->length = (uint32_t)(scanner->next - scanner->line);
    return text_is_printable(word) ||
           FAIL(error, "bad_text", "\"%s\" is not UTF-8, or holds a control character", word);
}

bool command_find(const char *name, CommandKind *kind, Error *error) {
    const char *names[COMMAND_KIND_COUNT];
    for (CommandKind k = COMMAND_HELP; k < COMMAND_KIND_COUNT; k++) {
        names[k] = command_table[k].name;
        if (text_is_keyword(name, names[k])) {
            *kind = k;
            return true;
        }
    }
    const char *likely =
        text_suggest(name, names + COMMAND_HELP, COMMAND_KIND_COUNT - COMMAND_HELP);
    return likely != NULL
               ? FAIL(error, "unknown_command", "there is no command \"%s\"; did you mean %s?",
                      name, likely)
               : FAIL(error, "unknown_command", "there is no command \"%s\"; try help", name);
}

static bool read_argument(const Parameter *parameter, const char *word, Argument *argument,
                          Error *error) {
    for (uint8_t i = 0; i < parameter->keyword_count; i++) {
        if (text_is_keyword(word, parameter->keywords[i])) {
            argument->keyword = i;
            return true;
        }
    }
    if (parameter->kind == PARAMETER_KEYWORD) {
        return FAIL(error, "bad_argument", "\"%s\" is not one of the choices", word);
    }
    if (parameter->kind != PARAMETER_NUMBER && parameter->kind != PARAMETER_INTEGER) {
        return word[0] != '\0' || FAIL(error, "bad_argument", "%s is empty", parameter->label);
    }
    if (!text_to_real(word, &argument->number)) {
        return FAIL(error, "bad_argument", "\"%s\" is not a number%s", word,
                    parameter->keyword_count > 0 ? " or one of the choices" : "");
    }
    if (parameter->kind == PARAMETER_INTEGER && argument->number != floor(argument->number)) {
        return FAIL(error, "bad_argument", "%s is not a whole number", word);
    }
    return (argument->number >= parameter->least && argument->number <= parameter->most) ||
           FAIL(error, "bad_argument", "%s is not between %.0f and %.0f", word, parameter->least,
                parameter->most);
}

static bool read_arguments(Scanner *scanner, Error *error) {
    Command *command = scanner->command;
    const Parameter *parameters = command_table[command->kind].parameters;
    uint32_t place = 0;
    while (at_word(scanner,
                   place < COMMAND_PARAMETERS_MAX ? parameters[place].kind : PARAMETER_NONE)) {
        if (place == COMMAND_PARAMETERS_MAX || parameters[place].kind == PARAMETER_NONE ||
            command->count == COMMAND_ARGUMENTS_MAX) {
            return FAIL(error, "bad_argument",
                        "too many arguments (a name with spaces needs double quotes)");
        }
        Argument *argument = &command->arguments[command->count];
        *argument = (Argument){.text = scanner->used, .keyword = ARGUMENT_NO_KEYWORD};
        if (!scan_word(scanner, parameters[place].kind, error) ||
            !read_argument(&parameters[place], command_text(command, command->count), argument,
                           error)) {
            return false;
        }
        command->count++;
        place += !parameters[place].repeats;
    }
    const bool complete = command->count >= COMMAND_PARAMETERS_MAX ||
                          parameters[command->count].kind == PARAMETER_NONE ||
                          parameters[command->count].optional;
    return complete || FAIL(error, "bad_argument", "an argument is missing");
}

static Scanner scanner_start(const char *line, Command *command) {
    const size_t mark = strlen(BYTE_ORDER_MARK);
    return (Scanner){.line = line,
                     .next = line + (strncmp(line, BYTE_ORDER_MARK, mark) == 0 ? mark : 0),
                     .command = command};
}

bool command_parse(const char *line, Command *command, Error *error) {
    command->kind = COMMAND_NONE;
    command->count = command->length = 0;
    Scanner scanner = scanner_start(line, command);
    if (!at_word(&scanner, PARAMETER_NAME)) {
        return true;
    }
    if (strlen(line) > COMMAND_LINE_MAX) {
        return FAIL(error, "too_long", "a command may be %d bytes long at most", COMMAND_LINE_MAX);
    }
    if (!scan_word(&scanner, PARAMETER_NAME, error) ||
        !command_find(command->words, &command->kind, error)) {
        return false;
    }
    Error cause;
    if (read_arguments(&scanner, &cause)) {
        return true;
    }
    char *usage = command_usage(command->kind);
    error_set(error, cause.name, "%s; usage: %s", cause.message, usage);
    free(usage);
    return false;
}

bool command_is_allowed(const Command *command, Role role, Error *error) {
    const CommandInfo *info = &command_table[command->kind];
    return role >= info->role || FAIL(error, "not_allowed", "%s needs the role %s, and yours is %s",
                                      info->name, role_names[info->role], role_names[role]);
}

static void print_parameter(FILE *stream, const Parameter *parameter) {
    fputs(parameter->optional ? " [" : " ", stream);
    const char *bar = "";
    if (parameter->label != NULL) {
        fputs(parameter->label, stream);
        bar = "|";
    }
    for (uint32_t i = 0; i < parameter->keyword_count; i++, bar = "|") {
        fprintf(stream, "%s%s", bar, parameter->keywords[i]);
    }
    fprintf(stream, "%s%s", parameter->repeats ? "..." : "", parameter->optional ? "]" : "");
}

char *command_usage(CommandKind kind) {
    const CommandInfo *info = &command_table[kind];
    if (info->usage != NULL) {
        return text_copy(info->usage);
    }
    char *usage = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&usage, &size);
    REQUIRE(stream != NULL, "out of memory");
    fputs(info->name, stream);
    for (uint32_t i = 0; i < COMMAND_PARAMETERS_MAX && info->parameters[i].kind != PARAMETER_NONE;
         i++) {
        print_parameter(stream, &info->parameters[i]);
    }
    fclose(stream);
    return usage;
}

json_t *reply_ok(double time_s) {
    return json_pack("{s:b, s:o}", "ok", true, "t", form_time(time_s));
}

json_t *reply_refusal(double time_s, const Error *error) {
    return json_pack("{s:b, s:o, s:s, s:s}", "ok", false, "t", form_time(time_s), "error",
                     error->name, "message", error->message);
}

json_t *reply_to(const char *line, json_t *reply) {
    Scanner scanner = scanner_start(line, NULL);
    at_word(&scanner, PARAMETER_NAME);
    char word[NAME_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)word_length(scanner.next), scanner.next);
    text_make_printable(word);
    json_object_set_new(reply, "command", json_string(word));
    return reply;
}
