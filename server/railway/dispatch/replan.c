#include "railway/dispatch/replan.h"

#include "railway/dispatch/holding.h"
#include "railway/dispatch/itinerary.h"
#include "railway/duty/tracking.h"

static void choose_mode(Railway *railway, Duty *duty) {
    if (!duty_is_driven(railway, duty)) {
        duty->mode = MODE_LOOSE;
    } else if (duty->orders.shunting) {
        duty->mode = MODE_SHUNTING;
    } else if (!duty_has_service(duty) && !duty_has_destination(duty)) {
        duty->mode = MODE_FREE;
    } else if (!duty->orders.manned && duty_find(railway, duty->parting.sought) != NULL) {
        duty->mode = MODE_DIVIDED;
    } else {
        // A player is sent back only by asking.
        itinerary_plan(railway, duty, !duty->orders.manned);
    }
}

void replan(Railway *railway, Duty *duty, int32_t direction) {
    const bool holds = tracking_sight(railway, duty) && direction == duty->seen.direction;
    if (holds && duty->mode == MODE_TRAILING && duty->seen.speed_mps > STILL_MPS) {
        return;
    }
    if (!holds || duty->seen.speed_mps <= CREEP_MPS) {
        tracking_lay_body(railway, duty, direction);
    }
    if (duty->seen.speed_mps > CREEP_MPS) {
        if (!holds) {
            holding_secure(railway, &(Claim){duty, 0}, 1);
        }
        holding_trim(railway, duty);
    }
    const Dispatching *old = &duty->dispatch;
    duty->dispatch = (Dispatching){.parked = old->parked,
                                   .toll_edition = old->toll_edition,
                                   .stall_s = old->stall_s,
                                   .stall_odometer_m = old->stall_odometer_m,
                                   .pressed_since_s = old->pressed_since_s,
                                   .pressed_until_s = old->pressed_until_s};
    duty->driver.end_speed_mps = 0;
    choose_mode(railway, duty);
    REQUIRE(duty->path->authority_m >= duty->path->head_m - PATH_SLOP_M,
            "a train holds its own track");
}
