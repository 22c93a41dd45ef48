// Draws the world: collects copies of models, drops those out of sight, and draws shadows, surfaces
// and sky with one call for each model. It borrows the models until the frame is drawn.
#pragma once

#include "view/geometry/lens.h"
#include "view/gfx/daylight.h"
#include "view/gfx/model.h"
#include "view/gfx/quality.h"

typedef struct Renderer Renderer;

// One frame's viewpoint and settings.
typedef struct {
    Lens lens;
    const Quality *quality;
    Daylight daylight;
    double sight_m; // the haze is complete here
    int32_t width_px;
    int32_t height_px;
    bool in_tunnel;   // the eye, or the train that it follows
    bool underground; // the ground and the sky are left out, to show a train in a tunnel
} Shot;

typedef enum {
    SHOW_BODY = 1 << PASS_PICTURE,
    SHOW_SHADOW = 1 << PASS_SHADOW,
    SHOW_BOTH = SHOW_BODY | SHOW_SHADOW,
    SHOW_LIGHT = 1 << PASS_LAMPS, // its colours, squared, light whatever is above or below it
} Showing;

typedef struct {
    uint32_t draw_calls;
    uint32_t triangles;
} RenderFigures;

Renderer *renderer_create(void);
void renderer_free(Renderer *renderer);

void renderer_begin(Renderer *renderer, const Shot *shot);
const Shot *renderer_shot(const Renderer *renderer);

// Models are drawn in the order in which they are first added, so near ones should come first.
void renderer_add(Renderer *renderer, Model *model, const Axes *axes, Paint tint, Showing showing);

// Where the quality has no shadows, lays a plain patch of shade for a box of this length, width and
// height.
void renderer_add_shade(Renderer *renderer, const Axes *base, Vec3 size_m);

// After dark, a round pool of light, and a headlight's beam along the axes' x.
void renderer_add_pool(Renderer *renderer, Vec3 centre, double radius_m, Paint colour);
void renderer_add_beam(Renderer *renderer, const Axes *lamp);

// Whether anything in this sphere could be seen or cast a shadow that is.
bool renderer_wants(const Renderer *renderer, Vec3 centre, double radius_m);

// Between these two, more may be drawn against the world's depths.
RenderFigures renderer_draw(Renderer *renderer);
void renderer_end(Renderer *renderer);
