#include "replicate/sample_rows.h"

static int64_t lever_steps(float lever) {
    return steps(lever, 1.0 / LEVER_STEPS, LEVER_STEPS);
}

void sample_row(const Replicator *replicator, RowItem **row, Item identity, const int64_t *values,
                uint32_t count) {
    if (*row == NULL || (*row)->item.number != identity.number ||
        memcmp((*row)->values, values, count * sizeof *values) != 0) {
        item_release((Item *)*row);
        *row = row_item_create(identity.kind, identity.number, values, count);
        (*row)->tick = replicator->tick;
    }
}

RowItem *rows_retain(const Items *rows, uint32_t number) {
    ARRAY_EACH (Item *, row, rows) {
        if ((*row)->number == number) {
            return (RowItem *)item_retain(*row);
        }
    }
    return NULL;
}

void rows_free(Items *rows) {
    ARRAY_EACH (Item *, row, rows) {
        item_release(*row);
    }
    ARRAY_FREE(rows);
}

// A shape that has not changed keeps its row, and so costs no bits.
void sample_dents(const Replicator *replicator, const Train *train, TrainRecord *record) {
    Items rows = {0};
    for (uint32_t v = train->first; v <= train_last(train); v++) {
        const Dents *dents = fleet_dents(replicator->fleet, v);
        if (dents == NULL) {
            continue;
        }
        const Item identity = {.kind = ITEM_DENTS, .number = replicator->fleet->vehicles.id[v].n};
        RowItem *row = rows_retain(&record->dents, identity.number);
        int64_t values[3 * DENT_POINTS];
        for (uint32_t i = 0; i < COUNT_OF(values); i++) {
            values[i] = (int64_t)dents->steps[i / 3][i % 3];
        }
        sample_row(replicator, &row, identity, values, COUNT_OF(values));
        ARRAY_PUSH(&rows, &row->item);
    }
    rows_free(&record->dents);
    record->dents = rows;
    record->dents_revision = train->dents_revision;
}

void sample_sky(Replicator *replicator) {
    const Sky *sky = sim_sky(replicator->sim);
    const int64_t values[SKY_VALUE_COUNT] = {
        [SKY_START] = sky->start_s,
        [SKY_CLOUD] = steps(sky->cloud, 1.0 / WEATHER_STEPS, WEATHER_STEPS),
        [SKY_FOG] = steps(sky->fog, 1.0 / WEATHER_STEPS, WEATHER_STEPS),
        [SKY_RAIN] = steps(sky->rain, 1.0 / WEATHER_STEPS, WEATHER_STEPS),
    };
    sample_row(replicator, &replicator->sky, (Item){.kind = ITEM_SKY}, values, SKY_VALUE_COUNT);
}

void sample_cab(const Replicator *replicator, const Train *train, RowItem **cab) {
    const Cab *controls = &train->cab;
    const double desired_mps = controls->request.active ? controls->request.speed_mps : 0;
    const int64_t dials[DIAL_COUNT] = {
        [DIAL_THROTTLE] = lever_steps(controls->throttle),
        [DIAL_BRAKE] = lever_steps(controls->brake),
        [DIAL_LOCO_BRAKE] = lever_steps(controls->loco_brake),
        [DIAL_DYNAMIC_BRAKE] = lever_steps(controls->dynamic_brake),
        [DIAL_REVERSER] = controls->reverser,
        [DIAL_EMERGENCY] = controls->emergency,
        [DIAL_HORN] = controls->horn_ticks > 0,
        [DIAL_CRUISING] = controls->request.active,
        [DIAL_DESIRED_SPEED] = steps(desired_mps, SPEED_STEP_MPS, SPEED_MAX),
        [DIAL_PROTECTING] = train_is_braked_by_protection(sim_fleet(replicator->sim), train),
    };
    sample_row(replicator, cab, (Item){.kind = ITEM_CAB, .number = ID_INDEX(train->id)}, dials,
               DIAL_COUNT);
}
