// The fields of an HTTP request's header.
#pragma once

#include "base/base.h"

#include <microhttpd.h>

// The first field of that name, or NULL.
const char *header_value(struct MHD_Connection *request, const char *name);

// The items of a comma-separated list, from all the fields of that name, with no blanks round them.
typedef ARRAY(char *) HeaderList;

HeaderList header_list(struct MHD_Connection *request, const char *name);
void header_list_free(HeaderList *list);

// Whether such a list has the token, in any case, and not with a weight of 0.
bool header_offers(struct MHD_Connection *request, const char *name, const char *token);
