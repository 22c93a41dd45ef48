#include "view/gfx/program.h"

static void attach(GLuint program, GLenum kind, const char *defines, const char *source) {
    const char *parts[] = {SHADER_PREAMBLE, defines, source};
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char complaint[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof complaint, NULL, complaint);
    REQUIRE(compiled, complaint);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_make(const char *defines, const char *vertex_source, const char *fragment_source) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, defines, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, defines, fragment_source);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    char complaint[1024] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof complaint, NULL, complaint);
    REQUIRE(linked, complaint);
    return program;
}

void program_input(GLuint input, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(input);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glVertexAttribPointer(input, count, type, type != GL_FLOAT, (GLsizei)stride, (void *)offset);
}

void program_set_vector(GLuint program, const char *name, Vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), (float)value.x, (float)value.y,
                (float)value.z);
}

GLuint program_texture(GLint shrinking_filter, GLint wrap) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}
