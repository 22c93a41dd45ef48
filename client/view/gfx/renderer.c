#include "view/gfx/renderer.h"

#include "view/gfx/program.h"
#include "view/gfx/shaders.h"
#include "view/gfx/targets.h"

#include <cglm/cglm.h>

#define SHADOW_DEPTH_M 600.0 // toward the sun and away from it

static const Vec3 sun = {-0.42, -0.62, 0.6627}; // unit, in the south-west
static const Vec3 day_haze = {0.78, 0.85, 0.92};
static const Vec3 tunnel_haze = {0.05, 0.05, 0.06};

struct Renderer {
    GLuint surfaces[2][SURFACE_COUNT]; // without shadows and with them
    GLuint shadow_program;
    GLuint sky_program;
    GLuint grain;
    GLuint no_vertices;
    GLuint copy_buffer;
    Model shade;
    Target shadow_map;
    Target multisampled;

    Shot shot;
    Axes sunlight; // looks at the middle of the shadows, from the sun's side
    mat4 shadow_matrix;
    ARRAY(Model *) queues[PASS_COUNT];
    Copies copies;
    RenderFigures figures;
};

static Model make_shade(void) {
    Shape shape = shape_begin((Vec3){0});
    shape_quad(&shape, (Vec3){-1, -1, 0}, (Vec3){1, -1, 0}, (Vec3){1, 1, 0}, (Vec3){-1, 1, 0});
    return model_make(&shape, SURFACE_SHADE);
}

Renderer *renderer_create(void) {
    Renderer *renderer = NEW(Renderer, 1);
    renderer->shade = make_shade();
    for (Surface surface = 0; surface < SURFACE_COUNT; surface++) {
        renderer->surfaces[false][surface] = shaders_surface(surface, false);
        renderer->surfaces[true][surface] = shaders_surface(surface, true);
    }
    renderer->shadow_program = shaders_shadow();
    renderer->sky_program = shaders_sky();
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
    free(renderer);
}

static bool has_shadows(const Renderer *renderer) {
    return renderer->shot.quality->shadow_texels > 0 && !renderer->shot.underground;
}

static double shadow_texel_m(const Quality *quality) {
    return 2 * quality->shadow_m / MAXIMUM(quality->shadow_texels, 1);
}

static void set_row(mat4 matrix, uint32_t row, Vec3 axis, Vec3 centre) {
    matrix[0][row] = (float)axis.x;
    matrix[1][row] = (float)axis.y;
    matrix[2][row] = (float)axis.z;
    matrix[3][row] = (float)-vec3_dot(axis, centre);
}

static void aim_sunlight(Renderer *renderer) {
    const Axes *eye = &renderer->shot.lens.eye;
    const double reach_m = renderer->shot.quality->shadow_m;
    const double texel_m = shadow_texel_m(renderer->shot.quality);
    Axes light = axes_between(sun, (Vec3){0});
    // Moving by whole texels keeps the edges of shadows still.
    Vec3 centre = axes_point(eye, reach_m * 0.7, 0, 0);
    centre = vec3_step(centre, light.left, -fmod(vec3_dot(centre, light.left), texel_m));
    light.origin = vec3_step(centre, light.up, -fmod(vec3_dot(centre, light.up), texel_m));
    renderer->sunlight = light;

    const Vec3 from_eye = vec3_from_to(eye->origin, light.origin);
    glm_mat4_identity(renderer->shadow_matrix);
    set_row(renderer->shadow_matrix, 0, vec3_times(light.left, -1 / reach_m), from_eye);
    set_row(renderer->shadow_matrix, 1, vec3_times(light.up, 1 / reach_m), from_eye);
    set_row(renderer->shadow_matrix, 2, vec3_times(light.forward, 1 / SHADOW_DEPTH_M), from_eye);
}

void renderer_begin(Renderer *renderer, const Shot *shot) {
    renderer->shot = *shot;
    renderer->figures = (RenderFigures){0};
    if (has_shadows(renderer)) {
        aim_sunlight(renderer);
    }
}

const Shot *renderer_shot(const Renderer *renderer) {
    return &renderer->shot;
}

static bool pass_wants(const Renderer *renderer, Pass pass, Vec3 centre, double radius_m) {
    if (pass == PASS_PICTURE) {
        return lens_sees(&renderer->shot.lens, centre, radius_m);
    }
    const Vec3 offset = vec3_from_to(renderer->sunlight.origin, centre);
    const double reach_m = renderer->shot.quality->shadow_m + radius_m;
    return has_shadows(renderer) && fabs(vec3_dot(offset, renderer->sunlight.left)) < reach_m &&
           fabs(vec3_dot(offset, renderer->sunlight.up)) < reach_m;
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
    if (renderer->shot.quality->shadow_texels > 0 || renderer->shot.underground) {
        return;
    }
    const double aside_m = -vec3_dot(sun, base->left) / sun.z * size_m.z * 0.8;
    Axes axes = axes_moved(*base, 0, aside_m / 2, 0);
    axes.forward = vec3_times(axes.forward, size_m.x / 2);
    axes.left = vec3_times(axes.left, (size_m.y + fabs(aside_m)) / 2);
    renderer_add(renderer, &renderer->shade, &axes, PAINT_WHITE, SHOW_BODY);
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

// SURFACE_COUNT draws every surface.
static void draw_queue(Renderer *renderer, Pass pass, Surface surface) {
    uint32_t first = 0;
    ARRAY_EACH (Model *, model, &renderer->queues[pass]) {
        const uint32_t count = (*model)->copies[pass].count;
        if (surface == SURFACE_COUNT || surface == (*model)->surface) {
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

static void draw_shadows(Renderer *renderer) {
    glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT_SHADOW);
    target_use_shadow_map(&renderer->shadow_map, renderer->shot.quality->shadow_texels);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(renderer->shadow_program);
    set_matrix(renderer->shadow_program, "matrix", renderer->shadow_matrix);
    upload_copies(renderer, PASS_SHADOW);
    draw_queue(renderer, PASS_SHADOW, SURFACE_COUNT);
}

static void draw_surface(Renderer *renderer, Surface surface) {
    const Quality *quality = renderer->shot.quality;
    const GLuint program = renderer->surfaces[has_shadows(renderer)][surface];
    const bool underground = renderer->shot.underground;
    glUseProgram(program);
    set_matrix(program, "matrix", renderer->shot.lens.matrix);
    set_matrix(program, "shadow_matrix", renderer->shadow_matrix);
    program_set_vector(program, "sun", sun);
    program_set_vector(program, "haze", underground ? tunnel_haze : day_haze);
    program_set_vector(program, "reach",
                       (Vec3){underground ? 350 : quality->sight_m, shadow_texel_m(quality), 0});
    draw_queue(renderer, PASS_PICTURE, surface);
}

static void draw_marks(Renderer *renderer) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-0.5F, -2);
    glDepthMask(GL_FALSE);
    draw_surface(renderer, SURFACE_TRACK);
    draw_surface(renderer, SURFACE_SHADE);
    glDepthMask(GL_TRUE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
}

static void draw_sky(const Renderer *renderer) {
    const Lens *lens = &renderer->shot.lens;
    const GLuint program = renderer->sky_program;
    glUseProgram(program);
    program_set_vector(program, "forward", vec3_times(lens->eye.forward, lens->zoom));
    program_set_vector(program, "right", vec3_times(lens->eye.left, -lens->size.x / 2));
    program_set_vector(program, "up", vec3_times(lens->eye.up, lens->size.y / 2));
    program_set_vector(program, "sun", sun);
    program_set_vector(program, "haze", day_haze);
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_picture(Renderer *renderer) {
    const Shot *shot = &renderer->shot;
    if (shot->quality->samples > 0) {
        target_use_multisampled(&renderer->multisampled, shot->width_px, shot->height_px,
                                shot->quality->samples);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, shot->width_px, shot->height_px);
    }
    glClearColor((float)tunnel_haze.x, (float)tunnel_haze.y, (float)tunnel_haze.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT_GRAIN);
    glBindTexture(GL_TEXTURE_2D, renderer->grain);
    upload_copies(renderer, PASS_PICTURE);
    draw_surface(renderer, SURFACE_SMOOTH);
    draw_surface(renderer, SURFACE_GRAINY);
    if (!shot->underground) {
        draw_sky(renderer);
    }
    draw_marks(renderer);
}

RenderFigures renderer_draw(Renderer *renderer) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    if (has_shadows(renderer)) {
        draw_shadows(renderer);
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
    if (renderer->shot.quality->samples > 0) {
        target_resolve(&renderer->multisampled);
    }
}
