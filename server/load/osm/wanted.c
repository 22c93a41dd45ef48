#include "load/osm/wanted.h"

static int compare_node_ids(const void *a, const void *b) {
    return COMPARE(((const WantedNode *)a)->id, ((const WantedNode *)b)->id);
}

void wanted_sort(Wanted *wanted) {
    ARRAY_SORT(&wanted->nodes, compare_node_ids);
}

Wanted wanted_list(const WayNode *nodes, uint32_t count) {
    Wanted wanted = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!coordinate_is_known(nodes[i].at)) {
            ARRAY_PUSH(&wanted.nodes, (WantedNode){nodes[i].id, NOWHERE, 0});
        }
    }
    wanted_sort(&wanted);
    return wanted;
}

// The index of the first node whose id is no lower.
static uint32_t find_wanted(Wanted *wanted, int64_t id) {
    const WantedNode *nodes = wanted->nodes.items;
    uint32_t low = 0;
    uint32_t high = wanted->nodes.count;
    if ((wanted->hint == 0 || nodes[wanted->hint - 1].id < id) &&
        (wanted->hint == high || id <= nodes[wanted->hint].id)) {
        return wanted->hint;
    }
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (nodes[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return wanted->hint = low;
}

bool wanted_has(Wanted *wanted, int64_t id) {
    const uint32_t index = find_wanted(wanted, id);
    return index < wanted->nodes.count && wanted->nodes.items[index].id == id;
}

static bool take_node(void *context, const Element *element, Error *error) {
    Wanted *wanted = context;
    if (!wanted_has(wanted, element->id)) {
        return true;
    }
    WantedNode *node = &wanted->nodes.items[find_wanted(wanted, element->id)];
    if (version_is_older(element->version, node->version)) {
        return true;
    }
    if (version_is_older(node->version, element->version)) {
        node->at = NOWHERE;
    }
    node->version = MAXIMUM(node->version, element->version);
    if (!coordinate_is_known(element->at)) {
        return true;
    }
    if (coordinate_is_known(node->at) && coordinate_compare(node->at, element->at) != 0) {
        return FAIL(error, "repeated_id", "the id of node %lld is repeated, at another place",
                    (long long)element->id);
    }
    node->at = element->at;
    return true;
}

void wanted_locate(Wanted *wanted, WayNode *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!coordinate_is_known(nodes[i].at) && wanted_has(wanted, nodes[i].id)) {
            nodes[i].at = wanted->nodes.items[find_wanted(wanted, nodes[i].id)].at;
        }
    }
}

bool wanted_read(WayNode *nodes, uint32_t count, Input *input, Format format, Error *error) {
    Wanted wanted = wanted_list(nodes, count);
    ElementSink sink = {.take = take_node, .context = &wanted};
    const bool ok =
        wanted.nodes.count == 0 || osm_read(input, format, "reading nodes", &sink, error);
    wanted_locate(&wanted, nodes, count);
    ARRAY_FREE(&wanted.nodes);
    return ok;
}
