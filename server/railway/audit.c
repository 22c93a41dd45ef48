// The railway's invariants.
#include "railway/state.h"

static void check_owner(const Railway *railway, const Way *way) {
    if (ID_IS_NULL(way->train)) {
        REQUIRE(ID_EQUAL(railway->interlocking.signals[ID_INDEX(way->signal)].route, way->id),
                "a route outlived its signal's record of it");
        return;
    }
    REQUIRE(fleet_train(railway->fleet, way->train) != NULL,
            "call railway_notice_fleet after removing a train");
    REQUIRE(duty_of(railway, way->train)->way == way, "a way outlived its train's duty");
}

// Bodies may overlap other ways, since trains can be placed or roll anywhere. Granted track may
// not.
static void check_authority(Railway *railway, const Way *way) {
    const Ways *ways = railway_ways(railway);
    const Duty *duty = duty_of_way(railway, way->id);
    clashes_find(ways, way, way_granted_from_m(way), way->authority_m, EXTENT_GRANTED,
                 &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_way(railway, clash->way);
        const bool shunting =
            (duty != NULL && duty->shunting) || (other != NULL && other->shunting);
        REQUIRE(shunting || !isfinite(clash->meets_m),
                "the interlocking granted one track to two ways");
    }
    railway->clashes.count = 0;
    for (uint32_t i = 0; i < way->spans.count && way->spans.items[i].from_m < way->authority_m;
         i++) {
        const Span *span = &way->spans.items[i];
        const bool ahead = span->from_m > way_granted_from_m(way) && way_enters_span(ways, way, i);
        REQUIRE(!ahead || track_path_is_set(ways->track, &railway->fleet->settings, span[-1].leg,
                                            span->leg),
                "a locked switch has moved");
    }
}

void railway_check(Railway *railway) {
    const Ways *ways = railway_ways(railway);
    ARRAY_EACH (Way *const, way, &ways->all) {
        if (*way != NULL) {
            REQUIRE(ARRAY_LAST(&(*way)->near).to_m >= MINIMUM((*way)->refuge_m, way_end_m(*way)),
                    "call way_bring_near before booking");
            check_owner(railway, *way);
            check_authority(railway, *way);
        }
    }
    for (uint32_t i = 0; i < ways->near.first_cell[ways->track->runs.count]; i++) {
        ARRAY_EACH (const Mark, mark, &ways->near.on_cell[i]) {
            REQUIRE(ways_get(ways, mark->way) != NULL, "a mark outlived its way");
        }
    }
    for (uint32_t i = 0; i < railway->world->signals.count; i++) {
        const WayId owner = railway->interlocking.signals[i].cleared_for;
        REQUIRE((ways_get(ways, owner) != NULL) ==
                    (railway->interlocking.aspects[i] != ASPECT_STOP),
                "a signal is clear for nobody");
    }
}
