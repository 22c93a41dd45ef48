#include "cli/runner.h"

#include "proto/forms.h"
#include "proto/print.h"
#include "proto/wait.h"

#define POLL_S 0.2 // between two looks at the train that is waited for

static double world_time_s(const Runner *runner) {
    return rh_client_server_time_s(runner->client);
}

static void print(Runner *runner, const rh_message *message) {
    if (runner->before_printing != NULL) {
        runner->before_printing(runner->context);
    }
    if (message->kind == RH_NOTICE) {
        cli_heed(message);
    } else if (runner->json) {
        puts(message->json);
    } else {
        (message->kind == RH_REPLY ? print_reply : print_news)(message->json);
    }
    runner->refused |= message->kind == RH_REPLY && !message->ok;
}

static void take_news(Runner *runner, const rh_message *message) {
    json_t *news = json_loads(message->json, 0, NULL);
    if (field_equals(news, "event", "arrive") &&
        field_equals(news, "train", rh_client_seat(runner->client))) {
        runner->arrival_s = message->time_s;
    }
    json_decref(news);
    if (runner->events || message->kind == RH_NOTICE) {
        print(runner, message);
    }
}

// Deals with messages up to the first reply, and says whether there was one.
static bool take_messages(Runner *runner, rh_message *reply) {
    if (world_time_s(runner) < fmax(runner->rested_s, runner->arrival_s)) { // after a rollback
        runner->rested_s = runner->arrival_s = world_time_s(runner);
    }
    while (rh_client_take_message(runner->client, reply)) {
        if (reply->kind == RH_REPLY) {
            runner->time_s = reply->time_s;
            return true;
        }
        take_news(runner, reply);
    }
    return false;
}

static bool idle(Runner *runner, uint32_t wait_ms) {
    const bool open = cli_serve(runner->client, wait_ms);
    rh_message unasked;
    take_messages(runner, &unasked);
    return open;
}

bool runner_rest(Runner *runner) {
    runner->rested_s = world_time_s(runner);
    return idle(runner, 0);
}

static bool await_reply(Runner *runner, rh_message *reply) {
    while (!take_messages(runner, reply)) {
        if (!cli_serve(runner->client, 20)) {
            return false;
        }
    }
    return true;
}

json_t *runner_ask(Runner *runner, const char *line) {
    rh_message reply;
    const bool answered = rh_client_command(runner->client, line) && await_reply(runner, &reply);
    return answered ? json_loads(reply.json, 0, NULL) : NULL;
}

static void refuse(Runner *runner, const Error *error) {
    json_t *reply = reply_to("wait", reply_refusal(world_time_s(runner), error));
    char *text = form_text(reply);
    print(runner, &(rh_message){.kind = RH_REPLY, .time_s = world_time_s(runner), .json = text});
    free(text);
    json_decref(reply);
}

// Time that a rollback takes away is not waited for again.
static bool wait_seconds(Runner *runner, double seconds) {
    for (double left_s = seconds; left_s > TICK_S / 2;) {
        const double before_s = world_time_s(runner);
        if (!idle(runner, 20)) {
            return false;
        }
        left_s -= before_s > 0 ? fmax(0, world_time_s(runner) - before_s) : 0;
    }
    return true;
}

// Events are given out when the frames reach their time, which is later than a reply of that time.
static bool await_events(Runner *runner, double until_s) {
    for (bool reached = false; !reached;) {
        const rh_frame *frame = rh_client_frame(runner->client);
        reached = frame != NULL && frame->time_s >= fmin(until_s, world_time_s(runner));
        if (!idle(runner, reached ? 0 : 20)) {
            return false;
        }
    }
    return true;
}

// Commands that follow one another count as one instant, as in a simulation, so an arrival among
// them is not missed. False when cli_serve is.
static bool learn_facts(Runner *runner, WaitKeyword goal, WaitFacts *facts) {
    const char *seat = rh_client_seat(runner->client);
    if (seat == NULL) {
        return true;
    }
    char *line = text_format("show %s", quote(seat).text);
    json_t *reply = runner_ask(runner, line);
    const json_t *train = json_object_get(reply, "train");
    facts->seated = train != NULL;
    facts->stopped = field_flag(train, "stopped") && !field_flag(train, "starting");
    facts->has_no_stop =
        json_is_null(json_object_get(json_object_get(reply, "ahead"), "next_stop"));
    // With no stop left it may just have arrived, and the event be on its way.
    const bool open = reply != NULL && (goal != WAIT_ARRIVE || !facts->has_no_stop ||
                                        await_events(runner, runner->time_s));
    facts->arrived = runner->arrival_s > runner->rested_s;
    json_decref(reply);
    free(line);
    return open;
}

static bool wait_for_train(Runner *runner, WaitKeyword goal) {
    const double start_s = world_time_s(runner);
    do {
        WaitFacts facts = {.waited_s = world_time_s(runner) - start_s};
        Error error;
        if (!learn_facts(runner, goal, &facts)) {
            return false;
        }
        const WaitVerdict verdict = wait_judge(goal, &facts, &error);
        if (verdict == WAIT_IS_REFUSED) {
            refuse(runner, &error);
        }
        if (verdict != WAIT_GOES_ON) {
            return true;
        }
    } while (wait_seconds(runner, POLL_S));
    return false;
}

bool runner_do(Runner *runner, const char *line) {
    Command command;
    Error error;
    if (command_parse(line, &command, &error) && command.kind == COMMAND_WAIT) {
        const Argument *what = &command.arguments[0];
        const bool open = what->keyword == ARGUMENT_NO_KEYWORD
                              ? wait_seconds(runner, what->number)
                              : wait_for_train(runner, (WaitKeyword)what->keyword);
        return open && runner_rest(runner);
    }
    // The library refuses a malformed line itself, and has no reply for a blank one.
    if (!rh_client_command(runner->client, line)) {
        return true;
    }
    rh_message reply;
    if (!await_reply(runner, &reply)) {
        return false;
    }
    print(runner, &reply);
    return true;
}

bool runner_finish(Runner *runner) {
    return !runner->events || await_events(runner, world_time_s(runner));
}
