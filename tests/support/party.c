#include "support/party.h"

#include "load/load.h"
#include "proto/forms.h"
#include "store/player_file.h"
#include "support/check.h"
#include "support/worlds.h"

#define PATIENCE_TICKS (120 * TICK_HZ)

CoreConfig party_config(void) {
    return (CoreConfig){.server_name = "Test",
                        .max_players = 128,
                        .max_per_address = 16,
                        .default_role = ROLE_DRIVER};
}

Party *party_create(const char *world, const CoreConfig *config, uint64_t seed) {
    Error error = {0};
    World *loaded = world != NULL ? load_world_text("party.yaml", world, NULL, &error)
                                  : load_world(NULL, NULL, NULL, &error);
    REQUIRE(loaded != NULL, error.message);
    return party_host(loaded, config, seed);
}

static Party *party_without_server(uint64_t seed) {
    Party *party = NEW(Party, 1);
    party->now_s = 1000;
    party->net = fake_net_create(seed, &party->now_s);
    party->transport = fake_net_server(party->net);
    return party;
}

Party *party_host(World *world, const CoreConfig *config, uint64_t seed) {
    Party *party = party_without_server(seed);
    Error error = {0};
    party->world = world;
    party->sim = sim_create(world, &error);
    REQUIRE(party->sim != NULL, error.message);
    const CoreConfig usual = party_config();
    party->core = core_create(config ? config : &usual, party->sim, party->transport, &error);
    REQUIRE(party->core != NULL, error.message);
    return party;
}

void party_begin_save(FakeDisk *disk, World *world) {
    Error error = {0};
    Sim *sim = sim_create(world, &error);
    REQUIRE(sim != NULL &&
                save_create(fake_disk_interface(disk), PARTY_SAVE, &(Origin){0}, sim, &error),
            error.message);
    sim_free(sim);
    world_free(world);
}

bool party_revive(Party *party, FakeDisk *disk, double autosave_s, const CoreConfig *config,
                  Error *error) {
    const StoreConfig saving = {.disk = fake_disk_interface(disk),
                                .save_path = PARTY_SAVE,
                                .players_path = PARTY_PLAYERS,
                                .autosave_s = autosave_s};
    CoreConfig core = config != NULL ? *config : party_config();
    sim_free(party->sim);
    world_free(party->world);
    party->sim = NULL;
    party->world = NULL;
    if (player_file_read(saving.disk, PARTY_PLAYERS, &core.standings, error) &&
        (party->store = core.store = store_open(&saving, &party->world, &party->sim, error)) !=
            NULL) {
        party->core = core_create(&core, party->sim, party->transport, error);
    }
    ARRAY_FREE(&core.standings);
    return party->core != NULL;
}

Party *party_resume(FakeDisk *disk, double autosave_s, const CoreConfig *config, uint64_t seed,
                    Error *error) {
    Party *party = party_without_server(seed);
    if (!party_revive(party, disk, autosave_s, config, error)) {
        party_free(party);
        return NULL;
    }
    return party;
}

Party *party_saved_yard(FakeDisk **disk, uint32_t lines, double autosave_s,
                        const CoreConfig *config) {
    Error error = {0};
    char *yard = party_yard("arcade", lines, 3, "");
    *disk = fake_disk_create(1);
    party_begin_save(*disk, load_world_text("party.yaml", yard, NULL, &error));
    free(yard);
    Party *party = party_resume(*disk, autosave_s, config, 1, &error);
    REQUIRE(party != NULL, error.message);
    return party;
}

void party_crash(Party *party) {
    fake_net_sever(party->net);
    core_free(party->core);
    store_free(party->store);
    party->core = NULL;
    party->store = NULL;
}

void party_leave(Member *member) {
    rh_client_close(member->client);
    member->client = NULL;
    member->frame = NULL;
    member->watching = false;
}

void party_free(Party *party) {
    ARRAY_EACH (Member *, member, &party->members) {
        party_leave(*member);
    }
    core_free(party->core);
    ARRAY_EACH (Member *, member, &party->members) {
        json_decref((*member)->replies);
        json_decref((*member)->news);
        free(*member);
    }
    ARRAY_FREE(&party->members);
    truth_free(&party->truth);
    transport_free(party->transport);
    fake_net_free(party->net);
    store_free(party->store);
    sim_free(party->sim);
    world_free(party->world);
    free(party);
}

static double read_clock(const void *party) {
    return ((const Party *)party)->now_s;
}

Member *party_invite(Party *party, ClientSetup setup, FakeLine line, uint32_t host) {
    Member *member = NEW(Member, 1);
    ARRAY_PUSH(&party->members, member);
    if (key_equal(&setup.identity.secret, &(Key){0})) {
        setup.identity = identity_generate();
    }
    member->line = line;
    member->identity = setup.identity;
    member->replies = json_array();
    member->news = json_array();
    setup.transport = fake_net_client(party->net, &member->line,
                                      host != 0 ? host : 0x0A000000 + party->members.count);
    setup.clock = (Clock){read_clock, party};
    setup.server = "party:27600";
    member->client = client_create(&setup);
    return member;
}

rh_state party_await(Party *party, Member *member) {
    uint32_t ticks = 0;
    do {
        party_tick(party);
    } while (member->state != RH_PLAYING && member->state != RH_CLOSED && ++ticks < PATIENCE_TICKS);
    return member->state;
}

const char *party_knock(Party *party, ClientSetup setup, uint32_t host) {
    Member *member = party_invite(party, setup, GOOD_LINE, host);
    return party_await(party, member) == RH_PLAYING ? "" : rh_client_failure_name(member->client);
}

CoreConfig party_config_with_admin(void) {
    CoreConfig config = party_config();
    config.admin_password = "master";
    return config;
}

Member *party_join_admin(Party *party) {
    assert_knock(party, LOOPBACK, "", .name = "boss", .admin_password = "master",
                 .identity = identity_from_secret(&(Key){{8, 8}}));
    return party_newest(party);
}

Member *party_join(Party *party, const char *name, FakeLine line) {
    Member *member = party_invite(party, (ClientSetup){.name = name}, line, 0);
    assert_int_equal(party_await(party, member), RH_PLAYING);
    return member;
}

Member *party_watch(Party *party, const char *name, FakeLine line, const char *train) {
    Member *member = party_invite(party, (ClientSetup){.name = name}, line, 0);
    member->watching = true;
    rh_client_follow(member->client, train);
    assert_int_equal(party_await(party, member), RH_PLAYING);
    return member;
}

static void update_member(const Party *party, Member *member, bool draws) {
    member->state = rh_client_update(member->client, 0);
    for (rh_message message; rh_client_take_message(member->client, &message);) {
        json_t *json = json_loads(message.json, 0, NULL);
        assert_non_null(json);
        json_array_append_new(message.kind == RH_REPLY ? member->replies : member->news, json);
    }
    if (member->watching && draws) {
        member->frame = rh_client_frame(member->client);
        if (member->frame != NULL && member->state == RH_PLAYING) {
            accuracy_add(&member->accuracy, &party->truth, party->sim, member->frame,
                         member->line.delay_s);
        }
    }
}

// Clients wake twice a tick, and draw between the server's ticks.
void party_tick(Party *party) {
    bool watched = false;
    for (uint32_t half = 0; half < 2; half++) {
        ARRAY_EACH (Member *, member, &party->members) {
            if ((*member)->client != NULL && !(*member)->frozen) {
                update_member(party, *member, half == 1);
            }
            watched |= (*member)->watching;
        }
        party->now_s += TICK_S / 2;
    }
    if (party->core != NULL && !party->stalled) {
        party->events = core_tick(party->core, party->now_s);
        world_follow_edition(&party->world, sim_world(party->sim));
        (watched ? truth_record : truth_skip)(&party->truth, party->sim);
    }
    if (party->store != NULL && !party->disk_stalled) {
        store_work(party->store);
    }
}

void party_run(Party *party, double duration_s) {
    for (long ticks = lround(duration_s * TICK_HZ); ticks > 0; ticks--) {
        party_tick(party);
    }
}

const json_t *party_ask(Party *party, Member *member, const char *line) {
    const size_t count = json_array_size(member->replies);
    assert_true(rh_client_command(member->client, line));
    for (uint32_t i = 0; i < PATIENCE_TICKS && json_array_size(member->replies) == count; i++) {
        party_tick(party);
    }
    assert_int_equal(json_array_size(member->replies), count + 1);
    return json_array_get(member->replies, count);
}

const json_t *party_do(Party *party, Member *member, const char *line) {
    const json_t *reply = party_ask(party, member, line);
    if (!json_is_true(json_object_get(reply, "ok"))) {
        fail_msg("%s: %s", line, json_string_value(json_object_get(reply, "message")));
    }
    return reply;
}

const char *party_refusal(Party *party, Member *member, const char *line) {
    const char *error = json_string_value(json_object_get(party_ask(party, member, line), "error"));
    return error != NULL ? error : "";
}

const rh_train *member_train(const Member *member, const char *name) {
    for (uint32_t i = 0; member->frame != NULL && i < member->frame->train_count; i++) {
        if (strcmp(member->frame->trains[i].id, name) == 0) {
            return &member->frame->trains[i];
        }
    }
    return NULL;
}

uint32_t member_count_vehicles(const Member *member) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < member->frame->train_count; i++) {
        count += member->frame->trains[i].vehicle_count;
    }
    return count;
}

uint32_t member_count_news(const Member *member, const char *text) {
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(member->news); i++) {
        char *line = form_text(json_array_get(member->news, i));
        count += strstr(line, text) != NULL;
        free(line);
    }
    return count;
}

const char *party_driver(const Party *party, const char *train) {
    const char *driver = sim_driver_name(party->sim, fleet_find(sim_fleet(party->sim), train)->id);
    return driver != NULL ? driver : "";
}

char *party_yard(const char *physics, uint32_t lines, uint32_t wagons, const char *train_fields) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fprintf(stream,
            "railhead: 1\nname: Yard\nphysics: %s\nsignals: []\nstock:\n"
            "  - {id: loco, length_m: 15, mass_t: 80, max_speed_kmh: 120,\n"
            "     tractive_effort_kn: [[0, 300], [30, 300], [120, 75]]}\n"
            "  - {id: wagon, length_m: 12, mass_t: 40}\ntracks:\n",
            physics);
    for (uint32_t i = 0; i < lines; i++) {
        fprintf(stream, "  - {id: L%u, points: [[0, %u], [20000, %u]]}\n", i, 5 * i, 5 * i);
    }
    fputs("trains:\n", stream);
    for (uint32_t i = 0; i < lines; i++) {
        fprintf(stream,
                "  - {id: T%u, consist: [loco, {stock: wagon, count: %u}], track: L%u, at_m: 8000"
                "%s}\n",
                i, wagons, i, train_fields);
    }
    fclose(stream);
    return text;
}
