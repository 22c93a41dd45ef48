#include "view/gfx/model.h"

#include "view/gfx/program.h"

// As the vertex shader numbers them.
typedef enum {
    INPUT_AT,
    INPUT_NORMAL,
    INPUT_PAINT,
    INPUT_UV,
    INPUT_ROWS,
    INPUT_TINT = INPUT_ROWS + 3,
} ShaderInput;

static void measure(Model *model, const Shape *shape) {
    Vec3 low = {INFINITY, INFINITY, INFINITY};
    Vec3 high = vec3_times(low, -1);
    ARRAY_EACH (const Vertex, vertex, &shape->vertices) {
        const float *at = vertex->at;
        low = (Vec3){fmin(low.x, at[0]), fmin(low.y, at[1]), fmin(low.z, at[2])};
        high = (Vec3){fmax(high.x, at[0]), fmax(high.y, at[1]), fmax(high.z, at[2])};
    }
    model->centre = vec3_between(low, high, 0.5);
    model->radius_m = vec3_apart(low, high) / 2;
}

static void upload(Model *model, const Shape *shape) {
    glGenVertexArrays(1, &model->vertex_array);
    glGenBuffers(2, model->buffers);
    glBindVertexArray(model->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, model->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shape->vertices.count * sizeof(Vertex)),
                 shape->vertices.items, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(shape->indices.count * sizeof(uint32_t)),
                 shape->indices.items, GL_STATIC_DRAW);
    program_input(INPUT_AT, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, at));
    program_input(INPUT_NORMAL, 4, GL_BYTE, sizeof(Vertex), offsetof(Vertex, normal));
    program_input(INPUT_PAINT, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, paint));
    program_input(INPUT_UV, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
    for (GLuint input = INPUT_ROWS; input <= INPUT_TINT; input++) {
        glVertexAttribDivisor(input, 1);
    }
}

Model model_make(Shape *shape, Material material) {
    Model model = {.material = material, .index_count = shape->indices.count};
    if (model.index_count > 0) {
        measure(&model, shape);
        upload(&model, shape);
    }
    shape_free(shape);
    return model;
}

void model_set_texture(Model *model, const uint8_t *texels, uint32_t side) {
    glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT_MODEL);
    model->texture = program_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)side, (GLsizei)side, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    glActiveTexture(GL_TEXTURE0);
}

void model_free(Model *model) {
    if (model->texture != 0) {
        glDeleteTextures(1, &model->texture);
    }
    if (model->index_count > 0) {
        glDeleteVertexArrays(1, &model->vertex_array);
        glDeleteBuffers(2, model->buffers);
    }
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++) {
        ARRAY_FREE(&model->copies[pass]);
    }
    *model = (Model){0};
}

void model_draw(const Model *model, uint32_t first, uint32_t count) {
    const size_t start = first * sizeof(Copy);
    if (model->texture != 0) {
        glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT_MODEL);
        glBindTexture(GL_TEXTURE_2D, model->texture);
        glActiveTexture(GL_TEXTURE0);
    }
    glBindVertexArray(model->vertex_array);
    for (uint32_t row = 0; row < 3; row++) {
        program_input(INPUT_ROWS + row, 4, GL_FLOAT, sizeof(Copy), start + row * sizeof(float[4]));
    }
    program_input(INPUT_TINT, 4, GL_UNSIGNED_BYTE, sizeof(Copy), start + offsetof(Copy, tint));
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)model->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)count);
}
