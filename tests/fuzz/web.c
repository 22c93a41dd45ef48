// The targets of the web port: what a stranger sends it, and what a server sends a native client.
// The first byte of an input says how many of the rest arrive at once.
#include "fuzz/targets.h"
#include "sockets/upgrade.h"
#include "system/files.h"
#include "web/responder.h"
#include "web/websocket_adapter.h"

#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

#define BEHIND_PROXY 0x80 // in the first byte
#define PIECE_S 0.02
#define PIECES_MAX 64

// The example of RFC 6455, section 1.3.
#define ACCEPT "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
#define UPGRADE                                                           \
    "GET /ws HTTP/1.1\r\nHost: localhost:27600\r\nUpgrade: websocket\r\n" \
    "Connection: keep-alive, Upgrade\r\nSec-WebSocket-Version: 13\r\n"    \
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define SOW(seeds, literal) sow(seeds, literal, sizeof(literal) - 1)

// A pair of sockets, with the fuzzer at one end.
typedef struct {
    int near;
    int far;
    const uint8_t *rest;
    uint32_t rest_size;
    uint32_t piece_size;
    double now_s;
} Feeder;

static Feeder feeder_open(const uint8_t *bytes, uint32_t size, uint8_t first) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0, "out of files");
    const uint32_t piece_size = 1 + size / PIECES_MAX + (first & 0x7FU) * (first & 0x7FU);
    return (Feeder){ends[0], ends[1], bytes, size, piece_size, .now_s = 1};
}

// False when all has been sent.
static bool feeder_send(Feeder *feeder) {
    const uint32_t size = MINIMUM(feeder->piece_size, feeder->rest_size);
    send(feeder->near, feeder->rest, size, MSG_NOSIGNAL);
    feeder->rest += size;
    feeder->rest_size -= size;
    feeder->now_s += PIECE_S;
    return size > 0;
}

static const WebPage *small_page(void) {
    static WebPage *page;
    if (page == NULL) {
        char folder[] = "/tmp/railhead-fuzz-XXXXXX";
        REQUIRE(mkdtemp(folder) != NULL, "the fuzzer needs /tmp");
        char *plain = text_format("%s/index.html", folder);
        char *packed = text_format("%s.gz", plain);
        Error error;
        REQUIRE(small_file_append(plain, "plain", &error) &&
                    small_file_append(packed, "packed", &error),
                error.message);
        page = page_load(folder, &error);
        REQUIRE(page != NULL, error.message);
        remove(plain);
        remove(packed);
        remove(folder);
        free(plain);
        free(packed);
    }
    return page;
}

// Stands in for the lobby, which counts on all that is required here. Says whether a packet came.
static bool echo(Transport *adapter, bool behind_proxy, bool *is_open) {
    bool any = false;
    for (NetEvent event; adapter->methods->poll(adapter, &event);) {
        REQUIRE(*is_open == (event.kind != NET_CONNECTED), "a peer connects first, and once");
        REQUIRE(!(behind_proxy && event.address.local), "a proxy's client is never local");
        *is_open = event.kind != NET_LOST;
        if (event.kind == NET_QUERY) {
            adapter->methods->answer(adapter, &event, "{}");
        } else if (event.kind == NET_RECEIVED) {
            REQUIRE(event.channel < CHANNEL_COUNT && event.size <= NET_PACKET_MAX, "refuse it");
            adapter->methods->send(adapter, event.peer, event.channel, event.bytes, event.size);
            REQUIRE(adapter->methods->figures(adapter, event.peer).queued_bytes <= 1U << 30,
                    "a pong cannot vouch for more than was sent");
            any = true;
        }
    }
    adapter->methods->flush(adapter);
    return any;
}

bool fuzz_web(const uint8_t *bytes, uint32_t size) {
    if (size == 0) {
        return false;
    }
    const bool behind_proxy = bytes[0] & BEHIND_PROXY;
    ResponderConfig config = {small_page(), .gate = gate_create(),
                              .adapter = websocket_adapter_create(1)};
    proxies_parse(behind_proxy ? "127.0.0.1,10.0.0.0/9" : "", &config.proxies, &(Error){0});
    Responder *responder = responder_create(&config);
    Feeder feeder = feeder_open(bytes + 1, size - 1, bytes[0]);
    responder_accept(responder, feeder.far,
                     (NetAddress){.host = net_host_from_ipv4(INADDR_LOOPBACK), .port = 1},
                     feeder.now_s);
    bool is_open = false;
    bool echoed = false;
    for (uint32_t idle = 0; idle < 4; idle += !feeder_send(&feeder)) {
        responder_run(responder, feeder.now_s);
        echoed |= echo(config.adapter, behind_proxy, &is_open);
    }
    char status[sizeof "HTTP/1.1 200"] = "";
    recv(feeder.near, status, sizeof status - 1, 0);
    close(feeder.near);
    responder_run(responder, feeder.now_s);
    echo(config.adapter, behind_proxy, &is_open);
    responder_free(responder);
    transport_free(config.adapter);
    gate_free(config.gate);
    return echoed || strcmp(status, "HTTP/1.1 200") == 0;
}

// The input is the server's header, a zero, and its frames.
bool fuzz_web_client(const uint8_t *bytes, uint32_t size) {
    const uint8_t *zero = size > 0 ? memchr(bytes + 1, 0, size - 1) : NULL;
    if (zero == NULL || !upgrade_check_response((const char *)bytes + 1, ACCEPT, &(Error){0})) {
        return false;
    }
    Feeder feeder = feeder_open(zero + 1, (uint32_t)(bytes + size - zero - 1), bytes[0]);
    WebSocket *websocket = websocket_create(feeder.far, FRAMER_CLIENT, NULL, 0);
    bool any = false;
    while (feeder_send(&feeder)) {
        websocket_read(websocket, feeder.now_s);
        for (NetEvent event;
             websocket_next(websocket, feeder.now_s, &event) && event.kind != NET_LOST;) {
            REQUIRE(event.channel < CHANNEL_COUNT && event.size <= NET_BULK_PACKET_MAX,
                    "refuse it");
            websocket_send(websocket, event.channel, event.bytes, event.size, feeder.now_s);
            any = true;
        }
        websocket_flush(websocket, feeder.now_s);
    }
    websocket_free(websocket);
    close(feeder.near);
    return any;
}

static void sow(FuzzInputs *seeds, const char *text, uint32_t size) {
    Bytes seed = {0};
    ARRAY_APPEND(&seed, text, size);
    ARRAY_PUSH(seeds, seed);
}

void sow_web(FuzzInputs *seeds) {
    SOW(seeds, "\x7FGET /?name=ada HTTP/1.1\r\nHost: a\r\nAccept-Encoding: br, gzip;q=0.5\r\n\r\n"
               "HEAD /index.html HTTP/1.1\r\nHost: a\r\nIf-None-Match: \"0\"\r\n\r\n"
               "POST /../x HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi");
    // A packet, one in two fragments round a ping, a pong, and a Close.
    SOW(seeds, "\x02" UPGRADE "Origin: http://localhost:27600\r\n\r\n"
               "\x82\x83mask\x6D\x01\x02"
               "\x02\x81\0\0\0\0\x01"
               "\x89\x80mask"
               "\x80\xFE\0\x80\0\0\0\0"
               "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
               "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
               "\x8A\x84\0\0\0\0\0\0\0\0"
               "\x88\x82\0\0\0\0\x03\xE8");
    // A packet, and a query.
    SOW(seeds, "\xFF" UPGRADE "Origin: https://[::1]\r\nX-Forwarded-Host: [::1]:443\r\n"
               "X-Forwarded-For: 192.0.2.1, [2001:db8::1]:80\r\nX-Forwarded-For: 10.0.0.1\r\n\r\n"
               "\x82\x82\0\0\0\0\x02z"
               "\x82\x81\0\0\0\0\xFF");
}

void sow_web_client(FuzzInputs *seeds) {
    SOW(seeds, "\x02HTTP/1.1 101 Switching Protocols\r\nsec-websocket-accept: " ACCEPT "\r\n\0"
               "\x82\x03\0hi"
               "\x89\x04ping"
               "\x8A\x04\0\0\0\0"
               "\x02\x01\x02"
               "\x80\x02hi"
               "\x82\x03\xFF{}"
               "\x88\x02\x03\xE8");
}
