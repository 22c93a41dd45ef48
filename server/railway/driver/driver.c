#include "railway/driver/driver.h"

#include "railway/driver/outlook.h"

#define BRAKING_LOOK_S 2.0
#define BRAKING_LOOKS 10   // at least, in the time that is left
#define SETTLED_SHARE 0.04 // braking this near to what is needed has settled,
#define SETTLED_EASE 3     // and is looked at this many times less often

double driver_drive(Railway *railway, Duty *duty, const Halt *stop) {
    const bool was_braking = duty->driver.braking;
    const Outlook outlook = outlook_take(railway, duty, stop);
    outlook_ask(railway, duty, &duty_train(railway, duty)->cab.request,
                outlook_obey(duty, &outlook));
    if (duty->seen.speed_mps == 0 && duty_train(railway, duty)->cab.request.speed_mps == 0) {
        return INFINITY;
    }
    if (duty->driver.braking) {
        const double left_s = (outlook.speed_mps - outlook.binding.speed_mps) / outlook.needed_mps2;
        const bool on_curve =
            was_braking && outlook.needed_mps2 < AMPLE_SHARE * outlook.planned_mps2;
        const bool settled = fabs(duty->seen.slowing_mps2 - outlook.needed_mps2) <
                             SETTLED_SHARE * outlook.needed_mps2;
        const double look_s = MINIMUM(left_s / BRAKING_LOOKS, BRAKING_LOOK_S);
        return on_curve ? look_s * (settled ? SETTLED_EASE : 1) : 0;
    }
    return MAXIMUM(outlook.steady_s, 0);
}

void driver_halt(Railway *railway, Duty *duty) {
    SpeedRequest request = outlook_slow_to(duty, 0);
    if (duty->seen.speed_mps > CREEP_MPS) {
        const Outlook outlook = outlook_take(railway, duty, NULL);
        const SpeedRequest safe = outlook_obey(duty, &outlook);
        request = duty->driver.braking && duty->mode != MODE_TRAILING ? safe : request;
    }
    outlook_ask(railway, duty, &duty_train(railway, duty)->cab.request, request);
}
