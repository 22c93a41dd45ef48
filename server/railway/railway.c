#include "railway/dispatch/inquiry.h"
#include "railway/roll.h"

static float *find_steepest(const Track *track) {
    float *steepest = NEW(float, track->runs.count);
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        for (uint32_t j = run->first_piece; j < run->first_piece + run->piece_count; j++) {
            steepest[i] = MAXIMUM(steepest[i], (float)fabs(track->pieces.items[j].gradient));
        }
    }
    return steepest;
}

Railway *railway_create(Fleet *fleet) {
    const World *world = fleet->world;
    Railway *railway = NEW(Railway, 1);
    railway->world = world;
    railway->fleet = fleet;
    railway->steepest = find_steepest(world->track);
    railway->router = router_create(world);
    railway->inquiry.starting = true;
    railway->interlocking = interlocking_create(fleet, railway->router->use);
    railway->turnings = NEW(Turning, world->track->turntables.count);
    return railway;
}

void railway_free(Railway *railway) {
    ARRAY_EACH (Duty, duty, &railway->duties) {
        journey_replace(&duty->journey, NULL);
    }
    for (uint32_t i = 0; railway->charted != NULL && i < railway_paths(railway)->zones->area_count;
         i++) {
        ARRAY_FREE(&railway->charted_in[i]);
    }
    free(railway->charted_in);
    free(railway->charted);
    interlocking_free(&railway->interlocking);
    inquiry_free(&railway->inquiry);
    router_free(railway->router);
    ARRAY_FREE(&railway->formers);
    trail_free(&railway->trail);
    ARRAY_FREE(&railway->duties);
    ARRAY_FREE(&railway->rests);
    ARRAY_FREE(&railway->due);
    ARRAY_FREE(&railway->tolled);
    ARRAY_FREE(&railway->tolled_before);
    ARRAY_FREE(&railway->hand_routes);
    ARRAY_FREE(&railway->lost_stops);
    ARRAY_FREE(&railway->urgent);
    ARRAY_FREE(&railway->clashes);
    ARRAY_FREE(&railway->route.steps);
    ARRAY_FREE(&railway->on_trial);
    free(railway->turnings);
    free(railway->steepest);
    free(railway);
}
