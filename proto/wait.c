#include "proto/wait.h"

#define WAIT_MAX_S 86400.0 // a train that takes a day never will

WaitVerdict wait_judge(WaitKeyword goal, const WaitFacts *facts, Error *error) {
    if (goal == WAIT_ARRIVE ? facts->arrived : facts->stopped) {
        return WAIT_IS_OVER;
    }
    if (!facts->seated) {
        error_set(error, "not_driving", "you are not in a cab; take a train first");
    } else if (goal == WAIT_ARRIVE && facts->has_no_stop) {
        error_set(error, "no_destination",
                  "your train has no stop ahead to arrive at; give it one with goto STATION");
    } else if (facts->waited_s >= WAIT_MAX_S) {
        error_set(error, "timeout", "the train has not %s in a day of world time",
                  goal == WAIT_STOPPED ? "stopped" : "arrived");
    } else {
        return WAIT_GOES_ON;
    }
    return WAIT_IS_REFUSED;
}
