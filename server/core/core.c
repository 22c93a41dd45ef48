#include "core/commands.h"
#include "core/control.h"
#include "core/editions.h"
#include "core/listings.h"
#include "core/output.h"
#include "core/replies.h"
#include "core/rollback.h"
#include "core/seats.h"
#include "core/state.h"
#include "core/work.h"
#include "crypto/seal.h"
#include "proto/forms.h"
#include "proto/world_pack.h"

#define STILL_INTERVAL_TICKS 20
#define PARTING_TICKS 30

Core *core_create(const CoreConfig *config, Sim *sim, Transport *transport, Error *error) {
    Core *core = NEW(Core, 1);
    *core = (Core){.config = *config, .sim = sim, .transport = transport, .snapshot_stride = 1};
    core->published = world_share(sim_world(sim));
    core->world = world_pack(core->published);
    core->workshop = workshop_create(config->files, config->store, config->threaded);
    core->previews = workshop_create(NULL, NULL, config->threaded);
    const LobbyConfig lobby = {
        .server_name = config->server_name,
        .motd = config->motd,
        .max_players = config->max_players,
        .max_per_address = config->max_per_address,
        .default_role = config->default_role,
        .password = config->password,
        .admin_password = config->admin_password,
        .data_folder = config->data_folder,
        .allow_file = config->allow_file,
        .world = span_of_bytes(&core->world),
        .atlas = sim_fleet(sim)->world->atlas,
        .epoch_s = config->epoch_s,
    };
    core->lobby = lobby_create(&lobby, transport, error);
    if (core->lobby == NULL) {
        core_free(core);
        return NULL;
    }
    lobby_recall(core->lobby, &config->standings, sim_tick(sim));
    core->replicator = replicator_create(sim, SEALED_MESSAGE_MAX);
    return core;
}

static void guest_free(Session *session) {
    Guest *guest = guest_of(session);
    viewer_free(guest->viewer);
    free(guest->ahead);
    ARRAY_EACH (HeldReply, held, &guest->replies) {
        held_reply_free(held);
    }
    ARRAY_FREE(&guest->replies);
    free(guest);
    session->attachment = NULL;
}

void core_free(Core *core) {
    if (core == NULL) {
        return;
    }
    if (core->lobby != NULL) {
        ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
            guest_free(*session);
        }
    }
    if (core->console != NULL) {
        guest_free(core->console);
    }
    ARRAY_EACH (char *, reply, &core->console_replies) {
        free(*reply);
    }
    ARRAY_FREE(&core->console_replies);
    workshop_free(core->workshop);
    workshop_free(core->previews);
    lobby_free(core->lobby);
    world_free(core->published);
    replicator_free(core->replicator);
    ARRAY_FREE(&core->world);
    free(core);
}

void core_console_send(Core *core, const char *line) {
    core->console = lobby_console(core->lobby);
    ARRAY_PUSH(&core->console->commands, text_copy(line));
}

char *core_console_take(Core *core) {
    if (core->console_replies.count == 0) {
        return NULL;
    }
    char *reply = core->console_replies.items[0];
    ARRAY_REMOVE(&core->console_replies, 0, 1);
    return reply;
}

void core_thin_snapshots(Core *core, uint32_t stride) {
    REQUIRE(stride > 0, "a stride of 1 sends every snapshot");
    core->snapshot_stride = stride;
}

CoreFigures core_figures(const Core *core) {
    const Store *store = core->config.store;
    const StoreFigures saving = store != NULL ? store_figures(store) : (StoreFigures){0};
    return (CoreFigures){.players = lobby_connected_count(core->lobby),
                         .paused = control_holds_world(core),
                         .saving = store != NULL,
                         .save_age_s = saving.checkpoint_age_s,
                         .journal_lag_s = saving.journal_lag_s,
                         .save_failing = saving.failing,
                         .save_failures = saving.failures,
                         .save_bytes = saving.size_bytes};
}

static json_t *short_text(const char *text) {
    char kept[200];
    text_store(kept, sizeof kept, text);
    text_make_printable(kept);
    return json_string(kept);
}

// It is sent in the clear, so it names no player.
json_t *core_status_json(const Core *core) {
    const Fleet *fleet = sim_fleet(core->sim);
    return json_pack("{s:o, s:o, s:i, s:i, s:i, s:b, s:o, s:s, s:i, s:b}", "name",
                     short_text(core->config.server_name), "world", short_text(fleet->world->name),
                     "players", (int)lobby_connected_count(core->lobby), "max_players",
                     (int)core->config.max_players, "trains", (int)fleet->train_count, "password",
                     core->config.password != NULL && core->config.password[0] != '\0', "t",
                     form_time(sim_time_s(core->sim)), "version", RAILHEAD_VERSION, "protocol",
                     PROTOCOL_VERSION, "paused", control_holds_world(core));
}

static void answer_query(const Core *core, const NetEvent *query) {
    char *text = form_text_new(core_status_json(core));
    core->transport->methods->answer(core->transport, query, text);
    free(text);
}

// When a tick is full, the next begins with those who were left waiting.
static void run_commands(Core *core) {
    const Sessions *sessions = lobby_sessions(core->lobby);
    const uint32_t first = core->first_turn;
    core->tick_work = core->first_turn = 0;
    listings_tend(core);
    if (core->console != NULL) {
        guest_run_commands(core, core->console);
        guest_note_seat(core, core->console);
    }
    for (uint32_t i = first; i < first + sessions->count && !work_fill_tick(core); i++) {
        guest_run_commands(core, sessions->items[i % sessions->count]);
        core->first_turn = work_fill_tick(core) ? (i + 1) % sessions->count : 0;
    }
}

static void take_in(Core *core) {
    for (NetEvent query; lobby_receive(core->lobby, core->now_s, &query);) {
        answer_query(core, &query);
    }
    rollback_tend(core, false);
    const Sessions *sessions = lobby_sessions(core->lobby);
    ARRAY_EACH (Session *, session, sessions) {
        guest_note_presence(core, *session);
        if ((*session)->state != SESSION_ENDED || (*session)->commands.count == 0) {
            guest_tend_seat(core, *session);
        }
    }
    run_commands(core);
    editions_tend(core);
    ARRAY_EACH (Session *, session, sessions) {
        guest_tend_seat(core, *session);
        guest_note_presence(core, *session);
        if ((*session)->state == SESSION_ENDED) {
            guest_free(*session);
        }
    }
    lobby_sweep(core->lobby);
}

static void keep(Core *core) {
    Store *store = core->config.store;
    Standings *changes = &lobby_players(core->lobby)->changes;
    if (store == NULL) {
        changes->count = 0;
        return;
    }
    store_note_standings(store, changes);
    Standings standings;
    if (store_take_standings(store, &standings)) {
        lobby_recall(core->lobby, &standings, sim_tick(core->sim));
        ARRAY_FREE(&standings);
    }
    store_tick(store, core->now_s);
    if (core->save_failing != store_figures(store).failing) {
        core->save_failing = !core->save_failing;
        core_announce(core, core->save_failing
                                ? "the server cannot save; what happens now is lost if it stops"
                                : "the server can save again, and nothing was lost");
    }
}

static void send_out(Core *core) {
    uint32_t held = 0;
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        guest_send_replies(core, *session);
        held += guest_of(*session)->replies.count;
    }
    if (core->console != NULL) {
        guest_send_replies(core, core->console);
        held += guest_of(core->console)->replies.count;
    }
    core->parting_ticks += core->is_stopping && held == 0;
    lobby_send(core->lobby);
}

bool core_is_done(const Core *core) {
    return core->parting_ticks >= PARTING_TICKS;
}

bool core_finish(Core *core, Error *error) {
    rollback_tend(core, true);
    const bool saved = core->config.store == NULL || store_finish(core->config.store, error);
    send_out(core);
    return saved;
}

static const Events *step(Core *core) {
    const Events *events = sim_step(core->sim);
    ARRAY_EACH (const Event, event, events) {
        guests_tell_event(core, event);
    }
    if (sim_tick(core->sim) % SNAPSHOT_INTERVAL_TICKS == 0) {
        ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
            guest_note_seat(core, *session);
            const uint64_t turn = sim_tick(core->sim) / SNAPSHOT_INTERVAL_TICKS + (*session)->id;
            if (turn % core->snapshot_stride == 0) {
                guest_show_world(core, *session);
            }
        }
    }
    return events;
}

// No snapshot is of tick 0, so a new world takes one step before it can stand still.
const Events *core_tick(Core *core, double now_s) {
    static const Events none = {0};
    core->now_s = now_s;
    take_in(core);
    keep(core);
    const bool is_still = control_holds_world(core) && sim_tick(core->sim) > 0;
    const Events *events = is_still ? &none : step(core);
    if (is_still && core->beat % STILL_INTERVAL_TICKS == 0) {
        guests_show_still(core);
    }
    core->beat++;
    send_out(core);
    return events;
}
