// Where a client meets the browser. The server is named by the address of its page, which ends in a
// slash. Its key is not pinned, since whoever could pose as the server could also change this code.
#include "lib/browser/identity.h"
#include "lib/browser/websocket.h"
#include "lib/client.h"
#include "lib/state.h"

#include <emscripten/emscripten.h>

static double read_page_clock(__attribute__((unused)) const void *context) {
    return emscripten_get_now() / 1000;
}

rh_client *rh_client_open(const rh_options *options) {
    char *url = text_format("ws%sws", options->server + strlen("http"));
    ClientSetup setup = {.transport = websocket_dialler(url),
                         .clock = {.read = read_page_clock},
                         .server = options->server,
                         .name = options->name != NULL ? options->name : "player",
                         .any_name = options->name == NULL,
                         .password = options->password};
    free(url);
    Error error;
    const bool ready = stored_identity_load(&setup.identity, &error);
    rh_client *client = client_create(&setup);
    if (!ready) {
        connection_fail(&client->connection, &error);
    }
    return client;
}
