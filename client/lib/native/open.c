// Where a client meets this machine: its clock, its network, the user's files and environment.
#include "lib/client.h"
#include "lib/native/files.h"
#include "lib/state.h"
#include "sockets/dial.h"
#include "system/clock.h"
#include "system/environment.h"
#include "system/key_file.h"

#include <uv.h>

static double read_system_clock(__attribute__((unused)) const void *context) {
    return system_clock_s();
}

static void login_name(char name[NAME_SIZE]) {
    uv_passwd_t user;
    const bool known = uv_os_get_passwd(&user) == 0;
    text_store(name, NAME_SIZE, known && user.username[0] != '\0' ? user.username : "player");
    text_make_printable(name);
    if (known) {
        uv_os_free_passwd(&user);
    }
}

// The caller frees `password`, which stays NULL when there is none.
static bool find_password(const char *given, const char *variable, char **password, Error *error) {
    *password = text_copy(given);
    return given != NULL || environment_password(variable, password, error);
}

static bool find_identity(const char *file, Identity *identity, Error *error) {
    char *usual = environment_path("XDG_CONFIG_HOME", ".config", "identity.key");
    const char *named = file != NULL ? file : environment_value("RAILHEAD_IDENTITY");
    const char *path = named != NULL ? named : usual;
    const bool found = path != NULL ? identity_load(path, identity, error)
                                    : FAIL(error, "no_home",
                                           "there is no home folder for a key; "
                                           "name an identity file");
    free(usual);
    return found;
}

rh_client *rh_client_open(const rh_options *options) {
    const rh_options given = options != NULL ? *options : (rh_options){0};
    const char *server = given.server != NULL ? given.server : "";
    char login[NAME_SIZE];
    login_name(login);
    Destination destination;
    Error error;
    const bool found = destination_find(server, &destination, &error);
    ClientSetup setup = {.transport = destination_dialler(&destination),
                         .server = destination.label,
                         .clock = {.read = read_system_clock},
                         .name = given.name != NULL ? given.name : login,
                         .any_name = given.name == NULL,
                         .waits_for_server = given.wait_for_server};
    char *password = NULL;
    char *admin_password = NULL;
    const bool ready =
        found && find_password(given.password, "RAILHEAD_PASSWORD", &password, &error) &&
        find_password(given.admin_password, "RAILHEAD_ADMIN_PASSWORD", &admin_password, &error) &&
        find_identity(given.identity_file, &setup.identity, &error);

    char *known_servers = environment_path("XDG_CONFIG_HOME", ".config", "known_servers");
    char *cache = environment_path("XDG_CACHE_HOME", ".cache", "worlds");
    setup.password = ready ? password : NULL;
    setup.admin_password = ready ? admin_password : NULL;
    setup.storage = &client_files;
    setup.known_servers_file = known_servers;
    setup.cache_folder = cache;
    rh_client *client = client_create(&setup);
    if (!ready) {
        connection_fail(&client->connection, &error);
    }
    free(password);
    free(admin_password);
    free(known_servers);
    free(cache);
    return client;
}

int rh_client_socket(const rh_client *client) {
    const Transport *transport = client->connection.transport;
    return transport->methods->socket(transport);
}

bool rh_server_status(const char *server, char *text, uint32_t text_size) {
    Destination destination;
    Error error;
    char *answer = destination_find(server != NULL ? server : "", &destination, &error)
                       ? destination_ask(&destination, &error)
                       : NULL;
    const bool answered = answer != NULL;
    const bool whole =
        text_size > 0 && text_store(text, text_size, answered ? answer : error.message);
    if (answered && !whole && text_size > 0) {
        text_store(text, text_size, "the server's answer does not fit");
    }
    free(answer);
    return answered && whole;
}
