// OpenGL 3.3 or WebGL2. The window uses only what they share, and its shaders only what GLSL 3.30
// and GLSL ES 3.00 do: above all, an integer never stands for a float.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define SHADER_PREAMBLE \
    "#version 300 es\nprecision highp float;\nprecision highp sampler2DShadow;\n"
#define OPENGL_NAME "WebGL2"
#define WINDOW_FORMAT GL_RGB8
#else
#include <epoxy/gl.h>
#define SHADER_PREAMBLE "#version 330 core\n"
#define OPENGL_NAME "OpenGL 3.3"
#define WINDOW_FORMAT GL_RGBA8
#endif
