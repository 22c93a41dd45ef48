#include "host/http.h"
#include "sockets/destination.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(http_is_on_every_address_only_when_that_is_asked_for),
        cmocka_unit_test(a_client_takes_the_address_that_a_server_logs_for_this_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
