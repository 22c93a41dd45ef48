#include "load/file/forces.h"

#include "load/context/limits.h"

static Value check_rows(Value rows) {
    if (value_count(rows) > LIMIT_CURVE_ROWS) {
        value_fail(rows, "too_large", "`%s` has more than the limit of %d rows", rows.key,
                   LIMIT_CURVE_ROWS);
    }
    return rows;
}

void effort_read(EffortCurve *curve, Value rows, double newtons_per_unit) {
    if (rows.present) {
        curve->count = 0;
    }
    VALUE_EACH (row, check_rows(rows)) {
        double pair[2] = {0, 0};
        value_reals(row, newtons_per_unit == 1 ? "rows of [km/h, N]" : "rows of [km/h, kN]",
                    (Range){0, FORCE_MAX_N / newtons_per_unit}, 2, 2, pair);
        const EffortPoint point = {pair[0] / KMH_PER_MPS, pair[1] * newtons_per_unit};
        if (curve->count > 0 && point.speed_mps < ARRAY_LAST(curve).speed_mps) {
            value_fail(row, "bad_value", "the speeds in `%s` must rise from row to row", rows.key);
        }
        ARRAY_PUSH(curve, point);
    }
}

void gear_read(Coupler *coupler, Value rows) {
    if (rows.present) {
        coupler->gear.count = 0;
    }
    VALUE_EACH (row, check_rows(rows)) {
        double cells[3] = {0, 0, 0};
        value_reals(row, "rows of [mm, loading kN, unloading kN]", RANGE_FORCE_KN, 3, 3, cells);
        const GearPoint point = {cells[0] / 1000, cells[1] * 1000, cells[2] * 1000};
        if (coupler->gear.count > 0 &&
            point.deflection_m <= ARRAY_LAST(&coupler->gear).deflection_m) {
            value_fail(row, "bad_value", "the deflections in `gear_kn` must rise from row to row");
        } else if (point.unloading_n > point.loading_n) {
            value_fail(row, "bad_value", "a gear cannot unload with more force than it took");
        }
        ARRAY_PUSH(&coupler->gear, point);
    }
    if (coupler->gear.count > 0 && ARRAY_LAST(&coupler->gear).deflection_m == 0) {
        value_fail(rows, "bad_value", "`gear_kn` needs a row with a deflection above 0");
    }
}
