#include "view/crowd/wardrobe.h"

#define HIP_M 0.88
#define SHOULDER_M 1.42
#define SEATED_HIP_M 0.53
#define STRIDE_M 1.45     // of two steps
#define LIMBS_DETAILS 0.6 // so many times the detail distance, beyond which a figure is one model
#define SHADE_OF(grey) (FINISH_LIVERY | (grey)*0x010101U)

static const Paint coats[] = {0x23272E, 0x2B3A55, 0x4A4F57, 0x6B2D2D, 0xB59B72, 0x35513F,
                              0x1C1C1F, 0xC9C5BC, 0x3E6C9E, 0xB23A33, 0x7A5C3E, 0xD2A53A,
                              0x2B3A55, 0x5D6670, 0x6D4A7C, 0x23272E, 0x3F8C86, 0xE6E4DF};
static const Paint trousers[] = {0x1E2026, 0x2E4262, 0x3C3F45, 0x4D6585, 0x8A7B60, 0x1E2026};
static const Paint skins[] = {0xEBC3A4, 0xD9A983, 0xC68E68, 0xEBC3A4, 0x96623F, 0x62402B};
static const Paint hairs[] = {0x1B1715, 0x3B2A1E, 0x5E4128, 0x1B1715, 0xC2A15E, 0xA9A7A4, 0x8C4522};

// Its section is an ellipse, flatter from front to back.
static void add_trunk(Shape *shape, double hem_m, double hem_radius_m, uint32_t sides) {
    shape->axes = axes_scaled(shape->axes, (Vec3){0.66, 1, 1});
    shape_tube(shape, (Vec3){0, 0, hem_m}, (Vec3){0, 0, 1.1}, hem_radius_m, 0.185, sides);
    shape_tube(shape, (Vec3){0, 0, 1.1}, (Vec3){0, 0, SHOULDER_M}, 0.185, 0.215, sides);
    shape_tube(shape, (Vec3){0, 0, SHOULDER_M}, (Vec3){0, 0, 1.5}, 0.215, 0.05, sides);
    shape_reset_axes(shape);
}

// A band of a body that is round about an upright line.
static void add_band(Shape *shape, double x, Vec2 low, Vec2 high) {
    shape_tube(shape, (Vec3){x, 0, low.y}, (Vec3){x, 0, high.y}, low.x, high.x, 8);
}

static void add_hair(Shape *shape, double nape_m) {
    add_band(shape, -0.028, (Vec2){0.085, nape_m}, (Vec2){0.1, 1.68});
    add_band(shape, -0.008, (Vec2){0.122, 1.675}, (Vec2){0.085, 1.735});
    add_band(shape, -0.008, (Vec2){0.085, 1.735}, (Vec2){0, 1.755});
}

static void add_lap(Shape *shape) {
    for (int32_t side = -1; side <= 1; side += 2) {
        const Vec3 knee = {0.42, side * 0.1, HIP_M};
        shape->paint = PAINT_LIVERY;
        shape_cylinder(shape, (Vec3){-0.08, side * 0.09, HIP_M},
                       vec3_step(knee, (Vec3){1, 0, 0}, 0.04), 0.078, 6);
        shape_tube(shape, (Vec3){0.42, knee.y, HIP_M - SEATED_HIP_M + 0.06}, knee, 0.05, 0.068, 5);
    }
    shape->paint = SHADE_OF(0x60);
    shape_box_pair(shape, (Vec3){0.36, 0.05, HIP_M - SEATED_HIP_M},
                   (Vec3){0.58, 0.15, HIP_M - SEATED_HIP_M + 0.07});
}

static void add_whole(Shape *shape) {
    shape_block(shape, -0.12, 0.12, 0.24, 0.8, 1.46);
    shape->paint = trousers[0];
    shape_tube(shape, (Vec3){0}, (Vec3){0, 0, 0.8}, 0.12, 0.2, 4);
    shape->paint = skins[1];
    shape_tube(shape, (Vec3){0, 0, 1.46}, (Vec3){0, 0, 1.64}, 0.08, 0.12, 4);
    shape->paint = hairs[1];
    shape_tube(shape, (Vec3){0, 0, 1.64}, (Vec3){0, 0, 1.78}, 0.13, 0, 4);
}

// Arms, legs and bags hang from the origin. The rest stand where they do on someone upright.
static void add_limb(Shape *shape, Limb limb) {
    switch (limb) {
    case LIMB_JACKET:
        add_trunk(shape, HIP_M - 0.08, 0.2, 7);
        break;
    case LIMB_COAT:
        add_trunk(shape, 0.52, 0.27, 7);
        break;
    case LIMB_ARM:
        shape_tube(shape, (Vec3){0, 0, -0.3}, (Vec3){0, 0, 0.03}, 0.05, 0.055, 5);
        shape_tube(shape, (Vec3){0.07, 0, -0.54}, (Vec3){0, 0, -0.29}, 0.04, 0.05, 5);
        shape->paint = skins[2];
        shape_tube(shape, (Vec3){0.09, 0, -0.63}, (Vec3){0.07, 0, -0.54}, 0.02, 0.038, 4);
        break;
    case LIMB_LEG:
        shape_tube(shape, (Vec3){0, 0, 0.06 - HIP_M}, (Vec3){0}, 0.055, 0.092, 5);
        shape->paint = SHADE_OF(0x60);
        shape_block(shape, -0.07, 0.16, 0.05, -HIP_M, 0.07 - HIP_M);
        break;
    case LIMB_LAP:
        add_lap(shape);
        break;
    case LIMB_HEAD:
        add_band(shape, 0.01, (Vec2){0.045, 1.47}, (Vec2){0.085, 1.56});
        add_band(shape, 0.01, (Vec2){0.085, 1.56}, (Vec2){0.093, 1.69});
        shape->paint = SHADE_OF(0x38);
        shape_box_pair(shape, (Vec3){0.07, 0.024, 1.622}, (Vec3){0.096, 0.044, 1.638});
        break;
    case LIMB_SHORT_HAIR:
        add_hair(shape, 1.56);
        break;
    case LIMB_LONG_HAIR:
        add_hair(shape, 1.4);
        break;
    case LIMB_BAG:
        shape_block(shape, -0.12, 0.28, 0.05, -0.92, -0.63);
        break;
    case LIMB_PACK:
        shape_block(shape, -0.28, -0.11, 0.14, 1, 1.4);
        break;
    default:
        add_whole(shape);
        break;
    }
}

// A copy's colour shows only in the sun or as a lamp, so indoors the shading is painted on.
static void light_from_above(Shape *shape) {
    ARRAY_EACH (Vertex, vertex, &shape->vertices) {
        const double light =
            0.66 + (0.16 * vertex->normal[2] + 0.12 * vertex->normal[0]) / INT8_MAX;
        const bool is_tinted = vertex->paint[3] == FINISH_LIVERY >> 24;
        for (uint32_t i = 0; is_tinted && i < 3; i++) {
            vertex->paint[i] = (uint8_t)(vertex->paint[i] * light);
        }
        vertex->paint[3] = (is_tinted ? FINISH_LAMP : FINISH_INDOOR) >> 24;
    }
}

Wardrobe wardrobe_make(bool is_indoors) {
    Wardrobe wardrobe = {.is_indoors = is_indoors};
    for (Limb limb = 0; limb < LIMB_COUNT; limb++) {
        Shape shape = shape_begin((Vec3){0});
        shape.paint = PAINT_LIVERY;
        add_limb(&shape, limb);
        if (is_indoors) {
            light_from_above(&shape);
        }
        wardrobe.limbs[limb] = model_make(&shape, MATERIAL_SMOOTH);
    }
    return wardrobe;
}

void wardrobe_free(Wardrobe *wardrobe) {
    for (Limb limb = 0; limb < LIMB_COUNT; limb++) {
        model_free(&wardrobe->limbs[limb]);
    }
}

typedef struct {
    double size;
    Paint coat, trousers, skin, hair, luggage;
    Limb trunk, hairdo;
    Limb load;         // LIMB_COUNT for none
    bool is_engrossed; // in something held in one hand
} Outfit;

static Outfit outfit_of(uint32_t look) {
    Random random = {look};
    Outfit outfit = {.size = random_between(&random, 0.9, 1.07)};
    outfit.coat = coats[random_below(&random, COUNT_OF(coats))];
    outfit.trousers = trousers[random_below(&random, COUNT_OF(trousers))];
    outfit.skin = skins[random_below(&random, COUNT_OF(skins))];
    outfit.hair = hairs[random_below(&random, COUNT_OF(hairs))];
    outfit.luggage = coats[random_below(&random, COUNT_OF(coats))];
    outfit.trunk = random_below(&random, 3) == 0 ? LIMB_COAT : LIMB_JACKET;
    outfit.hairdo = outfit.size < 0.97 ? LIMB_LONG_HAIR : LIMB_SHORT_HAIR;
    outfit.load =
        (const Limb[]){LIMB_BAG, LIMB_PACK, LIMB_COUNT, LIMB_COUNT}[random_below(&random, 4)];
    outfit.is_engrossed = random_below(&random, 3) == 0;
    return outfit;
}

// What one figure's limbs are added with.
typedef struct {
    Wardrobe *wardrobe;
    Renderer *renderer;
} Dresser;

static void wear(Dresser dresser, Limb limb, Axes axes, Paint paint) {
    const bool casts = !dresser.wardrobe->is_indoors && limb == LIMB_WHOLE;
    renderer_add(dresser.renderer, &dresser.wardrobe->limbs[limb], &axes, paint,
                 casts ? SHOW_BOTH : SHOW_BODY);
}

static void draw_limbs(Dresser dresser, Axes base, const Gait *gait, const Outfit *outfit) {
    const double reach_rad = 0.42 * smooth_step(0.1, 1.3, gait->speed_mps) +
                             0.3 * smooth_step(1.8, 3.4, gait->speed_mps);
    const double swing_rad = reach_rad * sin(2 * PI * gait->walked_m / STRIDE_M + gait->look % 7);
    const double sink_m =
        gait->is_seated ? HIP_M - SEATED_HIP_M : HIP_M * (1 - cos(swing_rad)) * 0.6;
    const Axes body = axes_moved(base, 0, 0, -sink_m);
    wear(dresser, gait->is_seated ? LIMB_JACKET : outfit->trunk, body, outfit->coat);
    wear(dresser, LIMB_HEAD, body, outfit->skin);
    wear(dresser, outfit->hairdo, body, outfit->hair);
    if (gait->is_seated) {
        wear(dresser, LIMB_LAP, body, outfit->trousers);
    } else if (outfit->load == LIMB_PACK) {
        wear(dresser, LIMB_PACK, body, outfit->luggage);
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        const bool is_raised = side < 0 && outfit->is_engrossed && gait->speed_mps < 0.3;
        const double lift_rad = gait->is_seated ? -0.5 : is_raised ? -0.6 : -side * swing_rad * 0.7;
        const Axes shoulder = axes_moved(body, 0, side * 0.235, SHOULDER_M - 0.03);
        const Axes arm = axes_pitched(
            axes_turned(shoulder, gait->is_seated || is_raised ? -side * 0.4 : 0), lift_rad);
        wear(dresser, LIMB_ARM, arm, outfit->coat);
        if (!gait->is_seated) {
            wear(dresser, LIMB_LEG,
                 axes_pitched(axes_moved(body, 0, side * 0.09, HIP_M), side * swing_rad),
                 outfit->trousers);
        }
        if (!gait->is_seated && side > 0 && outfit->load == LIMB_BAG) {
            wear(dresser, LIMB_BAG, arm, outfit->luggage);
        }
    }
}

void wardrobe_draw(Wardrobe *wardrobe, Renderer *renderer, const Axes *frame, const Gait *gait) {
    const Vec3 feet = axes_point(frame, gait->feet.x, gait->feet.y, gait->feet.z);
    if (gait->presence <= 0 || !renderer_wants(renderer, feet, 2)) {
        return;
    }
    const Shot *shot = renderer_shot(renderer);
    const Outfit outfit = outfit_of(gait->look);
    const double size = outfit.size * gait->presence;
    const Axes upright = {feet, frame->forward, frame->left, frame->up};
    const Axes base = axes_scaled(axes_turned(upright, gait->facing_rad), (Vec3){size, size, size});
    const Dresser dresser = {wardrobe, renderer};
    if (wardrobe->is_indoors) {
        draw_limbs(dresser, base, gait, &outfit);
    } else if (vec3_apart(shot->lens.eye.origin, feet) > LIMBS_DETAILS * shot->quality->detail_m) {
        wear(dresser, LIMB_WHOLE, base, outfit.coat);
    } else {
        const Axes patch = axes_moved(base, 0, 0, 0.03);
        draw_limbs(dresser, base, gait, &outfit);
        renderer_add(renderer, &wardrobe->limbs[LIMB_WHOLE], &base, PAINT_WHITE, SHOW_SHADOW);
        renderer_add_shade(renderer, &patch, (Vec3){0.4, 0.55, 0});
    }
}
