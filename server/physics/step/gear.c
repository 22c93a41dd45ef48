#include "physics/step/gear.h"

// The rows start from no force at no deflection, whether or not they say so.
static GearForce force_at(const Coupler *coupler, double deflection_m) {
    GearPoint low = {0};
    ARRAY_EACH (const GearPoint, high, &coupler->gear) {
        if (high->deflection_m > deflection_m) {
            const double share =
                (deflection_m - low.deflection_m) / (high->deflection_m - low.deflection_m);
            low.loading_n += (high->loading_n - low.loading_n) * share;
            low.unloading_n += (high->unloading_n - low.unloading_n) * share;
            break;
        }
        low = *high;
    }
    return (GearForce){(float)low.loading_n, (float)low.unloading_n};
}

GearTable *gear_table_create(const Stock *stock) {
    if (stock->coupler.gear.count == 0) {
        return NULL;
    }
    const double stroke_m = MAXIMUM(ARRAY_LAST(&stock->coupler.gear).deflection_m, 1e-6);
    GearTable *table = NEW(GearTable, 1);
    table->stroke_m = (float)stroke_m;
    for (uint32_t i = 0; i <= GEAR_SAMPLES; i++) {
        table->samples[i] = force_at(&stock->coupler, stroke_m * i / GEAR_SAMPLES);
    }
    return table;
}

static GearForce standard_force(bool tension, float deflection_m) {
    const float linear = tension ? DRAW_N_PER_M : BUFFERS_N_PER_M;
    const float cubic = tension ? DRAW_N_PER_M3 : BUFFERS_N_PER_M3;
    const float loading_n = deflection_m * (linear + cubic * deflection_m * deflection_m);
    return (GearForce){loading_n, UNLOADING_SHARE * loading_n};
}

static GearForce force_at_share(const GearTable *table, bool tension, float share) {
    if (table == NULL) {
        return standard_force(tension, 2 * share * gear_stroke_m(NULL, tension));
    }
    const float place = share * GEAR_SAMPLES;
    const uint32_t index = MINIMUM((uint32_t)place, GEAR_SAMPLES - 1);
    const GearForce *low = &table->samples[index];
    const float part = place - (float)index;
    return (GearForce){low->loading_n + (low[1].loading_n - low->loading_n) * part,
                       low->unloading_n + (low[1].unloading_n - low->unloading_n) * part};
}

// Each gear gives the same share of its stroke. That is exact for two of a kind; of two kinds, the
// mean force is taken.
GearForce gear_pair_force(const GearTable *one, const GearTable *other, bool tension,
                          float deflection_m, float rate_n_per_m) {
    if (one == NULL && other == NULL) {
        return standard_force(tension, deflection_m);
    }
    const float stroke_m = gear_stroke_m(one, tension) + gear_stroke_m(other, tension);
    const float share = MINIMUM(deflection_m / stroke_m, 1);
    const float solid_n = MAXIMUM(deflection_m - stroke_m, 0) * rate_n_per_m;
    const GearForce a = force_at_share(one, tension, share);
    const GearForce b = other == one ? a : force_at_share(other, tension, share);
    return (GearForce){(a.loading_n + b.loading_n) / 2 + solid_n,
                       (a.unloading_n + b.unloading_n) / 2 + solid_n};
}
