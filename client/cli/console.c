#include "cli/complete.h"
#include "lib/client.h"
#include "system/lines.h"

#include <histedit.h>
#include <unistd.h>
#include <wchar.h>

#define HISTORY_LINES 500
#define LISTED_COMPLETIONS_MAX 60

typedef struct {
    Runner runner;
    LineReader input;
    bool open;         // whether the connection is
    bool prompt_shown; // and not yet cleared away for a message
    char prompt[NAME_SIZE + 8];
} Console;

static Console *console_of(EditLine *editor) {
    Console *console = NULL;
    el_get(editor, EL_CLIENTDATA, &console);
    return console;
}

static char *prompt(EditLine *editor) {
    Console *console = console_of(editor);
    const char *seat = rh_client_seat(console->runner.client);
    snprintf(console->prompt, sizeof console->prompt, "%s> ", seat != NULL ? seat : "");
    return console->prompt;
}

static void clear_prompt(void *context) {
    Console *console = context;
    if (console->prompt_shown) {
        fputs("\r\033[K", stdout);
        console->prompt_shown = false;
    }
}

// The editor reads through this, so the connection is served while the player thinks.
static int read_character(EditLine *editor, wchar_t *character) {
    Console *console = console_of(editor);
    mbstate_t decoder = {0};
    while (console->open) {
        if (!console->prompt_shown) {
            el_set(editor, EL_REFRESH);
            console->prompt_shown = true;
        }
        char byte = 0;
        const ReadState state = line_reader_byte(&console->input, 10, &byte);
        if (state == READ_PENDING) {
            console->open = runner_rest(&console->runner);
            continue;
        }
        if (state != READ_READY) {
            break;
        }
        const size_t used = mbrtowc(character, &byte, 1, &decoder);
        if (used <= 1) {
            return 1;
        }
        if (used == (size_t)-1) {
            decoder = (mbstate_t){0};
        }
    }
    return 0;
}

static void list_completions(const Completions *completions) {
    const uint32_t listed = MINIMUM(completions->words.count, LISTED_COMPLETIONS_MAX);
    putchar('\n');
    for (uint32_t i = 0; i < listed; i++) {
        printf("%s  ", completions->words.items[i]);
    }
    if (listed < completions->words.count) {
        printf("and %u more", completions->words.count - listed);
    }
    putchar('\n');
}

static unsigned char complete(EditLine *editor, __attribute__((unused)) wint_t key) {
    const LineInfo *info = el_line(editor);
    char *line = text_format("%.*s", (int)(info->cursor - info->buffer), info->buffer);
    Completions completions = completions_find(&console_of(editor)->runner, line);
    unsigned char outcome = CC_ERROR;
    if (completions.words.count > 0) {
        const char *typed = line + completions.start;
        char *text = completions_text(&completions);
        if (strcmp(text, typed) == 0) {
            list_completions(&completions);
            outcome = CC_REDISPLAY;
        } else {
            el_deletestr(editor, (int)mbstowcs(NULL, typed, 0));
            el_insertstr(editor, text);
            outcome = CC_REFRESH;
        }
        free(text);
    }
    completions_free(&completions);
    free(line);
    return outcome;
}

static EditLine *open_editor(Console *console, History *lines) {
    EditLine *editor = el_init("railhead-cli", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, console);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_HIST, history, lines);
    el_set(editor, EL_GETCFN, read_character);
    // The narrow form of this call leaks its copies of the two texts.
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a command or a name", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_source(editor, NULL);
    return editor;
}

static void converse(Console *console) {
    HistEvent event;
    History *lines = history_init();
    history(lines, &event, H_SETSIZE, HISTORY_LINES);
    history(lines, &event, H_SETUNIQUE, 1);
    EditLine *editor = open_editor(console, lines);
    for (bool done = false; console->open && !done;) {
        int length = 0;
        console->prompt_shown = true;
        // Otherwise the prompt shows first, and a Ctrl-D that follows it at once is lost.
        el_set(editor, EL_PREP_TERM, 1);
        const char *typed = el_gets(editor, &length);
        console->prompt_shown = false;
        if (typed == NULL || !console->open) {
            putchar('\n');
            break;
        }
        char *line = text_format("%.*s", (int)strcspn(typed, "\r\n"), typed);
        done = text_is_keyword(line, "quit") || text_is_keyword(line, "exit");
        if (!done && line[0] != '\0') {
            history(lines, &event, H_ENTER, line);
            console->open = runner_do(&console->runner, line);
        }
        free(line);
    }
    el_end(editor);
    history_end(lines);
}

CliExit cli_console(const CliOptions *options) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        CliOptions piped = *options;
        piped.script = "-";
        return cli_run(&piped);
    }
    rh_client *client = cli_join(options);
    if (client == NULL) {
        return CLI_FAILURE;
    }
    printf("You are %s in %s. 'help' lists the commands, Tab completes and Ctrl-D leaves.\n",
           rh_client_name(client), client_world(client)->name);
    Console console = {.input.descriptor = STDIN_FILENO, .open = true};
    console.runner = (Runner){.client = client,
                              .json = options->json,
                              .events = true,
                              .before_printing = clear_prompt,
                              .context = &console};
    converse(&console);
    const bool lost = rh_client_failure(client) != NULL;
    rh_client_close(client);
    return lost ? CLI_FAILURE : CLI_SUCCESS;
}
