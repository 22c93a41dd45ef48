#include "view/signs/signage.h"

#include "view/stock/body.h"
#include "view/stock/pose.h"
#include "view/tiles/platforms.h"

#include <stdio.h>

#define LEGIBLE_M 70.0
#define MARKER_SIGHT_M 500.0
#define INDICATOR_SPACING_M 70.0
#define INDICATOR_HEIGHT_M 2.45
#define PAINT_SCREEN 0x0D0F12
#define INK_LED 0xFFC94AFF

// Its text lasts for the frame.
typedef struct {
    Axes axes;
    Vec2 room_m;
    Ink ink;
    const char *text;
} Placard;

typedef struct {
    Axes foot; // facing along the track
    Blind next;
    PlatformName platform;
    char time[32];
} Indicator;

struct Signage {
    const World *world;
    Terrain *terrain;
    json_t *trains; // the lists that the next ones were made from
    json_t *departures;
    ARRAY(Blind) blinds;
    NameMap blind_numbers; // by train, from 1
    ARRAY(Indicator) indicators;
    bool has_stop;
    Axes stop;
    Model plate, post;
    Renderer *renderer; // these two are of the frame being drawn
    ARRAY(Placard) placards;
};

// Where the blind is in a body's windscreen, and how far out its side windows are.
typedef struct {
    double setback_m;
    double z_m;    // 0 for a body with no blind at its ends
    double side_m; // 0 for none at its sides
} Mounting;

static const Mounting mountings[BODY_KIND_COUNT] = {
    [BODY_DIESEL] = {0.3, 3.24, 0},  [BODY_ELECTRIC] = {0.58, 3.14, 0},
    [BODY_TRAM] = {0.19, 2.74, 1.2}, [BODY_MULTIPLE_UNIT] = {0.4, 2.96, 1.42},
    [BODY_COACH] = {.side_m = 1.42},
};

PlatformName platform_name(const Station *station, uint32_t index) {
    PlatformName name;
    const char *code = station->platforms.items[index].code;
    snprintf(name.text, sizeof name.text, "%u", index + 1);
    if (code[0] != '\0') {
        text_store(name.text, sizeof name.text, code);
    }
    return name;
}

// Each is a metre in size, and is stretched to fit.
static Model make_block(Paint paint, double from_x, double from_z) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = paint;
    shape_block(&shape, from_x, from_x + 1, 0.5, from_z, from_z + 1);
    return model_make(&shape, MATERIAL_SMOOTH);
}

Signage *signage_create(const World *world, Terrain *terrain) {
    Signage *signage = NEW(Signage, 1);
    signage->world = world;
    signage->terrain = terrain;
    signage->plate = make_block(FINISH_LAMP | 0xE8E8E8, -1, -0.5);
    signage->post = make_block(0x9A9EA2, -0.5, 0);
    return signage;
}

void signage_free(Signage *signage) {
    model_free(&signage->plate);
    model_free(&signage->post);
    name_map_free(&signage->blind_numbers);
    ARRAY_FREE(&signage->blinds);
    ARRAY_FREE(&signage->indicators);
    ARRAY_FREE(&signage->placards);
    json_decref(signage->trains);
    json_decref(signage->departures);
    free(signage);
}

// Returns whether it is another list than the one that was kept.
static bool keep(json_t **kept, json_t *list) {
    const bool is_news = *kept != list;
    json_incref(list);
    json_decref(*kept);
    *kept = list;
    return is_news;
}

void signage_tell_trains(Signage *signage, json_t *trains) {
    if (trains == NULL || !keep(&signage->trains, trains)) {
        return;
    }
    size_t index = 0;
    const json_t *train = NULL;
    name_map_free(&signage->blind_numbers);
    signage->blinds.count = 0;
    json_array_foreach (trains, index, train) {
        ARRAY_PUSH(&signage->blinds, blind_read(train));
        name_map_add(&signage->blind_numbers, field_text(train, "id"), signage->blinds.count);
    }
}

const Blind *signage_blind(const Signage *signage, const char *train) {
    const uint32_t number = name_map_find(&signage->blind_numbers, train);
    return number > 0 ? &signage->blinds.items[number - 1] : NULL;
}

static const json_t *next_departure(const json_t *departures, uint32_t platform) {
    size_t index = 0;
    const json_t *row = NULL;
    json_array_foreach (departures, index, row) {
        if (field_has_number(row, "platform_index") &&
            field_number(row, "platform_index") == platform) {
            return row;
        }
    }
    return NULL;
}

// Those of an island's two platforms stand a little apart.
void signage_footprints(Terrain *terrain, const Track *track, const Station *station,
                        uint32_t index, Footprints *footprints) {
    const Platform *platform = &station->platforms.items[index];
    const double length_m = platform->to_m - platform->from_m;
    const uint32_t count = (uint32_t)CLAMP(length_m / INDICATOR_SPACING_M, 1, 8);
    for (uint32_t i = 0; i < count; i++) {
        Axes spot;
        if (platform_spot(terrain, track, platform, (i + (index % 2 ? 0.64 : 0.52)) / count,
                          &spot)) {
            ARRAY_PUSH(footprints, (Footprint){axes_turned(spot, PI / 2), POLE_HALF_M});
        }
    }
}

static void put_up_indicators(Signage *signage, const Station *station, uint32_t index) {
    const json_t *row = next_departure(signage->departures, index);
    const double late_min = floor(field_number(row, "delay_s") / 60);
    Indicator indicator = {.next = blind_read(row), .platform = platform_name(station, index)};
    snprintf(indicator.time, sizeof indicator.time, late_min > 0 ? "%.5s  +%.0f" : "%.5s",
             field_text(row, "time"), late_min);
    Footprints feet = {0};
    signage_footprints(signage->terrain, signage->world->track, station, index, &feet);
    ARRAY_EACH (const Footprint, foot, &feet) {
        indicator.foot = foot->middle;
        ARRAY_PUSH(&signage->indicators, indicator);
    }
    ARRAY_FREE(&feet);
}

void signage_tell_departures(Signage *signage, StationId station, json_t *departures) {
    if (!keep(&signage->departures, departures)) {
        return;
    }
    signage->indicators.count = 0;
    for (uint32_t i = 0;
         departures != NULL && i < world_station(signage->world, station)->platforms.count; i++) {
        put_up_indicators(signage, world_station(signage->world, station), i);
    }
}

void signage_tell_stop(Signage *signage, const Axes *stop) {
    signage->has_stop = stop != NULL;
    signage->stop = stop != NULL ? *stop : signage->stop;
}

static Vec3 eye_of(const Signage *signage) {
    return renderer_shot(signage->renderer)->lens.eye.origin;
}

// Its face is at the axes, and `size_m` is its depth, width and height.
static void add_plate(Signage *signage, Axes face, Vec3 size_m, Paint paint) {
    const Axes axes = axes_scaled(face, size_m);
    renderer_add(signage->renderer, &signage->plate, &axes, paint, SHOW_BODY);
}

static void add_post(Signage *signage, Axes foot, double height_m) {
    const Axes axes = axes_scaled(foot, (Vec3){0.07, 0.07, height_m});
    renderer_add(signage->renderer, &signage->post, &axes, PAINT_WHITE, SHOW_BOTH);
}

static void add_words(Signage *signage, Axes face, Vec2 room_m, Ink ink, const char *text) {
    if (vec3_dot(face.forward, vec3_from_to(face.origin, eye_of(signage))) > 0) {
        ARRAY_PUSH(&signage->placards, (Placard){axes_moved(face, 0.03, 0, 0), room_m, ink, text});
    }
}

// A square of colour at the left, and words beside it.
static void add_row(Signage *signage, Axes face, Vec3 size_m, const Blind *colours, const char *key,
                    const char *words) {
    const double key_m = size_m.z * 1.4;
    const double words_m = size_m.y - key_m;
    const Axes left = axes_moved(face, 0, -words_m / 2, 0);
    const Axes right = axes_moved(face, 0, key_m / 2, 0);
    add_plate(signage, left, (Vec3){size_m.x, key_m, size_m.z},
              key[0] != '\0' ? colours->colour : PAINT_SCREEN);
    add_plate(signage, right, (Vec3){size_m.x, words_m, size_m.z}, PAINT_SCREEN);
    add_words(signage, left, (Vec2){key_m * 0.9, size_m.z}, blind_ink(colours), key);
    add_words(signage, right, (Vec2){words_m * 0.94, size_m.z * 0.85}, INK_LED, words);
}

static void draw_blinds(Signage *signage, const rh_train *train, uint32_t index,
                        const Blind *blind) {
    const rh_vehicle *vehicle = &train->vehicles[index];
    const StockId id = world_find_stock(signage->world, vehicle->stock);
    if (ID_IS_NULL(id) || vehicle->dents != NULL) {
        return;
    }
    const Stock *stock = world_stock(signage->world, id);
    const Mounting *mounting = &mountings[stock->body];
    const double nose_m = vehicle->length_m / 2 - stock_buffer_m(stock) - mounting->setback_m;
    Axes axes = pose_axes(&vehicle->body);
    for (uint32_t end = 0; end < 2; end++, axes = axes_reversed(axes)) {
        if (mounting->z_m > 0 && index == (end == 0 ? 0 : train->vehicle_count - 1)) {
            add_row(signage, axes_moved(axes, nose_m, 0, mounting->z_m), (Vec3){0.3, 1.6, 0.3},
                    blind, blind->line, blind->destination);
        }
        if (mounting->side_m > 0) {
            add_row(signage,
                    axes_turned(axes_moved(axes, 0, mounting->side_m + 0.08, 2.95), PI / 2),
                    (Vec3){0.1, 2.2, 0.3}, blind, blind->line, blind->destination);
        }
    }
}

static void draw_indicator(Signage *signage, const Indicator *indicator) {
    static const Blind platform_colours = {.colour = 0x173C78};
    const Vec3 size_m = {0.06, 1.9, 0.3};
    Axes middle = axes_moved(indicator->foot, 0, 0, INDICATOR_HEIGHT_M);
    add_post(signage, indicator->foot, INDICATOR_HEIGHT_M);
    for (uint32_t side = 0; side < 2; side++, middle = axes_reversed(middle)) {
        add_row(signage, axes_moved(middle, size_m.x, 0, size_m.z), size_m, &indicator->next,
                indicator->next.line, indicator->next.destination);
        add_row(signage, axes_moved(middle, size_m.x, 0, 0), size_m, &platform_colours,
                indicator->platform.text, indicator->time);
    }
}

// A board at each side, and a bar across the track.
static void draw_stop(Signage *signage) {
    const Axes facing = axes_reversed(signage->stop);
    add_plate(signage, axes_moved(facing, 0.2, 0, 0.02), (Vec3){0.4, 3, 0.06}, PAINT_YELLOW);
    for (int32_t side = -1; side <= 1; side += 2) {
        const Axes foot = axes_moved(facing, 0, side * 2.05, 0);
        const Axes face = axes_moved(foot, 0.05, 0, 2.9);
        add_post(signage, foot, 2.7);
        add_plate(signage, face, (Vec3){0.08, 0.9, 0.6}, PAINT_YELLOW);
        add_words(signage, face, (Vec2){0.8, 0.4}, 0x111111FF, "STOP");
    }
}

void signage_draw(Signage *signage, Renderer *renderer, const rh_frame *frame,
                  const rh_vehicle *inside) {
    signage->renderer = renderer;
    signage->placards.count = 0;
    const Vec3 eye = eye_of(signage);
    for (const rh_train *train = frame->trains; train < frame->trains + frame->train_count;
         train++) {
        const Blind *blind = signage_blind(signage, train->id);
        for (uint32_t i = 0; blind != NULL && blind->line[0] != '\0' && i < train->vehicle_count;
             i++) {
            const rh_pose *body = &train->vehicles[i].body;
            if (&train->vehicles[i] != inside &&
                vec3_apart(eye, (Vec3){body->x, body->y, body->z}) < LEGIBLE_M) {
                draw_blinds(signage, train, i, blind);
            }
        }
    }
    ARRAY_EACH (const Indicator, indicator, &signage->indicators) {
        if (vec3_apart(eye, indicator->foot.origin) < 2 * LEGIBLE_M) {
            draw_indicator(signage, indicator);
        }
    }
    if (signage->has_stop && vec3_apart(eye, signage->stop.origin) < MARKER_SIGHT_M) {
        draw_stop(signage);
    }
}

void signage_paint(const Signage *signage, Canvas *canvas, const Shot *shot) {
    ARRAY_EACH (const Placard, placard, &signage->placards) {
        if (vec3_apart(shot->lens.eye.origin, placard->axes.origin) < LEGIBLE_M) {
            canvas_sign(canvas, &shot->lens, &placard->axes, placard->room_m, placard->ink,
                        placard->text);
        }
    }
}
