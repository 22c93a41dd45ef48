// Prints the server's JSON as it is, or as text for people. The text follows the JSON's shape and
// not its field names, so whatever a newer server adds is shown too.
#pragma once

#include "lib/railhead.h"

#include <jansson.h>

// Fields as "name  value" lines, and lists of objects as tables.
void report_fields(json_t *object);

void report_message(const rh_message *message, bool as_json);
