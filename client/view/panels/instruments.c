#include "view/panels/instruments.h"

#include "view/stock/cabs.h"

#include <stdio.h>

#define SWEEP_RAD 4.4
#define NEEDLE_LAG_S 0.15 // pressures come only five times a second
#define LABEL_M 0.024
#define GRIP_M 0.05 // round a lever's travel
#define INK_LABEL 0xE6EAEEFF
#define INK_NEEDLE 0xF2632AFF

_Static_assert((int)HANDLE_DYNAMIC == LEVER_DYNAMIC && (int)HANDLE_REVERSER == LEVER_COUNT,
               "the handles are the desk's levers, and then the reverser");

typedef struct {
    Ui *ui;
    Game *game;
    const Lens *lens;
    const CabLayout *layout;
} Painter;

typedef struct {
    double value;
    double top;
    uint32_t figures; // spaces between them
    const char *unit;
} Reading;

static Ink solid(Paint paint) {
    return paint << 8 | 0xFF;
}

static Axes place(const Painter *painter, Fascia fascia, Vec2 at) {
    return cab_place(&painter->game->camera.interior.axes, fascia, at);
}

static double units(const Painter *painter, Vec3 at, double size_m) {
    const Lens *lens = painter->lens;
    return size_m * lens->zoom / vec3_dot(vec3_from_to(lens->eye.origin, at), lens->eye.forward);
}

static void paint_rod(const Painter *painter, Vec3 from, Vec3 to, double width_m, Ink ink) {
    Vec3 a;
    Vec3 b;
    if (lens_project(painter->lens, from, &a) && lens_project(painter->lens, to, &b)) {
        canvas_line(painter->ui->canvas, vec3_plan(a), vec3_plan(b), units(painter, to, width_m),
                    ink);
    }
}

static void paint_knob(const Painter *painter, Vec3 at, double radius_m, Paint paint) {
    const Vec3 shine = vec3_step(at, painter->lens->eye.up, radius_m * 0.2);
    paint_rod(painter, at, at, 2 * radius_m, solid(paint_mix(paint, 0, 0.45)));
    paint_rod(painter, shine, shine, 1.5 * radius_m, solid(paint));
}

static void paint_text(const Painter *painter, Axes at, double height_m, Ink ink,
                       const char *text) {
    canvas_sign(painter->ui->canvas, painter->lens, &at, (Vec2){0.17, height_m}, ink, text);
}

static void paint_label(const Painter *painter, const Round *round) {
    const Vec2 below = {round->at.x, round->at.y - round->radius_m - LABEL_M * 0.9};
    paint_text(painter, place(painter, painter->layout->dials, below), LABEL_M * 0.9, INK_LABEL,
               round->label);
}

// On a dial's face, toward a share of its scale.
static Axes on_dial(const Axes *dial, double share, double radius_m) {
    const Vec2 turn = vec2_at_angle((CLAMP(share, 0, 1) - 0.5) * SWEEP_RAD);
    return axes_moved(*dial, 0.004, turn.y * radius_m, turn.x * radius_m);
}

static void paint_spoke(const Painter *painter, const Axes *dial, double share, Vec2 span_m,
                        double width_m, Ink ink) {
    paint_rod(painter, on_dial(dial, share, span_m.x).origin, on_dial(dial, share, span_m.y).origin,
              width_m, ink);
}

static void paint_scale(const Painter *painter, const Axes *dial, double radius_m,
                        Reading reading) {
    const Ink ink = solid(painter->layout->figures);
    for (uint32_t tick = 0; tick <= 2 * reading.figures; tick++) {
        const double share = tick / (2.0 * reading.figures);
        paint_spoke(painter, dial, share,
                    (Vec2){radius_m * (tick % 2 ? 0.88 : 0.82), radius_m * 0.95}, 0.002, ink);
        if (tick % 2 == 0) {
            char figure[16];
            snprintf(figure, sizeof figure, "%.0f", share * reading.top);
            paint_text(painter, on_dial(dial, share, radius_m * 0.58), 0.017, ink, figure);
        }
    }
}

// A round figure a little above what the slowest vehicle may do, in four round steps.
static double speed_scale(const Game *game) {
    double top_kmh = 400;
    for (uint32_t i = 0; i < game->train->vehicle_count; i++) {
        const StockId stock = world_find_stock(game->world, game->train->vehicles[i].stock);
        if (!ID_IS_NULL(stock)) {
            top_kmh = fmin(top_kmh, world_stock(game->world, stock)->max_speed_mps * KMH_PER_MPS);
        }
    }
    return 40 * (floor(desk_shown(&game->desk, top_kmh) / 40 + 0.01) + 1);
}

static void paint_meter(const Painter *painter, MeterKind kind, Reading reading, double *needle,
                        double elapsed_s) {
    const Desk *desk = &painter->game->desk;
    const Round *meter = &painter->layout->meters[kind];
    const Axes dial = place(painter, painter->layout->dials, meter->at);
    const double radius_m = meter->radius_m;
    char unit[32];
    text_store(unit, sizeof unit, reading.unit);
    paint_scale(painter, &dial, radius_m, reading);
    if (kind == METER_SPEED) {
        const json_t *ahead = json_object_get(painter->game->details, "ahead");
        const Vec2 rim_m = {radius_m * 0.84, radius_m};
        snprintf(unit, sizeof unit, "%.0f %s", reading.value, reading.unit);
        paint_spoke(painter, &dial,
                    desk_shown(desk, field_number(ahead, "limit_kmh")) / reading.top, rim_m, 0.008,
                    INK_ALARM);
        if (desk->has_desired) {
            paint_spoke(painter, &dial, desk_shown(desk, fabs(desk->desired_kmh)) / reading.top,
                        rim_m, 0.005, INK_ACCENT);
        }
    }
    paint_text(painter, axes_moved(dial, 0.004, 0, -radius_m * 0.68), 0.018,
               solid(painter->layout->figures), unit);
    paint_label(painter, meter);
    *needle += (reading.value / reading.top - *needle) * (1 - exp(-elapsed_s / NEEDLE_LAG_S));
    paint_spoke(painter, &dial, *needle, (Vec2){-0.01, radius_m * 0.84}, 0.004, INK_NEEDLE);
    paint_knob(painter, on_dial(&dial, 0, 0).origin, 0.007, 0x55595E);
}

// Whether the player holds what lies within `reach_m` of a line. `share` is then how far along it.
static bool is_held(const Painter *painter, Vec3 from, Vec3 to, double reach_m, double *share) {
    Vec3 a;
    Vec3 b;
    if (!game_is_driving(painter->game) || !lens_project(painter->lens, from, &a) ||
        !lens_project(painter->lens, to, &b)) {
        return false;
    }
    const double reach = units(painter, from, reach_m);
    const Vec2 line = vec3_plan(vec3_from_to(a, b));
    *share = vec2_dot(vec2_subtract(painter->ui->pointer, vec3_plan(a)), line) /
             fmax(vec2_dot(line, line), 1);
    return ui_grip(painter->ui, (Box){fmin(a.x, b.x) - reach, fmin(a.y, b.y) - reach,
                                      fabs(line.x) + 2 * reach, fabs(line.y) + 2 * reach});
}

static void move_handle(Game *game, HandleKind kind, double share) {
    Desk *desk = &game->desk;
    const int32_t reverser = (int32_t)lround(CLAMP(share, 0, 1) * 2) - 1;
    if (kind != HANDLE_REVERSER) {
        desk_set_lever(desk, &game->remote, (Lever)kind, share);
    } else if (reverser != desk->reverser) {
        desk_set_reverser(desk, &game->remote, reverser);
    }
}

static void paint_handle(const Painter *painter, HandleKind kind) {
    const Handle *handle = &painter->layout->handles[kind];
    const Fascia fascia = painter->layout->levers;
    const Desk *desk = &painter->game->desk;
    Vec3 ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        ends[i] = axes_moved(place(painter, fascia, handle->ends[i]), CAB_KNOB_M, 0, 0).origin;
    }
    double share = 0;
    if (is_held(painter, ends[0], ends[1], GRIP_M, &share)) {
        move_handle(painter->game, kind, share);
    }
    const bool reverses = kind == HANDLE_REVERSER;
    const Vec3 knob =
        vec3_between(ends[0], ends[1], reverses ? (desk->reverser + 1) / 2.0 : desk->levers[kind]);
    paint_text(painter, place(painter, fascia, handle->label_at), LABEL_M, INK_LABEL,
               handle->label);
    for (uint32_t i = 0; i < 2 && reverses; i++) {
        const Vec2 beside = {handle->ends[i].x + (i ? 0.04 : -0.04), handle->ends[i].y + 0.02};
        paint_text(painter, place(painter, fascia, beside), LABEL_M * 0.8, INK_AMBER,
                   i ? "F" : "R");
    }
    paint_rod(painter, place(painter, fascia, handle->pivot).origin, knob, 0.011,
              solid(painter->layout->metal));
    paint_knob(painter, knob, 0.02, handle->knob);
}

static void paint_push(const Painter *painter, PushKind kind) {
    Game *game = painter->game;
    const Round *push = &painter->layout->pushes[kind];
    const Vec3 at = place(painter, painter->layout->dials, push->at).origin;
    double share = 0;
    const bool held = is_held(painter, at, at, push->radius_m + 0.01, &share);
    if (held && kind == PUSH_HORN) {
        desk_sound_horn(&game->desk, &game->remote);
    } else if (held && painter->ui->clicked) {
        remote_send(&game->remote, "emergency");
    }
    paint_knob(painter, at, push->radius_m * (held ? 0.85 : 1),
               kind == PUSH_HORN ? 0xE8C53A : 0xE0372B);
    paint_label(painter, push);
}

void instruments_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    const Painter painter = {ui, game, lens, camera_cab(&game->camera)};
    if (painter.layout == NULL) {
        return;
    }
    const json_t *cab = json_object_get(game->details, "cab");
    const Desk *desk = &game->desk;
    const Reading readings[METER_COUNT] = {
        [METER_PIPE] = {field_number(cab, "pipe_bar"), 6, 3, "bar"},
        [METER_CYLINDER] = {field_number(cab, "cylinder_bar"), 6, 3, "bar"},
        [METER_SPEED] = {desk_shown(desk, fabs(desk->speed_kmh)), speed_scale(game), 4,
                         desk_unit(desk)},
        [METER_POWER] = {game->train->throttle * 100, 100, 2, "%"},
    };
    for (MeterKind kind = 0; kind < METER_COUNT; kind++) {
        paint_meter(&painter, kind, readings[kind], &hud->needles[kind], ui->elapsed_s);
    }
    for (PushKind kind = 0; kind < PUSH_COUNT; kind++) {
        paint_push(&painter, kind);
    }
    for (HandleKind kind = 0; kind < HANDLE_COUNT; kind++) {
        if (painter.layout->handles[kind].label != NULL) {
            paint_handle(&painter, kind);
        }
    }
}
