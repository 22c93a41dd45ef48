#include "view/gfx/shaders.h"

#include "view/gfx/noise.h"
#include "view/gfx/program.h"

#define GRAIN_TEXELS 256

#define MODEL_INPUTS                              \
    "layout(location = 0) in vec3 at;\n"          \
    "layout(location = 1) in vec3 normal;\n"      \
    "layout(location = 2) in vec4 paint;\n"       \
    "layout(location = 3) in vec2 mark;\n"        \
    "layout(location = 4) in mat3x4 placement;\n" \
    "layout(location = 7) in vec3 tint;\n"        \
    "uniform mat4 matrix;\n"

static const char surface_vertex[] = MODEL_INPUTS
    "uniform mat4 shadow_matrix;\n"
    "uniform vec3 sun, reach;\n" // reach: of sight, and of one shadow texel
    "out vec3 colour, light, grain_at, shadow_at;\n"
    "out vec2 track_at;\n"
    "void main() {\n"
    "    vec3 place = vec4(at, 1) * placement;\n"
    "    vec3 facing = normalize(vec4(normal, 0) * placement);\n"
    "    int finish = int(paint.a * 255 + 0.5);\n"
    "    float far = length(place) / reach.x;\n"
    "    float haze = min(1, far * (0.4 + 0.6 * far * far));\n"
    "    colour = finish == 1 || finish == 2 ? paint.rgb * tint : paint.rgb;\n"
    "    if (finish == 3) {\n"
    "        float glance = 1 - abs(dot(facing, normalize(place)));\n"
    "        colour = mix(colour, vec3(0.6, 0.72, 0.85), 0.1 + 0.45 * glance * glance * glance);\n"
    "    }\n"
    "    float fill = 0.16 * abs(dot(facing.xy, normalize(place).xy));\n" // keeps shade readable
    "    light = vec3(0.62 + fill, 0.56 * max(0, dot(facing, sun)), haze);\n"
    "    if (finish == 2) light = vec3(1.15, 0, haze / 2);\n"
    "    vec2 spread = at.xy + at.z * vec2(0.6, 0.8) * (1 - abs(facing.z));\n"
    "    grain_at = finish == 4 ? vec3(spread / 32, 0.5) : vec3(spread / 8, finish == 5);\n"
    "    track_at = mark;\n"
    "    shadow_at = (shadow_matrix * vec4(place + facing * reach.y * 1.5, 1)).xyz / 2 + 0.5;\n"
    "    gl_Position = matrix * vec4(place, 1);\n"
    "}\n";

static const char surface_fragment[] =
    "uniform sampler2D grain;\n"
    "uniform sampler2DShadow shadows;\n"
    "uniform vec3 haze;\n"
    "in vec3 colour, light, grain_at, shadow_at;\n"
    "in vec2 track_at;\n"
    "out vec4 pixel;\n"
    // The share of a pixel that a stripe covers. It keeps thin lines from flickering.
    "float stripe(float x, float half_width, float blur) {\n"
    "    return max(0, min(x + blur / 2, half_width) - max(x - blur / 2, -half_width)) / blur;\n"
    "}\n"
    "void main() {\n"
    "    vec4 base = vec4(colour, 1);\n"
    "    float sunlit = light.y;\n"
    "#ifdef GRAINY\n"
    "    base.rgb *= 1 + (texture(grain, grain_at.xy).r - 0.5) * grain_at.z;\n"
    "#endif\n"
    "#ifdef TRACK\n"
    "    vec2 blur = fwidth(track_at) + 1e-4;\n"
    "    float sleeper = mix(stripe(fract(track_at.x) - 0.5, 0.2, blur.x), 0.4,\n"
    "                        smoothstep(0.25, 0.7, blur.x)) * stripe(track_at.y, 1.25, blur.y);\n"
    "    float rail = stripe(track_at.y - 0.75, 0.08, blur.y) +\n"
    "                 stripe(track_at.y + 0.75, 0.08, blur.y);\n"
    "    base.a = rail + sleeper * (1 - rail);\n"
    "    base.rgb = mix(colour, vec3(0.2, 0.16, 0.14), rail / max(base.a, 1e-4));\n"
    "#endif\n"
    "#ifdef SHADE\n"
    "    base = vec4(0, 0.02, 0.06, 0.42);\n"
    "#endif\n"
    "#ifdef SHADOWED\n"
    "    vec2 edge = abs(shadow_at.xy - 0.5);\n"
    "    float beyond = clamp(max(edge.x, edge.y) * 12 - 5, 0, 1);\n"
    "    sunlit *= max(texture(shadows, shadow_at), beyond);\n"
    "#endif\n"
    "    vec3 lit = base.rgb * (light.x * vec3(0.94, 0.99, 1.08) + sunlit * vec3(1.1, 1, 0.84));\n"
    "    pixel = vec4(mix(lit, haze, light.z), base.a);\n"
    "}\n";

static const char shadow_vertex[] =
    MODEL_INPUTS "void main() { gl_Position = matrix * vec4(vec4(at, 1) * placement, 1); }\n";

// One triangle that covers the picture, behind everything else.
static const char sky_vertex[] = "uniform vec3 forward, right, up;\n"
                                 "out vec3 ray;\n"
                                 "void main() {\n"
                                 "    vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;\n"
                                 "    ray = forward + right * at.x + up * at.y;\n"
                                 "    gl_Position = vec4(at, 1, 1);\n"
                                 "}\n";

static const char sky_fragment[] =
    "uniform sampler2D grain;\n"
    "uniform vec3 sun, haze;\n"
    "in vec3 ray;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 toward = normalize(ray);\n"
    "    float height = max(toward.z, 0);\n"
    "    vec3 colour = mix(haze, vec3(0.22, 0.45, 0.84), height / (height + 0.25));\n"
    "    float cloud = textureLod(grain, toward.xy / (height + 0.12) * 0.11, 0).g;\n"
    "    float cover = smoothstep(0.52, 0.7, cloud) * min(1, height * 9);\n"
    "    colour = mix(colour, vec3(1.32 - cloud / 2), cover * 0.9);\n"
    "    float glare = 0.0006 / (1.0003 - dot(toward, sun));\n"
    "    pixel = vec4(colour + glare * vec3(1, 0.9, 0.7), 1);\n"
    "}\n";

static GLuint with_textures(GLuint program) {
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "grain"), TEXTURE_UNIT_GRAIN);
    glUniform1i(glGetUniformLocation(program, "shadows"), TEXTURE_UNIT_SHADOW);
    return program;
}

GLuint shaders_surface(Surface surface, bool shadowed) {
    static const char *const names[SURFACE_COUNT] = {"SMOOTH", "GRAINY", "TRACK", "SHADE"};
    char *defines =
        text_format("#define %s\n%s", names[surface], shadowed ? "#define SHADOWED\n" : "");
    const GLuint program = program_make(defines, surface_vertex, surface_fragment);
    free(defines);
    return with_textures(program);
}

GLuint shaders_shadow(void) {
    return program_make("", shadow_vertex, "void main() {}\n");
}

GLuint shaders_sky(void) {
    return with_textures(program_make("", sky_vertex, sky_fragment));
}

// Sums noise of ever finer scale, each `gain` times as strong as the last.
static uint8_t layered_noise(uint32_t x, uint32_t y, uint32_t coarsest, double gain) {
    double sum = 0;
    double total = 0;
    double weight = 1;
    for (uint32_t period = coarsest; period <= GRAIN_TEXELS; period *= 2) {
        const double scale = (double)period / GRAIN_TEXELS;
        sum += weight * noise_at((Vec2){x * scale, y * scale}, period, period + coarsest);
        total += weight;
        weight *= gain;
    }
    return (uint8_t)(sum / total * UINT8_MAX);
}

GLuint shaders_grain_texture(void) {
    uint8_t *texels = NEW(uint8_t, (size_t)GRAIN_TEXELS * GRAIN_TEXELS * 4);
    for (size_t i = 0; i < (size_t)GRAIN_TEXELS * GRAIN_TEXELS; i++) {
        const uint32_t x = i % GRAIN_TEXELS;
        const uint32_t y = (uint32_t)(i / GRAIN_TEXELS);
        texels[i * 4] = layered_noise(x, y, 16, 1.4);
        texels[i * 4 + 1] = layered_noise(x, y, 8, 0.5);
    }
    const GLuint texture = program_texture(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, GRAIN_TEXELS, GRAIN_TEXELS, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(texels);
    return texture;
}
