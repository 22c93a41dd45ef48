#include "view/gfx/shaders.h"

#include "view/gfx/noise.h"
#include "view/gfx/program.h"

#define GRAIN_TEXELS 256
#define CLOUD_LAP_S 2400.0 // a whole number of them make a day

#define MODEL_INPUTS                              \
    "layout(location = 0) in vec3 at;\n"          \
    "layout(location = 1) in vec3 normal;\n"      \
    "layout(location = 2) in vec4 paint;\n"       \
    "layout(location = 3) in vec2 mark;\n"        \
    "layout(location = 4) in mat3x4 placement;\n" \
    "layout(location = 7) in vec3 tint;\n"        \
    "uniform mat4 matrix;\n"

// The colour of the air along a unit direction. The land fades to it where the sky begins with it.
#define AIR                                                   \
    "uniform vec3 sun, haze, glow;\n"                         \
    "vec3 air(vec3 toward) {\n"                               \
    "    float sunward = 0.5 + 0.5 * dot(toward, sun);\n"     \
    "    return haze + glow * sunward * sunward * sunward;\n" \
    "}\n"

static const char surface_vertex[] = MODEL_INPUTS AIR
    "uniform mat4 overlay_matrix;\n"
    "uniform vec3 source, direct, ambient;\n"
    "uniform vec3 reach;\n"    // of sight, of one texel of the overlay, and of sight in the fog
    "uniform vec3 strength;\n" // of shadows, lamps and stars
    "out vec3 colour, base_light, sun_light, grain_at, overlay_at;\n"
    "out vec4 veil;\n"
    "out vec2 mark_at;\n"
    "void main() {\n"
    "    vec3 place = vec4(at, 1) * placement;\n"
    "    vec3 facing = normalize(vec4(normal, 0) * placement), toward = normalize(place);\n"
    "    int finish = int(paint.a * 255 + 0.5);\n"
    "    float far = length(place) / reach.x, murk = max(0, 1 - length(place) / reach.z);\n"
    "    veil = vec4(air(toward), 1 - max(0, 1 - far * (0.4 + 0.6 * far * far)) * murk * murk);\n"
    "    colour = finish == 1 || finish == 2 ? paint.rgb * tint : paint.rgb;\n"
    "    float fill = 0.24 * abs(dot(facing.xy, toward.xy));\n" // keeps shade readable
    "    base_light = ambient * (0.95 + 0.08 * facing.z + fill);\n"
    "    sun_light = direct * max(0, dot(facing, source));\n"
    "    if (finish == 3 || finish == 6) {\n"
    "        float glance = 1 - abs(dot(facing, toward));\n"
    "        colour = mix(colour, vec3(0.6, 0.72, 0.85), 0.1 + 0.45 * glance * glance * glance);\n"
    "    }\n"
    "    float shine = finish == 2 ? 1 : finish == 6 ? strength.y : 0;\n"
    "    if (finish == 6) colour = mix(colour, vec3(0.9, 0.74, 0.44), shine);\n"
    "    base_light = mix(base_light, vec3(1.1), shine);\n"
    "    if (finish == 7) {\n"
    "        float soft = 0.72 + 0.2 * facing.z + 0.25 * abs(dot(facing, toward));\n"
    "        base_light = max(ambient + direct * 0.55, vec3(0.66, 0.6, 0.5)) * soft;\n"
    "        shine = 1;\n"
    "    }\n"
    "    sun_light *= 1 - shine;\n"
    "#ifdef SHADOWS\n"
    "    base_light += sun_light * (1 - strength.x);\n"
    "    sun_light *= strength.x;\n"
    "#else\n"
    "    base_light += sun_light;\n"
    "#endif\n"
    "#ifdef LAMPS\n"
    "    sun_light = vec3(2 * strength.y * (1 - shine));\n"
    "#endif\n"
    "    vec2 spread = at.xy + at.z * vec2(0.6, 0.8) * (1 - abs(facing.z));\n"
    "    grain_at = finish == 4 ? vec3(spread / 32, 0.5) : vec3(spread / 8, finish == 5);\n"
    "    mark_at = mark;\n"
    "    vec4 lifted = vec4(place + facing * reach.y * 1.5, 1);\n"
    "    overlay_at = (overlay_matrix * lifted).xyz / 2 + 0.5;\n"
    "    gl_Position = matrix * vec4(place, 1);\n"
    "}\n";

static const char surface_fragment[] =
    "uniform sampler2D grain;\n"
    "#ifdef SHADOWS\n"
    "uniform sampler2DShadow overlay;\n"
    "#else\n"
    "uniform sampler2D overlay;\n"
    "#endif\n"
    "uniform vec3 strength;\n"
    "in vec3 colour, base_light, sun_light, grain_at, overlay_at;\n"
    "in vec4 veil;\n"
    "in vec2 mark_at;\n"
    "out vec4 pixel;\n"
    // The share of a pixel that a stripe covers. It keeps thin lines from flickering.
    "float stripe(float x, float half_width, float blur) {\n"
    "    return max(0, min(x + blur / 2, half_width) - max(x - blur / 2, -half_width)) / blur;\n"
    "}\n"
    // The same for one stripe in each unit, which blur into an even tone.
    "float stripes(float x, float half_width, float blur) {\n"
    "    float sharp = stripe(fract(x) - 0.5, half_width, blur);\n"
    "    return mix(sharp, 2 * half_width, smoothstep(0.25, 0.7, blur));\n"
    "}\n"
    "void main() {\n"
    "    vec4 base = vec4(colour, 1);\n"
    "    vec3 light = base_light;\n"
    "    vec2 blur = fwidth(mark_at) + 1e-4, edge = abs(overlay_at.xy - 0.5);\n"
    "    float beyond = clamp(max(edge.x, edge.y) * 12 - 5, 0, 1);\n"
    "#ifdef SHADOWS\n"
    "    light += sun_light * max(texture(overlay, overlay_at), beyond);\n"
    "#endif\n"
    "#ifdef LAMPS\n"
    "    light += sun_light * textureLod(overlay, overlay_at.xy, 0).rgb * (1 - beyond);\n"
    "#endif\n"
    "#ifdef GRAINY\n"
    "    base.rgb *= 1 + (texture(grain, grain_at.xy).r - 0.5) * grain_at.z;\n"
    "#endif\n"
    "#ifdef FACADE\n"
    "    float window = stripes(mark_at.x, 0.2, blur.x) * stripes(mark_at.y, 0.24, blur.y);\n"
    "    window *= step(0.01, mark_at.y);\n"
    "    vec2 room = floor(mark_at);\n"
    "    float lit = step(0.62, fract(dot(room, vec2(0.618, 0.755)) * (room.x * 0.37 + 1)));\n"
    "    lit = mix(lit, 0.38, smoothstep(0.5, 1, blur.x)) * strength.y;\n"
    "    base.rgb = mix(base.rgb, mix(vec3(0.19, 0.24, 0.3), vec3(0.95, 0.76, 0.42), lit), "
    "window);\n"
    "    light = mix(light, vec3(1), window * lit);\n"
    "#endif\n"
    "#ifdef TRACK\n"
    "    float sleeper = stripes(mark_at.x, 0.2, blur.x) * stripe(mark_at.y, 1.25, blur.y);\n"
    "    float rail = stripe(mark_at.y - 0.75, 0.08, blur.y) +\n"
    "                 stripe(mark_at.y + 0.75, 0.08, blur.y);\n"
    "    base.a = rail + sleeper * (1 - rail);\n"
    "    base.rgb = mix(colour, vec3(0.2, 0.16, 0.14), rail / max(base.a, 1e-4));\n"
    "#endif\n"
    "#ifdef SHADE\n"
    "    base = vec4(0, 0.02, 0.06, 0.42);\n"
    "#endif\n"
    "    pixel = vec4(mix(base.rgb * light, veil.rgb, veil.a), base.a);\n"
    "}\n";

static const char overlay_vertex[] =
    MODEL_INPUTS "out vec3 colour;\n"
                 "void main() {\n"
                 "    colour = paint.rgb * tint;\n"
                 "    gl_Position = matrix * vec4(vec4(at, 1) * placement, 1);\n"
                 "}\n";

static const char lamps_fragment[] = "in vec3 colour;\n"
                                     "out vec4 pixel;\n"
                                     "void main() { pixel = vec4(colour * colour, 1); }\n";

// One triangle that covers the picture, behind everything else.
static const char sky_vertex[] = "uniform vec3 forward, right, up;\n"
                                 "out vec3 ray;\n"
                                 "void main() {\n"
                                 "    vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;\n"
                                 "    ray = forward + right * at.x + up * at.y;\n"
                                 "    gl_Position = vec4(at, 1, 1);\n"
                                 "}\n";

static const char sky_fragment[] = AIR
    "uniform sampler2D grain;\n"
    "uniform vec3 source, zenith, clouds, strength;\n"
    "uniform vec3 weather;\n" // cloud, fog, and how far the wind has blown
    "in vec3 ray;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 toward = normalize(ray), low = air(toward);\n"
    "    float height = max(toward.z, 0);\n"
    "    vec3 colour = mix(low, zenith, height / (height + 0.22));\n"
    "#ifdef STARRY\n"
    "    vec3 cell = floor(toward * 170), within = toward * 170 - cell - 0.5;\n"
    "    float luck = fract(sin(dot(cell, vec3(12.99, 78.23, 37.72))) * 4375.85);\n"
    "    float star = max(0, luck * 50 - 49) * max(0, 1 - 5 * dot(within, within));\n"
    "    float moon = clamp((dot(toward, source) - 0.9998) * 6e4, 0, 1);\n"
    "    colour += (star * min(1, height * 6) + moon) * strength.z * vec3(0.95, 0.95, 0.88);\n"
    "#endif\n"
    "    float glare = 0.0003 / (1.00005 - dot(toward, sun)) * min(1, height * 60);\n"
    "    colour += glare * (vec3(1, 0.9, 0.7) + glow) * (1 - weather.x * weather.x);\n"
    "    float cloud = textureLod(grain, toward.xy / (height + 0.12) * 0.11 + weather.z, 0).g;\n"
    "    float depth = cloud - 0.7 + weather.x * 0.58;\n"
    "    float cover = smoothstep(0, 0.18, depth) * min(1, height * 9);\n"
    "    colour = mix(colour, clouds * (1.04 - depth * 0.5), cover * 0.92);\n"
    "    pixel = vec4(mix(colour, low, min(1, weather.y * (1.7 - height))), 1);\n"
    "}\n";

static GLuint with_textures(GLuint program) {
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "grain"), TEXTURE_UNIT_GRAIN);
    glUniform1i(glGetUniformLocation(program, "overlay"), TEXTURE_UNIT_OVERLAY);
    return program;
}

GLuint shaders_surface(Surface surface, Overlay overlay) {
    static const char *const surfaces[SURFACE_COUNT] = {"SMOOTH", "FACADE", "GRAINY", "TRACK",
                                                        "SHADE"};
    static const char *const overlays[OVERLAY_COUNT] = {"PLAIN", "SHADOWS", "LAMPS"};
    char *defines = text_format("#define %s\n#define %s\n", surfaces[surface], overlays[overlay]);
    const GLuint program = program_make(defines, surface_vertex, surface_fragment);
    free(defines);
    return with_textures(program);
}

GLuint shaders_overlay(Overlay overlay) {
    return program_make("", overlay_vertex,
                        overlay == OVERLAY_LAMPS ? lamps_fragment : "void main() {}\n");
}

GLuint shaders_sky(bool starry) {
    return with_textures(program_make(starry ? "#define STARRY\n" : "", sky_vertex, sky_fragment));
}

void shaders_set_daylight(GLuint program, const Daylight *daylight) {
    const Weather *weather = &daylight->weather;
    const struct {
        const char *name;
        Vec3 value;
    } vectors[] = {
        {"sun", daylight->sun},
        {"source", daylight->source},
        {"direct", daylight->direct},
        {"ambient", daylight->ambient},
        {"zenith", daylight->zenith},
        {"haze", daylight->haze},
        {"glow", daylight->glow},
        {"clouds", daylight->clouds},
        {"strength", {daylight->shade, daylight->lamps, daylight->stars}},
        {"weather", {weather->cloud, weather->fog, fmod(weather->time_of_day_s / CLOUD_LAP_S, 1)}},
    };
    for (uint32_t i = 0; i < COUNT_OF(vectors); i++) {
        program_set_vector(program, vectors[i].name, vectors[i].value);
    }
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
