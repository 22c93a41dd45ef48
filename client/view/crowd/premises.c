#include "view/crowd/premises.h"

#define CUT_PITCH_M 2.0
#define CUTS_MOST 500
#define STAIRS_PITCH_M 70.0
#define STAIRS_ROOM_M 3.7 // the least width of a platform that has them
#define STAIRS_DEPTH_M 2.1
#define MOUTH_M 0.45 // before the top step
#define END_PATH_M 2.5
#define HIGH_M 0.5 // a tram stop is lower

// ---- Pavements

static PavementCut cut_platform(Ground *ground, const Track *track, const Platform *platform,
                                double offset_m) {
    const PlatformSection section = ground_platform(ground, platform, offset_m);
    const TrackPose pose =
        cursor_pose(track, NULL, cursor_at(track, platform->run, offset_m, FORWARD));
    const Vec2 along = vec2_scale(pose.heading, section.side);
    return (PavementCut){{pose.at.x - along.y * PLATFORM_EDGE_M,
                          pose.at.y + along.x * PLATFORM_EDGE_M, pose.at.z + section.height_m},
                         along,
                         section.width_m};
}

static Pavement pavement_make(Ground *ground, const Track *track, const Platform *platform) {
    const double length_m = platform->to_m - platform->from_m;
    const uint32_t steps = (uint32_t)CLAMP(length_m / CUT_PITCH_M, 1, CUTS_MOST);
    const bool is_reversed = ground_platform(ground, platform, platform->from_m).side < 0;
    Pavement pavement = {.height_m = platform_height_by_m(track, platform->run)};
    uint32_t best_end = 0;
    uint32_t best = 0;
    for (uint32_t i = 0, unbroken = 0; i <= steps; i++) {
        const double offset_m = platform->from_m + length_m * (is_reversed ? steps - i : i) / steps;
        ARRAY_PUSH(&pavement.cuts, cut_platform(ground, track, platform, offset_m));
        unbroken = ARRAY_LAST(&pavement.cuts).width_m > 0 ? unbroken + 1 : 0;
        best_end = unbroken > best ? i + 1 : best_end;
        best = MAXIMUM(best, unbroken);
    }
    ARRAY_REMOVE(&pavement.cuts, 0, best_end - best);
    pavement.cuts.count = best > 1 ? best : 0;
    pavement.length_m = best > 1 ? length_m * (best - 1) / steps : 0;
    return pavement;
}

PavementCut pavement_cut(const Pavement *pavement, double along_m) {
    const uint32_t steps = pavement->cuts.count - 1;
    const double place = along_m / pavement->length_m * steps;
    const uint32_t index = (uint32_t)CLAMP(place, 0, steps - 1);
    const PavementCut *from = &pavement->cuts.items[index];
    const PavementCut *to = from + 1;
    const double share = CLAMP(place - index, 0, 1);
    return (PavementCut){
        vec3_between(from->edge, to->edge, place - index),
        vec2_unit(vec2_add(vec2_scale(from->along, 1 - share), vec2_scale(to->along, share))),
        fmin(from->width_m, to->width_m)};
}

Vec3 pavement_point(const Pavement *pavement, Spot spot) {
    const PavementCut cut = pavement_cut(pavement, spot.along_m);
    return (Vec3){cut.edge.x - cut.along.y * spot.out_m, cut.edge.y + cut.along.x * spot.out_m,
                  cut.edge.z};
}

Spot pavement_spot(const Pavement *pavement, Vec2 point, double guess_m) {
    Spot spot = {guess_m, 0};
    for (uint32_t i = 0; i < 6; i++) {
        const PavementCut cut = pavement_cut(pavement, spot.along_m);
        const Vec2 apart = vec2_subtract(point, vec3_plan(cut.edge));
        const double ahead_m = vec2_dot(cut.along, apart);
        spot = (Spot){spot.along_m + ahead_m, vec2_cross(cut.along, apart)};
        if (fabs(ahead_m) < 0.05) {
            break;
        }
    }
    return spot;
}

Spot pavement_within(const Pavement *pavement, Spot spot) {
    const double room_m = PEDESTRIAN_RADIUS_M;
    spot.along_m = CLAMP(spot.along_m, room_m, pavement->length_m - room_m);
    const double width_m = pavement_cut(pavement, spot.along_m).width_m;
    spot.out_m = CLAMP(spot.out_m, room_m, width_m - room_m);
    return spot;
}

double pavement_apart_m(const Pavement *pavement, Vec2 point) {
    const Spot spot = pavement_spot(pavement, point, pavement->length_m / 2);
    return vec2_distance(vec3_plan(pavement_point(pavement, pavement_within(pavement, spot))),
                         point);
}

// ---- Gates

static bool pavement_has(const Pavement *pavement, const Gate *gate, Spot *spot) {
    *spot = pavement_spot(pavement, vec3_plan(gate->mouth), pavement->length_m / 2);
    const Vec3 nearest = pavement_point(pavement, pavement_within(pavement, *spot));
    return vec2_distance(vec3_plan(nearest), vec3_plan(gate->mouth)) < 0.2 &&
           fabs(nearest.z - gate->mouth.z) < 1;
}

// Stairs are liked better than a platform's end.
const Gate *premises_gate(const Premises *premises, const Pavement *pavement, Spot from) {
    const Gate *best = NULL;
    double best_m = INFINITY;
    ARRAY_EACH (const Gate, gate, &premises->gates) {
        Spot spot;
        if (pavement_has(pavement, gate, &spot)) {
            const double way_m =
                fabs(spot.along_m - from.along_m) + (gate->is_stairs ? 0 : STAIRS_PITCH_M);
            best = way_m < best_m ? gate : best;
            best_m = fmin(way_m, best_m);
        }
    }
    return best != NULL ? best : premises->gates.items;
}

Obstacle gate_stairs(const Gate *gate) {
    const Vec2 down = vec2_unit(vec2_subtract(vec3_plan(gate->beyond), vec3_plan(gate->mouth)));
    return (Obstacle){
        vec2_add(vec3_plan(gate->mouth), vec2_scale(down, MOUTH_M + STAIRS_HALF_LENGTH_M)),
        down,
        {STAIRS_HALF_LENGTH_M, STAIRS_HALF_WIDTH_M}};
}

double gate_top_m(const Gate *gate) {
    return gate->mouth.z + gate->gradient * (MOUTH_M + STAIRS_HALF_LENGTH_M);
}

static bool is_free(const Premises *premises, const Pavement *pavement, double along_m) {
    for (int32_t x = -8; x <= 8; x++) {
        const double width_m = pavement_cut(pavement, along_m + x * 0.5).width_m;
        for (int32_t y = -2; y <= 2; y++) {
            const Spot spot = {along_m + x * 0.5, width_m / 2 + y * 0.5};
            const Vec2 at = vec3_plan(pavement_point(pavement, spot));
            if (width_m < STAIRS_ROOM_M ||
                vec2_distance(obstacles_clear(&premises->obstacles, at), at) > 0) {
                return false;
            }
        }
    }
    return true;
}

// Near a place, unless the other side of an island has put some there. They open toward the middle.
static void add_stairs(Premises *premises, const Pavement *pavement, double near_m) {
    ARRAY_EACH (const Gate, gate, &premises->gates) {
        Spot spot;
        if (gate->is_stairs && pavement_has(pavement, gate, &spot) &&
            fabs(spot.along_m - near_m) < STAIRS_PITCH_M / 2) {
            return;
        }
    }
    const double outward = near_m < pavement->length_m / 2 ? -1 : 1;
    for (uint32_t shift_m = 0; shift_m < STAIRS_PITCH_M / 2; shift_m += 2) {
        const double along_m = near_m + outward * shift_m;
        if (along_m > 5 && along_m < pavement->length_m - 5 &&
            is_free(premises, pavement, along_m)) {
            const double out_m = pavement_cut(pavement, along_m).width_m / 2;
            const double top_m = along_m - outward * (STAIRS_HALF_LENGTH_M + MOUTH_M);
            const double foot_m = along_m + outward * (STAIRS_HALF_LENGTH_M - 0.4);
            Gate gate = {pavement_point(pavement, (Spot){top_m, out_m}),
                         pavement_point(pavement, (Spot){foot_m, out_m}), .is_stairs = true};
            gate.gradient = (gate.beyond.z - gate.mouth.z) / fabs(foot_m - top_m);
            gate.beyond.z -= STAIRS_DEPTH_M;
            ARRAY_PUSH(&premises->gates, gate);
            ARRAY_PUSH(&premises->obstacles, gate_stairs(&gate));
            return;
        }
    }
}

static void add_end(Premises *premises, const Pavement *pavement, double end_m, double outward) {
    const Spot mouth = pavement_within(
        pavement, (Spot){end_m - outward * 0.4, pavement_cut(pavement, end_m).width_m / 2});
    Gate gate = {pavement_point(pavement, mouth),
                 .beyond =
                     pavement_point(pavement, (Spot){end_m + outward * END_PATH_M, mouth.out_m})};
    gate.beyond.z -= pavement->height_m;
    ARRAY_PUSH(&premises->gates, gate);
}

Premises premises_make(Ground *ground, const Track *track, const Station *station,
                       Obstacles furniture) {
    Premises premises = {.obstacles = furniture};
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        ARRAY_PUSH(&premises.pavements, pavement_make(ground, track, platform));
        const Pavement *pavement = &ARRAY_LAST(&premises.pavements);
        if (pavement->cuts.count == 0) {
            continue;
        }
        add_end(&premises, pavement, 0, -1);
        add_end(&premises, pavement, pavement->length_m, 1);
        const uint32_t flights =
            pavement->height_m > HIGH_M ? (uint32_t)round(pavement->length_m / STAIRS_PITCH_M) : 0;
        for (uint32_t i = 0; i < flights; i++) {
            add_stairs(&premises, pavement, pavement->length_m * (i + 0.5) / flights);
        }
    }
    return premises;
}

void premises_free(Premises *premises) {
    ARRAY_EACH (Pavement, pavement, &premises->pavements) {
        ARRAY_FREE(&pavement->cuts);
    }
    ARRAY_FREE(&premises->pavements);
    ARRAY_FREE(&premises->obstacles);
    ARRAY_FREE(&premises->gates);
}
