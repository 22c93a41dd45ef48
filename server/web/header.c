#include "web/header.h"

#include <strings.h>

#define BLANKS " \t"

typedef struct {
    const char *name;
    HeaderList list;
} Gathering;

const char *header_value(struct MHD_Connection *request, const char *name) {
    return MHD_lookup_connection_value(request, MHD_HEADER_KIND, name);
}

static enum MHD_Result gather(void *context, __attribute__((unused)) enum MHD_ValueKind kind,
                              const char *name, const char *value) {
    Gathering *gathering = context;
    if (value == NULL || !text_is_keyword(name, gathering->name)) {
        return MHD_YES;
    }
    for (value += strspn(value, BLANKS ","); *value != '\0'; value += strspn(value, BLANKS ",")) {
        size_t length = strcspn(value, ",");
        while (strchr(BLANKS, value[length - 1]) != NULL) {
            length--;
        }
        ARRAY_PUSH(&gathering->list, text_format("%.*s", (int)length, value));
        value += length;
    }
    return MHD_YES;
}

HeaderList header_list(struct MHD_Connection *request, const char *name) {
    Gathering gathering = {.name = name};
    MHD_get_connection_values(request, MHD_HEADER_KIND, gather, &gathering);
    return gathering.list;
}

void header_list_free(HeaderList *list) {
    ARRAY_EACH (char *, item, list) {
        free(*item);
    }
    ARRAY_FREE(list);
}

static bool item_offers(const char *item, const char *token) {
    const size_t length = strcspn(item, BLANKS ";");
    const char *parameter = item + length + strspn(item + length, BLANKS ";");
    double weight = 1;
    return length == strlen(token) && strncasecmp(item, token, length) == 0 &&
           !(strncasecmp(parameter, "q=", 2) == 0 && text_to_real(parameter + 2, &weight) &&
             weight == 0);
}

bool header_offers(struct MHD_Connection *request, const char *name, const char *token) {
    HeaderList list = header_list(request, name);
    bool offers = false;
    ARRAY_EACH (char *, item, &list) {
        offers |= item_offers(*item, token);
    }
    header_list_free(&list);
    return offers;
}
