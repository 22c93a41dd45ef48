// Prints the server's JSON on standard output as text for people. The text follows the JSON's shape
// and not its field names, so whatever a newer server adds is shown too.
#pragma once

#include <jansson.h>

// Fields as "name  value" lines, and lists of objects as tables.
void print_fields(json_t *object);

void print_reply(const char *json);

// An event or a line of chat.
void print_news(const char *json);
