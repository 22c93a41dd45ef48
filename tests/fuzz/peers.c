// The targets that talk to a server or a client: the handshake, messages in each direction, and the
// world that a client is sent.
#include "fuzz/fixtures.h"
#include "fuzz/puppet.h"
#include "fuzz/targets.h"
#include "proto/world_codec.h"
#include "proto/world_pack.h"

// How far the puppet is honest. The first byte of an input chooses.
typedef enum {
    SERVER_AWAITS_HELLO,
    SERVER_AWAITS_HANDSHAKE,
    SERVER_AWAITS_JOIN,
    CLIENT_AWAITS_HANDSHAKE,
    CLIENT_AWAITS_TERMS, // the input is the payload of the server's turn
    CLIENT_AWAITS_WELCOME,
    OPENING_COUNT,
} Opening;

static const Message join = {.kind = MESSAGE_JOIN, .join.name = "ada"};
static const Message terms = {.kind = MESSAGE_TERMS};

static Puppet *open_with(Opening opening) {
    Puppet *puppet =
        opening <= SERVER_AWAITS_JOIN ? puppet_facing_server() : puppet_facing_client();
    if (opening == SERVER_AWAITS_HANDSHAKE || opening == SERVER_AWAITS_JOIN) {
        puppet_say_hello(puppet);
    }
    if (opening == SERVER_AWAITS_JOIN) {
        puppet_finish_handshake(puppet);
    }
    if (opening == CLIENT_AWAITS_WELCOME) {
        Bytes payload = {0};
        message_encode(&terms, &payload);
        puppet_answer_hello(puppet, span_of_bytes(&payload));
        ARRAY_FREE(&payload);
    }
    return puppet;
}

bool fuzz_handshake(const uint8_t *bytes, uint32_t size) {
    if (size == 0) {
        return false;
    }
    const Opening opening = bytes[0] % OPENING_COUNT;
    Puppet *puppet = open_with(opening);
    if (opening == CLIENT_AWAITS_TERMS) {
        puppet_answer_hello(puppet, (WireSpan){bytes + 1, size - 1});
    }
    const bool stayed =
        puppet_perform(puppet, bytes + 1, opening == CLIENT_AWAITS_TERMS ? 0 : size - 1);
    puppet_free(puppet);
    return stayed;
}

static Message welcome_to(const Bytes *world) {
    Message message = {.kind = MESSAGE_WELCOME,
                       .welcome = {.name = "ada", .world_size = world->count, .motd = "Hello"}};
    const Key digest = key_digest(world->items, world->count);
    memcpy(message.welcome.world_digest, digest.bytes, DIGEST_SIZE);
    return message;
}

static const Bytes *packed_world(void) {
    static Bytes packed;
    if (packed.count == 0) {
        packed = world_pack(fixture_world(FIXTURE_LOOP));
    }
    return &packed;
}

static void sow_opening(FuzzInputs *seeds, Opening opening, const Message *message) {
    Bytes seed = {0};
    if (opening == CLIENT_AWAITS_TERMS) {
        message_encode(message, &seed);
    } else {
        input_add_message(&seed, message);
    }
    ARRAY_INSERT(&seed, 0, (uint8_t)opening);
    ARRAY_PUSH(seeds, seed);
}

void sow_handshakes(FuzzInputs *seeds) {
    const Key ephemeral = {{9}};
    const Message hello = {.kind = MESSAGE_HELLO,
                           .hello = {PROTOCOL_VERSION, {ephemeral.bytes, KEY_SIZE}}};
    const Message welcome = welcome_to(packed_world());
    sow_opening(seeds, SERVER_AWAITS_HELLO, &hello);
    sow_opening(seeds, SERVER_AWAITS_JOIN, &join);
    sow_opening(seeds, CLIENT_AWAITS_TERMS, &terms);
    sow_opening(seeds, CLIENT_AWAITS_WELCOME, &welcome);
}

static Puppet *join_server(void) {
    Puppet *puppet = open_with(SERVER_AWAITS_JOIN);
    puppet_say(puppet, &join);
    puppet_pass_ticks(puppet, 1);
    return puppet;
}

bool fuzz_to_server(const uint8_t *bytes, uint32_t size) {
    Puppet *puppet = join_server();
    const bool stayed = puppet_perform(puppet, bytes, size);
    puppet_free(puppet);
    return stayed;
}

// A player looks about, and then does a little of all that is sent back in some form.
static Bytes visit(void) {
    static const char *const lines[] = {
        "take T2",      "speed 30", "say hi",     "players",  "switch W1 loop", "uncouple T2 1",
        "weather rain", "leave",    "board T1 2", "walk 1 0", "role ada admin"};
    const Interest interest = {.follow = "T1",
                               .has_map = true,
                               .map = {{-100, -100}, {3000, 100}},
                               .all_events = true,
                               .ahead = true};
    Bytes input = {0};
    input_add_message(&input, &(Message){.kind = MESSAGE_INTEREST, .interest = interest});
    for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
        input_add_message(
            &input, &(Message){.kind = MESSAGE_COMMAND, .command = {i, span_of_text(lines[i])}});
        input_add_message(&input, &(Message){.kind = MESSAGE_REPORT, .report = {6 + 6 * i, 0}});
    }
    return input;
}

void sow_to_server(FuzzInputs *seeds) {
    Bytes seed = visit();
    input_add_message(&seed, &(Message){.kind = MESSAGE_FETCH});
    ARRAY_PUSH(seeds, seed);
}

bool fuzz_to_client(const uint8_t *bytes, uint32_t size) {
    const Bytes *world = packed_world();
    Puppet *puppet = open_with(CLIENT_AWAITS_WELCOME);
    const Message welcome = welcome_to(world);
    puppet_say(puppet, &welcome);
    for (uint32_t sent = 0; sent < world->count; sent += CHUNK_MAX) {
        const WireSpan chunk = {world->items + sent, MINIMUM(world->count - sent, CHUNK_MAX)};
        puppet_say(puppet, &(Message){.kind = MESSAGE_WORLD, .chunk = chunk});
    }
    rh_client_open_map(puppet->client, -100, -100, 3000, 100);
    for (uint32_t i = 0; i < 16; i++) {
        rh_client_command(puppet->client, "throttle 0.5");
    }
    puppet_pass_ticks(puppet, 1);
    const bool played = puppet_perform(puppet, bytes, size) && rh_client_frame(puppet->client);
    puppet_free(puppet);
    return played;
}

// What a real server sends during that visit.
void sow_to_client(FuzzInputs *seeds) {
    Bytes input = visit();
    Bytes seed = {0};
    Puppet *puppet = join_server();
    puppet->transcript = &seed;
    puppet_perform(puppet, input.items, input.count);
    puppet_free(puppet);
    ARRAY_FREE(&input);
    ARRAY_PUSH(seeds, seed);
}

bool fuzz_download(const uint8_t *bytes, uint32_t size) {
    World *world = world_decode(bytes, size, &(Error){0});
    const bool decoded = world != NULL;
    world_free(world);
    return decoded;
}

void sow_downloads(FuzzInputs *seeds) {
    for (Fixture fixture = 0; fixture < FIXTURE_COUNT; fixture++) {
        Bytes seed = {0};
        world_encode(fixture_world(fixture), &seed);
        ARRAY_PUSH(seeds, seed);
    }
}
