#include "view/gfx/renderer.h"

#include "view/gfx/patches.h"
#include "view/gfx/program.h"
#include "view/gfx/shaders.h"
#include "view/gfx/targets.h"

#include <cglm/cglm.h>

#define OVERLAY_DEPTH_M 600.0 // toward the light and away from it
#define PAINT_HEADLIGHT 0xE6DEC4

struct Renderer {
    GLuint materials[OVERLAY_COUNT][MATERIAL_COUNT]; // 0 until first needed
    GLuint overlay_programs[OVERLAY_COUNT];
    GLuint sky_programs[2]; // without stars and with them
    GLuint grain;
    GLuint no_vertices;
    GLuint copy_buffer;
    Model shade, pool, beam;
    Target overlay_maps[OVERLAY_COUNT];
    Target picture; // where the window itself will not do

    Shot shot;
    mat4 overlay_matrix;
    Axes overlay_axes; // look at its middle, from the light's side
    double overlay_m;  // from there to its edge
    int32_t overlay_texels;
    Overlay overlay;
    ARRAY(Model *) queues[PASS_COUNT];
    Copies copies;
    RenderFigures figures;
};

Renderer *renderer_create(void) {
    Renderer *renderer = NEW(Renderer, 1);
    renderer->shade = patch_make_shade();
    renderer->pool = patch_make_pool();
    renderer->beam = patch_make_beam();
    renderer->overlay_programs[OVERLAY_SHADOWS] = shaders_overlay(OVERLAY_SHADOWS);
    renderer->overlay_programs[OVERLAY_LAMPS] = shaders_overlay(OVERLAY_LAMPS);
    renderer->sky_programs[false] = shaders_sky(false);
    renderer->sky_programs[true] = shaders_sky(true);
    renderer->grain = shaders_grain_texture();
    glGenVertexArrays(1, &renderer->no_vertices);
    glGenBuffers(1, &renderer->copy_buffer);
    return renderer;
}

// What lies on the graphics card goes with the window's context.
void renderer_free(Renderer *renderer) {
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        ARRAY_FREE(&renderer->queues[pass]);
    }
    ARRAY_FREE(&renderer->copies);
    model_free(&renderer->shade);
    model_free(&renderer->pool);
    model_free(&renderer->beam);
    free(renderer);
}

static Pass overlay_pass(Overlay overlay) {
    static const Pass passes[OVERLAY_COUNT] = {PASS_COUNT, PASS_SHADOW, PASS_LAMPS};
    return passes[overlay];
}

static double overlay_texel_m(const Renderer *renderer) {
    return 2 * renderer->overlay_m / MAXIMUM(renderer->overlay_texels, 1);
}

static void set_row(mat4 matrix, uint32_t row, Vec3 axis, Vec3 centre) {
    matrix[0][row] = (float)axis.x;
    matrix[1][row] = (float)axis.y;
    matrix[2][row] = (float)axis.z;
    matrix[3][row] = (float)-vec3_dot(axis, centre);
}

static void aim_overlay(Renderer *renderer, Vec3 source, double reach_m, int32_t texels) {
    renderer->overlay_m = reach_m;
    renderer->overlay_texels = texels;
    const Axes *eye = &renderer->shot.lens.eye;
    const double texel_m = overlay_texel_m(renderer);
    Axes light = axes_between(source, (Vec3){0});
    // Moving by whole texels keeps the edges of shadows still.
    Vec3 centre = axes_point(eye, reach_m * 0.7, 0, 0);
    centre = vec3_step(centre, light.left, -fmod(vec3_dot(centre, light.left), texel_m));
    light.origin = vec3_step(centre, light.up, -fmod(vec3_dot(centre, light.up), texel_m));
    renderer->overlay_axes = light;

    const Vec3 from_eye = vec3_from_to(eye->origin, light.origin);
    glm_mat4_identity(renderer->overlay_matrix);
    set_row(renderer->overlay_matrix, 0, vec3_times(light.left, -1 / reach_m), from_eye);
    set_row(renderer->overlay_matrix, 1, vec3_times(light.up, 1 / reach_m), from_eye);
    set_row(renderer->overlay_matrix, 2, vec3_times(light.forward, 1 / OVERLAY_DEPTH_M), from_eye);
}

void renderer_begin(Renderer *renderer, const Shot *shot) {
    const Quality *quality = shot->quality;
    renderer->shot = *shot;
    renderer->figures = (RenderFigures){0};
    renderer->overlay = OVERLAY_NONE;
    if (shot->daylight.lamps > 0 && quality->lamps_texels > 0) {
        renderer->overlay = OVERLAY_LAMPS;
        aim_overlay(renderer, (Vec3){0, 0, 1}, quality->lamps_m, quality->lamps_texels);
    } else if (shot->daylight.shade > 0 && quality->shadow_texels > 0) {
        renderer->overlay = OVERLAY_SHADOWS;
        aim_overlay(renderer, shot->daylight.source, quality->shadow_m, quality->shadow_texels);
    }
}

const Shot *renderer_shot(const Renderer *renderer) {
    return &renderer->shot;
}

static bool pass_wants(const Renderer *renderer, Pass pass, Vec3 centre, double radius_m) {
    if (pass == PASS_PICTURE) {
        return lens_sees(&renderer->shot.lens, centre, radius_m);
    }
    const Axes *light = &renderer->overlay_axes;
    const Vec3 offset = vec3_from_to(light->origin, centre);
    const double reach_m = renderer->overlay_m + radius_m;
    return pass == overlay_pass(renderer->overlay) &&
           fabs(vec3_dot(offset, light->left)) < reach_m &&
           fabs(vec3_dot(offset, light->up)) < reach_m;
}

bool renderer_wants(const Renderer *renderer, Vec3 centre, double radius_m) {
    return pass_wants(renderer, PASS_PICTURE, centre, radius_m) ||
           pass_wants(renderer, PASS_SHADOW, centre, radius_m);
}

static Copy copy_at(const Axes *axes, Vec3 eye, Paint tint) {
    const Vec3 columns[] = {axes->forward, axes->left, axes->up, vec3_from_to(eye, axes->origin)};
    Copy copy = {.tint = {(uint8_t)(tint >> 16), (uint8_t)(tint >> 8), (uint8_t)tint}};
    for (uint32_t i = 0; i < COUNT_OF(columns); i++) {
        copy.rows[0][i] = (float)columns[i].x;
        copy.rows[1][i] = (float)columns[i].y;
        copy.rows[2][i] = (float)columns[i].z;
    }
    return copy;
}

void renderer_add(Renderer *renderer, Model *model, const Axes *axes, Paint tint, Showing showing) {
    const Vec3 centre = axes_point(axes, model->centre.x, model->centre.y, model->centre.z);
    const double stretch = fmax(vec3_dot(axes->forward, axes->forward), 1);
    const double radius_m = model->radius_m * sqrt(stretch);
    for (Pass pass = 0; pass < PASS_COUNT && model->index_count > 0; pass++) {
        if ((showing & 1U << pass) == 0 || !pass_wants(renderer, pass, centre, radius_m)) {
            continue;
        }
        if (model->copies[pass].count == 0) {
            ARRAY_PUSH(&renderer->queues[pass], model);
        }
        ARRAY_PUSH(&model->copies[pass], copy_at(axes, renderer->shot.lens.eye.origin, tint));
    }
}

void renderer_add_shade(Renderer *renderer, const Axes *base, Vec3 size_m) {
    const Daylight *daylight = &renderer->shot.daylight;
    if (renderer->overlay == OVERLAY_SHADOWS) {
        return;
    }
    const double slant = -vec3_dot(daylight->source, base->left) / fmax(daylight->source.z, 0.6);
    const double aside_m = slant * size_m.z * 0.8 * daylight->shade;
    const Axes axes = axes_scaled(axes_moved(*base, 0, aside_m / 2, 0),
                                  (Vec3){size_m.x / 2, (size_m.y + fabs(aside_m)) / 2, 1});
    renderer_add(renderer, &renderer->shade, &axes, PAINT_WHITE, SHOW_BODY);
}

void renderer_add_pool(Renderer *renderer, Vec3 centre, double radius_m, Paint colour) {
    const Axes axes = {centre, {radius_m, 0, 0}, {0, radius_m, 0}, {0, 0, 1}};
    renderer_add(renderer, &renderer->pool, &axes, colour, SHOW_LIGHT);
}

void renderer_add_beam(Renderer *renderer, const Axes *lamp) {
    renderer_add(renderer, &renderer->beam, lamp, PAINT_HEADLIGHT, SHOW_LIGHT);
}

static void upload_copies(Renderer *renderer, Pass pass) {
    renderer->copies.count = 0;
    ARRAY_EACH (Model *, model, &renderer->queues[pass]) {
        ARRAY_APPEND(&renderer->copies, (*model)->copies[pass].items, (*model)->copies[pass].count);
    }
    glBindBuffer(GL_ARRAY_BUFFER, renderer->copy_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->copies.count * sizeof(Copy)),
                 renderer->copies.items, GL_STREAM_DRAW);
}

// MATERIAL_COUNT draws every material.
static void draw_queue(Renderer *renderer, Pass pass, Material material) {
    uint32_t first = 0;
    ARRAY_EACH (Model *, model, &renderer->queues[pass]) {
        const uint32_t count = (*model)->copies[pass].count;
        if (material == MATERIAL_COUNT || material == (*model)->material) {
            model_draw(*model, first, count);
            renderer->figures.draw_calls++;
            renderer->figures.triangles += count * (*model)->index_count / 3;
        }
        first += count;
    }
}

static void set_matrix(GLuint program, const char *name, mat4 matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix[0]);
}

static void draw_overlay(Renderer *renderer) {
    const GLuint program = renderer->overlay_programs[renderer->overlay];
    Target *map = &renderer->overlay_maps[renderer->overlay];
    glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT_OVERLAY);
    if (renderer->overlay == OVERLAY_SHADOWS) {
        target_use_shadow_map(map, renderer->overlay_texels);
    } else {
        target_use_light_map(map, renderer->overlay_texels);
        // Each lamp adds less where there is light already, so that many do not dazzle.
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    }
    glBindTexture(GL_TEXTURE_2D, map->texture);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    set_matrix(program, "matrix", renderer->overlay_matrix);
    upload_copies(renderer, overlay_pass(renderer->overlay));
    draw_queue(renderer, overlay_pass(renderer->overlay), MATERIAL_COUNT);
    glDisable(GL_BLEND);
}

static bool is_queued(const Renderer *renderer, Material material) {
    ARRAY_EACH (Model *, model, &renderer->queues[PASS_PICTURE]) {
        if ((*model)->material == material) {
            return true;
        }
    }
    return false;
}

static void draw_material(Renderer *renderer, Material material) {
    if (!is_queued(renderer, material)) {
        return;
    }
    const Shot *shot = &renderer->shot;
    GLuint *program = &renderer->materials[renderer->overlay][material];
    *program = *program != 0 ? *program : shaders_material(material, renderer->overlay);
    glUseProgram(*program);
    set_matrix(*program, "matrix", renderer->shot.lens.matrix);
    set_matrix(*program, "overlay_matrix", renderer->overlay_matrix);
    shaders_set_daylight(*program, &shot->daylight);
    program_set_vector(*program, "reach",
                       (Vec3){shot->sight_m, overlay_texel_m(renderer), shot->daylight.clear_m});
    program_set_vector(*program, "tiled", (Vec3){shot->quality->sight_m, 0, 0});
    draw_queue(renderer, PASS_PICTURE, material);
}

static void draw_decals(Renderer *renderer) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-0.5F, -2);
    glDepthMask(GL_FALSE);
    draw_material(renderer, MATERIAL_TRACK);
    draw_material(renderer, MATERIAL_SHADE);
    glDepthMask(GL_TRUE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
}

static void draw_sky(const Renderer *renderer) {
    const Lens *lens = &renderer->shot.lens;
    const GLuint program = renderer->sky_programs[renderer->shot.daylight.stars > 0];
    glUseProgram(program);
    program_set_vector(program, "forward", vec3_times(lens->eye.forward, lens->zoom));
    program_set_vector(program, "right", vec3_times(lens->eye.left, -lens->size.x / 2));
    program_set_vector(program, "up", vec3_times(lens->eye.up, lens->size.y / 2));
    shaders_set_daylight(program, &renderer->shot.daylight);
    glBindVertexArray(renderer->no_vertices);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * SKY_CELLS + 2, SKY_CELLS);
}

static bool needs_own_picture(const Quality *quality) {
    return quality->samples > 0 || quality->sharpness < 1;
}

static void draw_picture(Renderer *renderer) {
    const Shot *shot = &renderer->shot;
    if (needs_own_picture(shot->quality)) {
        const double sharpness = shot->quality->sharpness;
        target_use_picture(&renderer->picture, (int32_t)ceil(shot->width_px * sharpness),
                           (int32_t)ceil(shot->height_px * sharpness), shot->quality->samples);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, shot->width_px, shot->height_px);
    }
    const Vec3 haze = shot->daylight.haze;
    glClearColor((float)haze.x, (float)haze.y, (float)haze.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT_GRAIN);
    glBindTexture(GL_TEXTURE_2D, renderer->grain);
    upload_copies(renderer, PASS_PICTURE);
    draw_material(renderer, MATERIAL_SMOOTH);
    draw_material(renderer, MATERIAL_FACADE);
    draw_material(renderer, MATERIAL_GRAINY);
    draw_material(renderer, MATERIAL_MAPPED);
    draw_material(renderer, MATERIAL_DISTANT);
    if (!shot->underground) {
        draw_sky(renderer);
    }
    draw_decals(renderer);
}

RenderFigures renderer_draw(Renderer *renderer) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    if (renderer->overlay != OVERLAY_NONE) {
        draw_overlay(renderer);
    }
    draw_picture(renderer);
    glDisable(GL_CULL_FACE);
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        ARRAY_EACH (Model *, model, &renderer->queues[pass]) {
            (*model)->copies[pass].count = 0;
        }
        renderer->queues[pass].count = 0;
    }
    return renderer->figures;
}

void renderer_end(Renderer *renderer) {
    glDisable(GL_DEPTH_TEST);
    if (needs_own_picture(renderer->shot.quality)) {
        target_resolve(&renderer->picture, renderer->shot.width_px, renderer->shot.height_px);
    }
}
