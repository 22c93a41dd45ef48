#include "replicate/wants.h"

static int compare_wants(const void *a, const void *b) {
    return COMPARE(item_order(((const Want *)a)->item), item_order(((const Want *)b)->item));
}

void wants_sort_from(Wants *wants, uint32_t first) {
    qsort(wants->items + first, wants->count - first, sizeof(Want), compare_wants);
}
