#include "sockets/query.h"

#include "crypto/keys.h"

#include <enet/enet.h>

#define MAGIC_SIZE 8 // the rest of the header is the asker's own, and comes back unchanged
#define ATTEMPTS 6
#define ATTEMPT_MS 500

// No ENet datagram of ours starts with 0xFFFF: that would claim to be compressed.
static const uint8_t question_magic[MAGIC_SIZE] = {0xFF, 0xFF, 'r', 'a', 'i', 'l', 's', '?'};
static const uint8_t answer_magic[MAGIC_SIZE] = {0xFF, 0xFF, 'r', 'a', 'i', 'l', 's', '!'};

bool query_is_question(const uint8_t *bytes, size_t size) {
    return size == QUERY_SIZE && memcmp(bytes, question_magic, MAGIC_SIZE) == 0;
}

uint32_t query_write_answer(const uint8_t *header, const char *text,
                            uint8_t answer[QUERY_SIZE + 1]) {
    const uint32_t length = (uint32_t)strlen(text);
    REQUIRE(length <= NET_ANSWER_MAX, "shorten the answer");
    memcpy(answer, header, QUERY_HEADER_SIZE);
    memcpy(answer, answer_magic, MAGIC_SIZE);
    memcpy(answer + QUERY_HEADER_SIZE, text, length + 1);
    return QUERY_HEADER_SIZE + length;
}

static char *await_answer(ENetSocket socket, const uint8_t *question) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    if (enet_socket_wait(socket, &condition, ATTEMPT_MS) != 0 || condition == 0) {
        return NULL;
    }
    uint8_t answer[QUERY_SIZE + 1] = {0};
    ENetBuffer buffer = {.data = answer, .dataLength = QUERY_SIZE};
    if (enet_socket_receive(socket, NULL, &buffer, 1) < QUERY_HEADER_SIZE ||
        memcmp(answer, answer_magic, MAGIC_SIZE) != 0 ||
        memcmp(answer + MAGIC_SIZE, question + MAGIC_SIZE, QUERY_HEADER_SIZE - MAGIC_SIZE) != 0) {
        return NULL;
    }
    char *text = text_copy((const char *)answer + QUERY_HEADER_SIZE);
    text_make_printable(text);
    return text;
}

char *query_ask(NetAddress server, Error *error) {
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        error_set(error, "no_socket", "cannot open a UDP socket");
        return NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    uint8_t question[QUERY_SIZE] = {0};
    memcpy(question, question_magic, MAGIC_SIZE);
    secret_random(question + MAGIC_SIZE, QUERY_HEADER_SIZE - MAGIC_SIZE);

    const ENetAddress address = {ENET_HOST_TO_NET_32(net_host_to_ipv4(server.host)), server.port};
    const ENetBuffer buffer = {.data = question, .dataLength = sizeof question};
    char *text = NULL;
    for (uint32_t attempt = 0; attempt < ATTEMPTS && text == NULL; attempt++) {
        enet_socket_send(socket, &address, &buffer, 1);
        text = await_answer(socket, question);
    }
    enet_socket_destroy(socket);
    if (text == NULL) {
        char where[NET_ADDRESS_TEXT_SIZE];
        error_set(error, "no_answer", "no answer from %s", net_address_text(server, where));
    }
    return text;
}
