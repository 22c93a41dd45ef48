#include "replicate/sample_people.h"

#include "proto/person.h"
#include "replicate/sample_rows.h"

void sample_people(Replicator *replicator) {
    const People *people = sim_people(replicator->sim);
    Items *rows = &replicator->people;
    uint32_t at = 0;
    for (; at < people->count; at++) {
        const Person *person = &people->items[at];
        while (at < rows->count && rows->items[at]->number != person->number) {
            item_release(rows->items[at]);
            ARRAY_REMOVE(rows, at, 1);
        }
        if (at == rows->count) {
            ARRAY_PUSH(rows, NULL);
        }
        int64_t values[PERSON_VALUE_COUNT];
        person_to_values(&person->walker, values);
        RowItem *row = (RowItem *)rows->items[at];
        sample_row(replicator, &row, (Item){.kind = ITEM_PERSON, .number = person->number}, values,
                   PERSON_VALUE_COUNT);
        memcpy(row->name, person->name, sizeof row->name);
        rows->items[at] = &row->item;
    }
    while (rows->count > at) {
        item_release(rows->items[--rows->count]);
    }
}
