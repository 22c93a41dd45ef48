// One end of a WebSocket, and what it does when the line to the other is slow or dead.
#include "sockets/receipts.h"
#include "sockets/upgrade.h"
#include "sockets/websocket.h"
#include "support/check.h"

#include <sys/socket.h>

static const uint8_t packet[1000] = {0};

typedef struct {
    WebSocket *server;
    WebSocket *client;
} Ends;

static Ends connect_ends(void) {
    int sockets[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, sockets), 0);
    return (Ends){websocket_create(sockets[0], FRAMER_SERVER, NULL, 0),
                  websocket_create(sockets[1], FRAMER_CLIENT, NULL, 0)};
}

static void free_ends(Ends ends) {
    websocket_free(ends.server);
    websocket_free(ends.client);
}

// Returns how many packets came on the channel.
static uint32_t take_all(WebSocket *websocket, Channel channel, double now_s) {
    uint32_t count = 0;
    while (websocket_read(websocket, now_s) > 0) {
        for (NetEvent event; websocket_next(websocket, now_s, &event);) {
            assert_int_equal(event.kind, NET_RECEIVED);
            count += event.channel == channel;
        }
    }
    websocket_flush(websocket, now_s);
    return count;
}

static void send_now(WebSocket *websocket, Channel channel, double now_s) {
    websocket_send(websocket, channel, packet, sizeof packet, now_s);
    websocket_flush(websocket, now_s);
}

// From RFC 6455, sections 1.3 and 5.7.
TEST(the_standards_examples) {
    char accept[UPGRADE_ACCEPT_SIZE];
    assert_true(upgrade_accept("dGhlIHNhbXBsZSBub25jZQ==", accept));
    assert_string_equal(accept, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    assert_true(upgrade_check_response(
        "HTTP/1.1 101 X\r\nSEC-WEBSOCKET-ACCEPT:  s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n", accept,
        &(Error){0}));
    assert_false(upgrade_check_response("HTTP/1.1 101 X\r\nSec-WebSocket-Accept: s3pP\r\n", accept,
                                        &(Error){0}));

    Framer *framer = framer_create(FRAMER_SERVER, 100);
    const uint8_t ping[] = {0x89, 0x85, 0x37, 0xFA, 0x21, 0x3D, 0x7F, 0x9F, 0x4D, 0x51, 0x58};
    assert_int_equal(framer_feed(framer, ping, sizeof ping), 1);
    assert_int_equal(framer_output(framer)->count, 7);
    assert_memory_equal(framer_output(framer)->items, "\x8A\x05Hello", 7);
    framer_free(framer);
}

TEST(reliable_bytes_are_queued_until_the_far_end_has_read_them) {
    const Ends ends = connect_ends();
    send_now(ends.server, CHANNEL_BULK, 10);
    send_now(ends.server, CHANNEL_STATE, 10);
    assert_int_equal(websocket_figures(ends.server).queued_bytes, sizeof packet);
    assert_int_equal(take_all(ends.client, CHANNEL_BULK, 10.1), 1);
    take_all(ends.server, CHANNEL_BULK, 10.2);
    assert_int_equal(websocket_figures(ends.server).queued_bytes, 0);
    assert_near(websocket_figures(ends.server).round_trip_s, 0.2, 1e-9);
    free_ends(ends);
}

TEST(a_stall_drops_snapshots_but_nothing_reliable_and_then_they_flow_again) {
    const Ends ends = connect_ends();
    for (uint32_t i = 0; i < 100; i++) {
        send_now(ends.server, CHANNEL_STATE, 10 + i * 0.05);
    }
    // Those of the first quarter of a second, at 20 a second.
    assert_in_range(take_all(ends.client, CHANNEL_STATE, 15), 5, 6);
    send_now(ends.server, CHANNEL_CONTROL, 15);
    assert_int_equal(take_all(ends.client, CHANNEL_CONTROL, 15), 1);
    take_all(ends.server, CHANNEL_STATE, 15);
    send_now(ends.server, CHANNEL_STATE, 15);
    assert_int_equal(take_all(ends.client, CHANNEL_STATE, 15), 1);
    free_ends(ends);
}

TEST(a_long_line_loses_no_snapshot) {
    enum {
        ROUND_TRIP_STEPS = 20
    }; // a second
    Receipts receipts = {0};
    uint32_t numbers[200] = {0}; // plus 1
    for (uint32_t step = 0; step < COUNT_OF(numbers); step++) {
        const double now_s = 10 + step * 0.05;
        if (step >= ROUND_TRIP_STEPS && numbers[step - ROUND_TRIP_STEPS] > 0) {
            receipts_answer(&receipts, numbers[step - ROUND_TRIP_STEPS] - 1, now_s);
        }
        assert_true(step < ROUND_TRIP_STEPS || !receipts_are_overdue(&receipts, now_s));
        receipts_count(&receipts, CHANNEL_STATE, NET_PACKET_MAX);
        numbers[step] += receipts_ask(&receipts, now_s, &numbers[step]) ? 1 : 0;
    }
    assert_near(receipts_figures(&receipts).round_trip_s, 1, 1e-9);
}

TEST(a_pong_that_was_not_asked_for_counts_for_nothing) {
    Receipts receipts = {.asked = UINT32_MAX, .answered = UINT32_MAX};
    uint32_t numbers[2];
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++) {
        receipts_count(&receipts, CHANNEL_CONTROL, 100);
        assert_true(receipts_ask(&receipts, 1, &numbers[i]));
    }
    receipts_answer(&receipts, numbers[1] + 1, 2);
    assert_int_equal(receipts_figures(&receipts).queued_bytes, 200);
    receipts_answer(&receipts, numbers[1], 2);
    receipts_answer(&receipts, numbers[0], 2);
    assert_int_equal(receipts_figures(&receipts).queued_bytes, 0);
}

TEST(one_who_never_reads_is_lost_before_much_is_held) {
    const Ends ends = connect_ends();
    NetEvent event;
    uint32_t sent = 0;
    for (; !websocket_next(ends.server, 10, &event); sent += sizeof packet) {
        assert_true(sent < 2ULL * WEBSOCKET_OUTPUT_MAX + sizeof packet); // the system holds as much
        send_now(ends.server, CHANNEL_BULK, 10);
    }
    assert_true(event.kind == NET_LOST && sent > WEBSOCKET_OUTPUT_MAX);
    free_ends(ends);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_standards_examples),
        cmocka_unit_test(reliable_bytes_are_queued_until_the_far_end_has_read_them),
        cmocka_unit_test(a_stall_drops_snapshots_but_nothing_reliable_and_then_they_flow_again),
        cmocka_unit_test(a_long_line_loses_no_snapshot),
        cmocka_unit_test(a_pong_that_was_not_asked_for_counts_for_nothing),
        cmocka_unit_test(one_who_never_reads_is_lost_before_much_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
