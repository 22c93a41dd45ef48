// Shader programs and textures.
#pragma once

#include "view/geometry/space.h"

#include "view/platform/gl.h"

// `defines` goes before both sources. They are part of the client, so one that fails is a fault.
GLuint program_make(const char *defines, const char *vertex_source, const char *fragment_source);

// Feeds a vertex input from the bound array buffer. Bytes are scaled to 1.
void program_input(GLuint input, GLint count, GLenum type, size_t stride, size_t offset);

// The program must be in use.
void program_set_vector(GLuint program, const char *name, Vec3 value);

// Leaves the new texture bound, with no image yet.
GLuint program_texture(GLint shrinking_filter, GLint wrap);

typedef enum {
    TEXTURE_UNIT_GRAIN,
    TEXTURE_UNIT_OVERLAY,
    TEXTURE_UNIT_MODEL,
} TextureUnit;
