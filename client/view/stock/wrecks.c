#include "view/stock/wrecks.h"

#include "land/noise.h"

#define FOLD_M 0.55     // between one crease and the next
#define FOLD_SLANT 0.22 // creases lean, by this much along the body for each metre up
#define FOLD_DEPTH_M 0.3
#define CORNERS_MAX 5 // of a triangle that has been cut twice

typedef struct {
    Vec3 corners[CORNERS_MAX];
    uint32_t count;
} Polygon;

typedef struct {
    Shape shape;
    double length_m;
    const Dents *dents;
    uint32_t seed;
} Press;

// In folds from the middle of the body.
static double fold_of(Vec3 place) {
    return (place.x + FOLD_SLANT * place.z) / FOLD_M;
}

// The part of a polygon on one side of a crease.
static Polygon clipped(const Polygon *polygon, int32_t crease, double side) {
    Polygon kept = {0};
    for (uint32_t i = 0; i < polygon->count; i++) {
        const Vec3 from = polygon->corners[i];
        const Vec3 to = polygon->corners[(i + 1) % polygon->count];
        const double from_past = (fold_of(from) - crease) * side;
        const double to_past = (fold_of(to) - crease) * side;
        if (from_past >= 0 && kept.count < CORNERS_MAX) {
            kept.corners[kept.count++] = from;
        }
        if (from_past * to_past < 0 && kept.count < CORNERS_MAX) {
            kept.corners[kept.count++] = vec3_between(from, to, from_past / (from_past - to_past));
        }
    }
    return kept;
}

// From 0 where the frame has kept its length to 1 where it has lost a third of it.
static double crush_at(const Press *press, Vec3 place) {
    const double span_m = press->length_m / (DENT_SECTIONS - 1) / 2;
    const double half_m = press->length_m / 2 - span_m;
    const double x = CLAMP(place.x, -half_m, half_m);
    const Vec3 ahead = dents_displace(press->dents, press->length_m, (Vec3){x + span_m, 0, 2});
    const Vec3 behind = dents_displace(press->dents, press->length_m, (Vec3){x - span_m, 0, 2});
    return sqrt(CLAMP(3 * (1 - (ahead.x - behind.x) / (2 * span_m)), 0, 1));
}

Vec3 wreck_place(const Dents *dents, double length_m, Vec3 place) {
    const double front_m = dents_displace(dents, length_m, (Vec3){length_m / 2, 0, DENT_FLOOR_M}).x;
    const double rear_m = dents_displace(dents, length_m, (Vec3){-length_m / 2, 0, DENT_FLOOR_M}).x;
    Vec3 bent = dents_displace(dents, length_m, place);
    bent.x = (bent.x - (front_m + rear_m) / 2) * length_m / fmax(front_m - rear_m, length_m / 3);
    return bent;
}

// Between creases it is nearly linear, so windows and ribs stay on the sheets that carry them.
static Vec3 pressed(const Press *press, Vec3 place) {
    const double fold = fold_of(place);
    const double zigzag = 4 * fabs(fold / 2 - floor(fold / 2) - 0.5) - 1;
    const double depth = 0.3 + noise_at((Vec2){fold / 2.3, copysign(9, place.y)}, 0, press->seed);
    const double out_m = zigzag * depth * FOLD_DEPTH_M * crush_at(press, place);
    const Vec3 bent = wreck_place(press->dents, press->length_m, place);
    return vec3_step(bent, (Vec3){0, place.y / 1.4, fmax(place.z - DENT_FLOOR_M, 0) / 3.5}, out_m);
}

static void press_triangle(Press *press, const Polygon *triangle, Paint paint) {
    double first = INFINITY;
    double last = -INFINITY;
    for (uint32_t i = 0; i < triangle->count; i++) {
        first = fmin(first, fold_of(triangle->corners[i]));
        last = fmax(last, fold_of(triangle->corners[i]));
    }
    for (int32_t fold = (int32_t)floor(first); fold < last; fold++) {
        const Polygon rest = clipped(triangle, fold, 1);
        Polygon piece = clipped(&rest, fold + 1, -1);
        if (piece.count < 3) {
            continue;
        }
        // Paint cracks off and lamps go out.
        const double crush = crush_at(press, (Vec3){(fold + 0.5) * FOLD_M, 0, 0});
        const bool broken = crush > 0.3 && (paint & 0xFF000000U) == FINISH_WINDOW;
        press->shape.paint =
            broken ? 0x101214 : paint_mix(paint, 0x3A322C, crush * (fold % 2 ? 0.45 : 0.15));
        for (uint32_t i = 0; i < piece.count; i++) {
            piece.corners[i] = pressed(press, piece.corners[i]);
        }
        shape_face(&press->shape, piece.corners, piece.count);
    }
}

Shape wreck_crumple(Shape *body, double length_m, const Dents *dents, uint32_t seed) {
    Press press = {shape_begin((Vec3){0}), length_m, dents, seed};
    for (uint32_t i = 0; i < body->indices.count; i += 3) {
        Polygon triangle = {.count = 3};
        for (uint32_t corner = 0; corner < 3; corner++) {
            const float *at = body->vertices.items[body->indices.items[i + corner]].at;
            triangle.corners[corner] = (Vec3){at[0], at[1], at[2]};
        }
        const uint8_t *paint = body->vertices.items[body->indices.items[i]].paint;
        press_triangle(&press, &triangle,
                       (Paint)paint[3] << 24 | (Paint)paint[0] << 16 | (Paint)paint[1] << 8 |
                           paint[2]);
    }
    shape_free(body);
    return press.shape;
}

void wrecks_free(Wrecks *wrecks) {
    for (uint32_t i = 0; i < WRECKS_MAX; i++) {
        model_free(&wrecks->slots[i].model);
    }
}

// The vehicle's own, or else the one that has waited longest.
static Wreck *find_slot(Wrecks *wrecks, uint32_t vehicle) {
    Wreck *oldest = wrecks->slots;
    for (Wreck *wreck = wrecks->slots; wreck < wrecks->slots + WRECKS_MAX; wreck++) {
        if (wreck->drawn > 0 && wreck->vehicle == vehicle) {
            return wreck;
        }
        oldest = wreck->drawn < oldest->drawn ? wreck : oldest;
    }
    // One that was drawn in the last frame is likely to be wanted in this one too.
    return oldest->drawn == 0 || oldest->drawn + 1 < wrecks->frame ? oldest : NULL;
}

Model *wrecks_model(Wrecks *wrecks, uint32_t vehicle, const Stock *stock, const Dents *dents) {
    Wreck *wreck = find_slot(wrecks, vehicle);
    if (wreck == NULL) {
        return NULL;
    }
    if (wreck->drawn == 0 || wreck->vehicle != vehicle ||
        memcmp(&wreck->dents, dents, sizeof *dents) != 0) {
        Shape body = catalogue_shape_body(stock, DETAIL_FINE);
        Shape shape = wreck_crumple(&body, stock->shape.length_m, dents, vehicle);
        model_free(&wreck->model);
        *wreck = (Wreck){vehicle, *dents, .model = model_make(&shape, MATERIAL_SMOOTH)};
    }
    wreck->drawn = wrecks->frame;
    return &wreck->model;
}
