// The wire formats against the vectors of PROTOCOL.md, whose handshake comes from another Noise
// library, and against damaged input.
#include "crypto/noise.h"
#include "load/load.h"
#include "proto/message.h"
#include "proto/snapshot.h"
#include "support/check.h"
#include "system/files.h"

#include <ctype.h>

#define NAME_COLUMNS 18

static const Scene no_scene = {0};

// A vector's digits start in a fixed column, and run on over lines that have no name.
static Bytes vector(const char *name) {
    Bytes page = {0};
    Error error;
    assert_true(small_file_read(RAILHEAD_SOURCE_DIR "/proto/PROTOCOL.md", 1 << 20, &page, &error));
    char *label = text_format("\n%s  ", name);
    const char *at = strstr((const char *)page.items, label);
    REQUIRE(at != NULL, "the page has no such vector");
    Bytes bytes = {0};
    do {
        for (at += 1 + NAME_COLUMNS; isxdigit((uint8_t)*at); at += 2) {
            ARRAY_PUSH(&bytes, (uint8_t)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16));
        }
    } while (at[1] == ' ');
    free(label);
    ARRAY_FREE(&page);
    return bytes;
}

static void assert_vector(const char *name, const uint8_t *bytes, uint32_t size) {
    Bytes expected = vector(name);
    assert_int_equal(size, expected.count);
    assert_memory_equal(bytes, expected.items, size);
    ARRAY_FREE(&expected);
}

static void assert_message(const char *name, const Message *message) {
    Bytes bytes = {0};
    message_encode(message, &bytes);
    assert_vector(name, bytes.items, bytes.count);
    ARRAY_FREE(&bytes);
}

static Identity identity_of(uint8_t byte) {
    Key secret;
    memset(&secret, byte, sizeof secret);
    return identity_from_secret(&secret);
}

static Noise begin(bool initiator) {
    const Identity own = identity_of(initiator ? 1 : 3);
    const Identity ephemeral = identity_of(initiator ? 2 : 4);
    return noise_begin(initiator, PROTOCOL_PROLOGUE, &own, &ephemeral);
}

// Every shortened or altered copy of a message that holds a tag must be refused.
static void pass(Noise *from, Noise *to, WireSpan payload, Bytes *message) {
    Bytes received = {0};
    message->count = 0;
    assert_true(noise_write(from, payload.items, payload.count, message));
    for (uint32_t i = 0; i < message->count && from->messages > 1; i += 5) {
        Noise copy = *to;
        assert_false(noise_read(&copy, message->items, i, &received));
        copy = *to;
        message->items[i] ^= 1;
        assert_false(noise_read(&copy, message->items, message->count, &received));
        message->items[i] ^= 1;
    }
    received.count = 0;
    assert_true(noise_read(to, message->items, message->count, &received));
    assert_int_equal(received.count, payload.count);
    ARRAY_FREE(&received);
}

static void assert_sealed(const char *name, Seal *seal, Channel channel, const Message *message) {
    Bytes plain = {0};
    Bytes packet = {0};
    message_encode(message, &plain);
    assert_true(seal_close(seal, channel, plain.items, plain.count, &packet));
    assert_vector(name, packet.items, packet.count);
    ARRAY_FREE(&plain);
    ARRAY_FREE(&packet);
}

TEST(the_handshake_matches_the_vectors) {
    Noise client = begin(true);
    Noise server = begin(false);
    Bytes noise = {0};
    pass(&client, &server, span_of_text(""), &noise);
    assert_message("hello", &(Message){.kind = MESSAGE_HELLO, .hello = {1, span_of_bytes(&noise)}});
    pass(&server, &client, span_of_text("\x93\x03\xC3\xC2"), &noise);
    assert_message("server_handshake",
                   &(Message){.kind = MESSAGE_HANDSHAKE, .handshake = span_of_bytes(&noise)});
    pass(&client, &server, span_of_text(""), &noise);
    assert_message("client_handshake",
                   &(Message){.kind = MESSAGE_HANDSHAKE, .handshake = span_of_bytes(&noise)});
    ARRAY_FREE(&noise);
    assert_vector("handshake_hash", server.hash.bytes, KEY_SIZE);

    Seal seal = noise_finish(&client);
    const Key key = password_key("sesame", &client.remote_static);
    assert_vector("password_key", key.bytes, KEY_SIZE);
    const Key proof = key_mac(&key, client.hash.bytes, KEY_SIZE);
    Message join = {
        .kind = MESSAGE_JOIN,
        .join = {"ada", .proof = {proof.bytes, KEY_SIZE}, .admin_proof = span_of_text("")}};
    memset(join.join.token, 5, TOKEN_SIZE);
    assert_sealed("sealed_join", &seal, CHANNEL_CONTROL, &join);
    assert_sealed("sealed_report", &seal, CHANNEL_STATE,
                  &(Message){.kind = MESSAGE_REPORT, .report = {300, 70}});
}

TEST(a_key_of_low_order_is_refused) {
    Noise server = begin(false);
    Bytes bytes = {0};
    assert_true(noise_read(&server, (Key){0}.bytes, KEY_SIZE, &bytes));
    assert_false(noise_write(&server, (const uint8_t *)"", 0, &bytes));
    ARRAY_FREE(&bytes);
}

// Whether the packet with this counter opens.
static bool opens(Seal *receiver, Channel sent_on, Channel received_on, uint32_t counter) {
    Seal sender = {.send_key = receiver->receive_key};
    sender.sent[sent_on] = counter;
    Bytes packet = {0};
    Bytes message = {0};
    const bool opened = seal_close(&sender, sent_on, (const uint8_t *)"go", 2, &packet) &&
                        seal_open(receiver, received_on, packet.items, packet.count, &message);
    ARRAY_FREE(&packet);
    ARRAY_FREE(&message);
    return opened;
}

TEST(a_packet_opens_once_and_only_on_its_own_channel) {
    Seal seal = {.receive_key = {{7}}};
    assert_false(opens(&seal, CHANNEL_BULK, CHANNEL_CONTROL, 0));
    assert_false(opens(&seal, CHANNEL_CONTROL, CHANNEL_CONTROL, 1));
    const struct {
        uint32_t counter;
        bool opens;
    } steps[] = {{5, true},    {5, false},   {3, true},          {3, false},  {68, true},
                 {5, false},   {4, false},   {6, true},          {500, true}, {437, true},
                 {436, false}, {500, false}, {UINT32_MAX, false}};
    for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
        assert_int_equal(opens(&seal, CHANNEL_STATE, CHANNEL_STATE, steps[i].counter),
                         steps[i].opens);
    }
    // However late it comes.
    assert_true(opens(&seal, CHANNEL_CONTROL, CHANNEL_CONTROL, 0));
    assert_false(opens(&seal, CHANNEL_CONTROL, CHANNEL_CONTROL, 0));
}

static World *vector_world(void) {
    Error error;
    World *world = load_world_text("vectors.yaml",
                                   "railhead: 1\n"
                                   "tracks: [{id: a, points: [[0, 0], [100, 0]]},\n"
                                   "         {id: b, points: [[100, 0], [200, 0]]}]\n"
                                   "signals: [{id: S, track: b, at_m: 50, facing: forward}]\n",
                                   NULL, &error);
    REQUIRE(world != NULL, error.message);
    return world;
}

static void vector_scenes(Scene *first, Scene *second) {
    Lineup *lineup = lineup_create(3);
    text_store(lineup->name, NAME_SIZE, "T1");
    text_store(lineup->driver, NAME_SIZE, "ai");
    for (uint32_t i = 0; i < 3; i++) {
        lineup->vehicles[i] = (LineupVehicle){.id = i + 1, .stock = ID_AT(StockId, i > 0)};
    }
    *first = (Scene){.tick = 300, .complete = true};
    *second = (Scene){.tick = 306, .complete = true};
    for (uint32_t late = 0; late < 2; late++) {
        Scene *scene = late ? second : first;
        TrainItem *train = train_item_create(0, late ? lineup_retain(lineup) : lineup, 1 + late);
        train->generation = 1;
        train->tick = scene->tick;
        train->acceleration = 10;
        train->signs = (Signs){.horn = late, .power = 4};
        train->speed = late ? 1005 : 1000;
        train->travel = train->odometer = late ? 25502 : 25000;
        train->front = late ? 402 : 49900;
        train->legs[0] = ID_AT(LegId, 2);
        train->legs[late] = ID_AT(LegId, 0);
        train->gaps[0] = 5;
        train->gaps[1] = late ? 7 : 5;
        ARRAY_PUSH(&scene->items, &train->item);
    }
    ARRAY_PUSH(&first->items, &district_item_create(0, &(Mark){1, 2}, 1)->item);
    const int64_t dials[DIAL_COUNT] = {[DIAL_THROTTLE] = 100, [DIAL_REVERSER] = 1};
    ARRAY_PUSH(&second->items, &row_item_create(ITEM_CAB, 0, dials, DIAL_COUNT)->item);
}

static void assert_snapshot(const char *name, const Scene *baseline, const Scene *scene,
                            BitWriter *bits) {
    snapshot_write(baseline, scene, NULL, bits);
    const uint32_t age = baseline->tick > 0 ? (uint32_t)(scene->tick - baseline->tick) : 0;
    assert_message(name, &(Message){.kind = MESSAGE_SNAPSHOT,
                                    .snapshot = {scene->tick, age, span_of_bytes(&bits->bytes)}});
}

// Whatever is accepted can be written again, and holds only what the world has.
static void read_damaged(const World *world, const Scene *baseline, uint64_t tick, Bytes *body) {
    REQUIRE(body->count > 0, "write a snapshot first");
    Random random = {tick};
    BitWriter bits = {0};
    for (uint32_t round = 0; round < 20000; round++) {
        Bytes copy = {0};
        ARRAY_APPEND(&copy, body->items, body->count);
        for (uint32_t flips = 1 + round % 4; flips > 0; flips--) {
            copy.items[random_below(&random, copy.count)] ^=
                (uint8_t)(1U << random_below(&random, 8));
        }
        Scene scene = {.tick = tick};
        if (snapshot_read(world, baseline, copy.items, copy.count, &scene)) {
            snapshot_write(baseline, &scene, NULL, &bits);
            const TrainItem *train = (const TrainItem *)scene_find(&scene, ITEM_TRAIN, 0);
            assert_true(train == NULL || train->legs[0].n <= track_leg_count(world->track));
        }
        scene_free(&scene);
        assert_false(snapshot_read(world, baseline, body->items, round % body->count, &scene));
        scene_free(&scene);
        ARRAY_FREE(&copy);
    }
    ARRAY_FREE(&bits.bytes);
}

TEST(snapshots_match_the_vectors_and_survive_damage) {
    World *world = vector_world();
    Scene sent[2];
    vector_scenes(&sent[0], &sent[1]);
    Scene received[2] = {{.tick = 300}, {.tick = 306}};
    BitWriter bits = {0};
    for (uint32_t i = 0; i < 2; i++) {
        const char *name = i == 0 ? "first_snapshot" : "second_snapshot";
        const Scene *baseline = i == 0 ? &no_scene : &received[0];
        assert_snapshot(name, i == 0 ? &no_scene : &sent[0], &sent[i], &bits);
        assert_true(
            snapshot_read(world, baseline, bits.bytes.items, bits.bytes.count, &received[i]));
        assert_snapshot(name, baseline, &received[i], &bits);
        read_damaged(world, baseline, sent[i].tick, &bits.bytes);
    }
    for (uint32_t i = 0; i < 2; i++) {
        scene_free(&sent[i]);
        scene_free(&received[i]);
    }
    ARRAY_FREE(&bits.bytes);
    world_free(world);
}

static bool decodes(const char *bytes, uint32_t size, Message *message) {
    Error error;
    return message_decode((const uint8_t *)bytes, size, message, &error);
}

#define DECODES(literal, message) decodes((literal), sizeof(literal) - 1, (message))

TEST(a_message_is_one_whole_array_of_the_right_types) {
    Message message;
    assert_true(DECODES("\x93\x0A\x01\x02", &message));
    assert_int_equal(message.report.notes_received, 2);
    assert_true(DECODES("\x95\x0A\x01\x02\x81\xA1k\xC0\xD4\x01\x01", &message)); // later fields
    assert_true(DECODES("\x91\x63", &message));
    assert_int_equal(message.kind, MESSAGE_UNKNOWN);

    assert_false(DECODES("", &message));
    assert_false(DECODES("\x0A", &message));
    assert_false(DECODES("\x92\x0A\x01", &message));
    assert_false(DECODES("\x93\x0A\x01\x02\x00", &message));
    assert_false(DECODES("\x93\x0A\xFF\x02", &message));
    assert_false(DECODES("\x93\x0A\xA1x\x02", &message));
    assert_false(DECODES("\xDD\x01\xFF\xFF\xFF", &message)); // claims 33 million items
    assert_false(DECODES("\x92\x0E\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91\x91"
                         "\x91\x90",
                         &message));
    assert_true(DECODES("\x96\x08\xA1T\x92\x01\xCA\x40\x00\x00\x00\xC0\xC2\xC2", &message));
    assert_near(message.interest.place.y, 2, 0);
    assert_false(DECODES("\x96\x08\xA1T\x92\x01\xCA\x7F\xC0\x00\x00\xC0\xC2\xC2", &message)); // NaN
    assert_false(DECODES("\x96\x08\xA2T\x00\xC0\xC0\xC2\xC2", &message));
    assert_false(DECODES("\x96\x08\xA1\x07\xC0\xC0\xC2\xC2", &message));
}

TEST(random_messages_are_refused_or_can_be_encoded_again) {
    static const uint8_t likely[] = {0, 1, 2, 0x90, 0x92, 0x94, 0x97, 0xA0, 0xC0, 0xC2, 0xC4};
    Random random = {1};
    Bytes again = {0};
    uint32_t accepted = 0;
    for (uint32_t round = 0; round < 200000; round++) {
        const uint32_t size = 2 + random_below(&random, 12);
        uint8_t bytes[16] = {(uint8_t)(0x91 + random_below(&random, 7)), (uint8_t)(round % 15)};
        for (uint32_t i = 2; i < size; i++) {
            bytes[i] = round % 2 == 0 ? likely[random_below(&random, COUNT_OF(likely))]
                                      : (uint8_t)random_next(&random);
        }
        Message message;
        if (decodes((const char *)bytes, size, &message)) {
            message_encode(&message, &again);
            message_free(&message);
            assert_true(decodes((const char *)again.items, again.count, &message));
            message_free(&message);
            accepted++;
        }
    }
    assert_true(accepted > 100);
    ARRAY_FREE(&again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_handshake_matches_the_vectors),
        cmocka_unit_test(a_key_of_low_order_is_refused),
        cmocka_unit_test(a_packet_opens_once_and_only_on_its_own_channel),
        cmocka_unit_test(snapshots_match_the_vectors_and_survive_damage),
        cmocka_unit_test(a_message_is_one_whole_array_of_the_right_types),
        cmocka_unit_test(random_messages_are_refused_or_can_be_encoded_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
