#include "net/transport.h"

void transport_free(Transport *transport) {
    if (transport != NULL) {
        transport->methods->destroy(transport);
    }
}
