// Trains that are parted and joined: when that is safe, and who then belongs with whom.
#include "railway/duty/braking.h"
#include "railway/duty/tracking.h"
#include "railway/lost_stops.h"
#include "railway/roll.h"

bool railway_may_slow(Railway *railway, TrainId train, Error *error) {
    Duty *duty = duty_of(railway, train);
    tracking_sight(railway, duty);
    return duty->driver.run_on_m <= duty->path->head_m ||
           FAIL(error, "too_fast",
                "vehicles are still running close behind %s; wait until it is clear of them",
                duty_train(railway, duty)->name);
}

bool railway_may_part(Railway *railway, TrainId id, uint32_t behind, Error *error) {
    Duty *duty = duty_of(railway, id);
    const Train *train = duty_train(railway, duty);
    if (!railway_may_slow(railway, id, error)) {
        return false;
    }
    if (!railway->world->protection || duty->seen.speed_mps <= HARMLESS_MPS ||
        behind >= train->count) {
        return true;
    }
    const Rake front = train_rake(railway->fleet, train, 0, behind);
    const Rake rear = train_rake(railway->fleet, train, behind, train->count - behind);
    TrainAbility parts[2];
    Makeup makeup;
    rake_assess(&front, &parts[0], &makeup);
    rake_assess(&rear, &parts[1], &makeup);
    const double needed_m = MAXIMUM(braking_least_m(railway, duty, &parts[0]),
                                    braking_least_m(railway, duty, &parts[1]));
    return (duty->mode != MODE_TRAILING &&
            duty->path->head_m + needed_m <= duty->path->authority_m) ||
           FAIL(error, "too_fast",
                "the parts of %s could not both stop on the track that is clear for it; slow down "
                "first",
                train->name);
}

void railway_notice_parting(Railway *railway, TrainId front_id, TrainId rear_id) {
    railway_notice_fleet(railway);
    Duty *front = duty_of(railway, front_id);
    Duty *rear = duty_of(railway, rear_id);
    rear->parting = (Parting){.home = front->parting.home, .left_s = railway_now_s(railway)};
    if (!railway->world->protection || !ID_IS_NULL(rear->parting.home) ||
        !duty_has_service(front)) {
        return;
    }
    if (duty_train(railway, front)->ability.powered ||
        !duty_train(railway, rear)->ability.powered) {
        rear->parting.home = front_id;
        return;
    }
    // The part that can move takes the service, and goes back for the other.
    front->parting = (Parting){.home = rear_id, .left_s = rear->parting.left_s};
    journey_replace(&rear->journey, &front->journey);
    rear->orders.held = front->orders.held;
    roll_note_change(rear);
    railway_notice_fleet(railway);
}

void railway_notice_coupling(Railway *railway, TrainId kept_id, TrainId gone_id) {
    Duty *kept = duty_of(railway, kept_id);
    const Duty *gone = duty_of(railway, gone_id);
    if (train_id_equal(kept->parting.home, gone_id)) {
        journey_replace(&kept->journey, &gone->journey);
        lost_stops_forget(railway, kept->train);
        kept->orders.held = gone->orders.held;
        ARRAY_EACH (Duty, other, &railway->duties) {
            other->parting.home =
                train_id_equal(other->parting.home, gone_id) ? kept_id : other->parting.home;
        }
    }
    if (!train_id_equal(kept->parting.home, gone->parting.home)) {
        kept->parting.home = (TrainId){0};
    }
    // That was the end of a shunting move.
    if (kept->orders.shunting || gone->orders.shunting) {
        duty_train(railway, kept)->cab.request = speed_request(0, 0);
    }
    railway_notice_fleet(railway);
}
