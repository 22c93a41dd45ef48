// A mesh on the graphics card. All its copies in a frame are drawn by one call.
#pragma once

#include "view/geometry/shape.h"

#include "view/platform/gl.h"

typedef enum {
    MATERIAL_SMOOTH,
    MATERIAL_FACADE,  // walls, with windows drawn on them by the vertices' uv
    MATERIAL_GRAINY,  // may have grass and stone, which cost a texture look-up
    MATERIAL_MAPPED,  // ground, coloured by the model's texture at the vertices' uv
    MATERIAL_DISTANT, // ground that sinks out of sight where other tiles are drawn
    MATERIAL_TRACK,   // sleepers and rails, drawn on what lies under them by the vertices' uv
    MATERIAL_SHADE,   // darkens what lies under it
    MATERIAL_COUNT,
} Material;

typedef enum {
    PASS_PICTURE,
    PASS_SHADOW,
    PASS_LAMPS,
    PASS_COUNT,
} Pass;

typedef struct {
    float rows[3][4]; // from the model's axes to the eye's place
    uint8_t tint[4];
} Copy;

typedef ARRAY(Copy) Copies;

// A zeroed model is empty, and draws nothing.
typedef struct {
    Material material;
    GLuint vertex_array;
    GLuint buffers[2];
    GLuint texture; // or 0
    uint32_t index_count;
    Vec3 centre; // of a sphere that holds it
    double radius_m;
    Copies copies[PASS_COUNT]; // of this frame
} Model;

// Frees the shape.
Model model_make(Shape *shape, Material material);

// A square of red, green, blue and the share that is water, in rows from the south-west.
void model_set_texture(Model *model, const uint8_t *texels, uint32_t side);
void model_free(Model *model);

// The copies lie in the bound array buffer, from `first` on.
void model_draw(const Model *model, uint32_t first, uint32_t count);
