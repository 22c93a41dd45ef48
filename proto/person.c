#include "proto/person.h"

#define PLACE_STEP_M 0.001
#define FACING_STEP_RAD (2 * PI / 720)
#define WISH_MAX ((int64_t)(WALK_MAX_MPS / SPEED_STEP_MPS + 0.5))

void person_to_values(const Walker *walker, int64_t values[PERSON_VALUE_COUNT]) {
    values[PERSON_ON] = walker->on;
    values[PERSON_FOOTING] = walker->footing;
    values[PERSON_X] = steps(walker->at.x, PLACE_STEP_M, ROW_VALUE_MAX);
    values[PERSON_Y] = steps(walker->at.y, PLACE_STEP_M, ROW_VALUE_MAX);
    values[PERSON_Z] = steps(walker->at.z, PLACE_STEP_M, ROW_VALUE_MAX);
    values[PERSON_FACING] = steps(walker->facing_rad, FACING_STEP_RAD, ROW_VALUE_MAX);
    values[PERSON_WISH_X] = steps(walker->wish_mps.x, SPEED_STEP_MPS, WISH_MAX);
    values[PERSON_WISH_Y] = steps(walker->wish_mps.y, SPEED_STEP_MPS, WISH_MAX);
    values[PERSON_RISE] = steps(walker->rise_mps, SPEED_STEP_MPS, SPEED_MAX);
    values[PERSON_PLACINGS] = walker->placings;
    values[PERSON_CAUSE] = walker->cause;
}

static double measure(const RowItem *row, PersonValue value, double step, int64_t most) {
    return (double)row_within(row, value, -most, most) * step;
}

Walker person_from_row(const RowItem *row) {
    return (Walker){
        .on = (uint32_t)row_value(row, PERSON_ON),
        .footing = (Footing)row_within(row, PERSON_FOOTING, 0, FOOTING_COUNT - 1),
        .at = {measure(row, PERSON_X, PLACE_STEP_M, ROW_VALUE_MAX),
               measure(row, PERSON_Y, PLACE_STEP_M, ROW_VALUE_MAX),
               measure(row, PERSON_Z, PLACE_STEP_M, ROW_VALUE_MAX)},
        .wish_mps = {measure(row, PERSON_WISH_X, SPEED_STEP_MPS, WISH_MAX),
                     measure(row, PERSON_WISH_Y, SPEED_STEP_MPS, WISH_MAX)},
        .rise_mps = measure(row, PERSON_RISE, SPEED_STEP_MPS, SPEED_MAX),
        .facing_rad = measure(row, PERSON_FACING, FACING_STEP_RAD, 720),
        .placings = (uint32_t)row_value(row, PERSON_PLACINGS),
        .cause = (PlacedCause)row_within(row, PERSON_CAUSE, 0, PLACED_CAUSE_COUNT - 1),
    };
}

Stride person_stride(const Command *command) {
    const Argument *arguments = command->arguments;
    return (Stride){arguments[0].number, arguments[1].number,
                    command->count > 2 ? arguments[2].number : NAN};
}
