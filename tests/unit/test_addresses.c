#include "host/monitor/http.h"
#include "host/serve/ports.h"
#include "sockets/destination.h"
#include "sockets/gate.h"
#include "support/check.h"

#define LOOPBACK 0x7F000001

static void assert_address(NetAddress address, uint32_t host, uint16_t port) {
    assert_true(net_host_equal(address.host, net_host_from_ipv4(host)));
    assert_int_equal(address.port, port);
}

TEST(http_is_on_every_address_only_when_that_is_asked_for) {
    const struct {
        const char *text;
        uint32_t host;
        uint16_t port;
    } cases[] = {{"0.0.0.0:80", 0, 80},
                 {"0.0.0.0", 0, 27601},
                 {"127.0.0.2:0", LOOPBACK + 1, 0},
                 {":80", LOOPBACK, 80},
                 {"80", LOOPBACK, 80}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        NetAddress address;
        assert_true(http_parse_address(cases[i].text, &address, &(Error){0}));
        assert_address(address, cases[i].host, cases[i].port);
    }
}

TEST(a_client_takes_the_address_that_a_server_logs_for_this_machine) {
    Destination found;
    assert_true(destination_find("0.0.0.0:1234", &found, &(Error){0}));
    assert_address((NetAddress){.host = found.hosts.items[0], .port = found.port}, LOOPBACK, 1234);
    assert_true(destination_find("", &found, &(Error){0}));
    assert_address((NetAddress){.host = found.hosts.items[0], .port = found.port}, LOOPBACK, 27600);
    assert_false(destination_find("127.0.0.1:0", &found, &(Error){0}));
}

static NetHost host_of(const char *text) {
    NetHost host;
    assert_true(net_host_parse(text, &host));
    return host;
}

TEST(a_websockets_address_gives_its_path_and_one_label) {
    const char *const cases[][3] = {
        {"ws://127.0.0.1", "ws://127.0.0.1:27600", "/ws"},
        {"ws://[::1]:80/ws", "ws://[::1]:80", "/ws"},
        {"http://[::1]/?name=a b", "ws://[::1]:80", "/ws"},
        {"http://127.0.0.1:8080/trains/#top", "ws://127.0.0.1:8080/trains", "/trains/ws"}};
    Destination found;
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(destination_find(cases[i][0], &found, &(Error){0}));
        assert_string_equal(found.label, cases[i][1]);
        assert_string_equal(found.path, cases[i][2]);
    }
    const char *const wrong[] = {"ws://::1:80",           "ws://[::1",
                                 "ws://[::1]80",          "ws://127.0.0.1:65536",
                                 "ws://127.0.0.1/a\r\nb", "udp://127.0.0.1"};
    for (uint32_t i = 0; i < COUNT_OF(wrong); i++) {
        Error error;
        assert_false(destination_find(wrong[i], &found, &error));
        assert_string_equal(error.name, "bad_address");
    }
}

TEST(the_web_takes_what_it_is_not_given_from_the_games_address) {
    const char *const cases[][2] = {
        {NULL, "127.0.0.2:27700"},   {"8080", "127.0.0.2:8080"},
        {":8080", "127.0.0.2:8080"}, {"0.0.0.0", "0.0.0.0:27700"},
        {"[::]", "[::]:27700"},      {"[2001:DB8:0::1]:80", "[2001:db8::1]:80"}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        Ports ports = {0};
        char text[NET_ADDRESS_TEXT_SIZE];
        assert_true(ports_plan(&ports,
                               &(Config){.bind = "127.0.0.2", .port = 27700, .web = cases[i][0]},
                               &(Error){0}));
        assert_string_equal(net_address_text(ports.web, text), cases[i][1]);
    }
}

TEST(a_subscriber_is_one_ipv4_address_or_a_network_of_64_bits) {
    assert_true(net_same_subscriber(host_of("2001:db8:0:1::1"), host_of("2001:db8:0:1:8000::")));
    assert_false(net_same_subscriber(host_of("2001:db8:0:1::1"), host_of("2001:db8::1")));
    assert_true(net_same_subscriber(host_of("192.0.2.1"), host_of("::ffff:192.0.2.1")));
    assert_false(net_same_subscriber(host_of("192.0.2.1"), host_of("192.0.2.2")));
    assert_false(net_same_subscriber(host_of("192.0.2.1"), host_of("::1")));
}

// RFC 1918 gives the ends of the first range.
TEST(a_range_holds_the_hosts_that_share_its_bits) {
    const char *const cases[][3] = {{"172.16.0.0/12", "172.31.255.255", "172.32.0.0"},
                                    {"192.0.2.1", "192.0.2.1", "192.0.2.0"},
                                    {"0.0.0.0/0", "255.0.0.1", "2001:db8::1"},
                                    {"fc00::/7", "fdff::1", "fe00::"}};
    NetRange range;
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(net_range_parse(cases[i][0], &range));
        assert_true(net_range_holds(range, host_of(cases[i][1])));
        assert_false(net_range_holds(range, host_of(cases[i][2])));
    }
    assert_false(net_range_parse("10.0.0.0/33", &range) || net_range_parse("::/129", &range) ||
                 net_range_parse("10.0.0.0/", &range) || net_range_parse("localhost", &range));
}

static NetAddress stranger(uint32_t site, uint32_t subnet) {
    return (NetAddress){.host = {{0x20, 0x01, 0x0d, 0xb8, (uint8_t)(site >> 8), (uint8_t)site,
                                  (uint8_t)(subnet >> 8), (uint8_t)subnet}}};
}

// Sites share buckets by chance, so a newcomer in some tens may be taken for one of the flood.
TEST(a_flood_from_many_addresses_keeps_few_newcomers_out) {
    Gate *gate = gate_create();
    uint32_t flood = 0;
    uint32_t newcomers = 0;
    for (uint32_t step = 0; step < 100; step++) {
        const double now_s = 0.2 * step;
        for (uint32_t i = 0; i < 200; i++) {
            flood += gate_admits(gate, stranger(i, 0), now_s);
            flood += gate_admits(gate, stranger(0, 1 + step * 200 + i), now_s);
        }
        newcomers += step >= 50 && gate_admits(gate, stranger(1000 + step, 0), now_s);
    }
    assert_in_range(flood, 250 * 20, 500 * 20 + 250);
    assert_in_range(newcomers, 38, 50);
    gate_free(gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(http_is_on_every_address_only_when_that_is_asked_for),
        cmocka_unit_test(a_client_takes_the_address_that_a_server_logs_for_this_machine),
        cmocka_unit_test(a_websockets_address_gives_its_path_and_one_label),
        cmocka_unit_test(the_web_takes_what_it_is_not_given_from_the_games_address),
        cmocka_unit_test(a_subscriber_is_one_ipv4_address_or_a_network_of_64_bits),
        cmocka_unit_test(a_range_holds_the_hosts_that_share_its_bits),
        cmocka_unit_test(a_flood_from_many_addresses_keeps_few_newcomers_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
