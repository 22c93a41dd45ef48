#include "view/panels/link.h"

#include "view/platform/platform.h"

#include <stdio.h>

// RFC 3986 leaves only these as they are.
static void percent_encode(const char *text, char encoded[3 * NAME_SIZE]) {
    static const char unreserved[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    for (*encoded = '\0'; *text != '\0'; text++) {
        const bool plain = strchr(unreserved, *text) != NULL;
        encoded += snprintf(encoded, sizeof "%FF", plain ? "%c" : "%%%02X", (uint8_t)*text);
    }
}

void link_copy(Game *game) {
    char train[3 * NAME_SIZE];
    percent_encode(game->seat[0] != '\0' ? game->seat : game->followed, train);
    char *address = platform_page_address(client_server(game->remote.client));
    char *link = text_format("%s%s%s", address, train[0] != '\0' ? "?follow=" : "", train);
    remarks_add(&game->remote.remarks, REMARK_PLAIN, "%s %s",
                platform_copy(link) ? "Copied:" : "The clipboard is closed to us. The link is",
                link);
    free(link);
    free(address);
}
