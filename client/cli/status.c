#include "cli/link.h"
#include "proto/print.h"

#include <stdio.h>

CliExit cli_status(const CliOptions *options) {
    char text[2048];
    if (!rh_server_status(options->client.server, text, sizeof text)) {
        cli_complain("%s", text);
        return CLI_FAILURE;
    }
    if (options->json) {
        puts(text);
        return CLI_SUCCESS;
    }
    json_t *status = json_loads(text, 0, NULL);
    print_fields(status);
    json_decref(status);
    return CLI_SUCCESS;
}
