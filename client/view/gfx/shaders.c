#include "view/gfx/shaders.h"

#include "land/noise.h"
#include "view/gfx/program.h"

#define GRAIN_TEXELS 256
#define CLOUD_LAP_S 2400.0 // a whole number of them make a day

#define MODEL_INPUTS                              \
    "layout(location = 0) in vec3 at;\n"          \
    "layout(location = 1) in vec3 normal;\n"      \
    "layout(location = 2) in vec4 paint;\n"       \
    "layout(location = 3) in vec2 uv;\n"          \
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

// Colours leave it lit and hazed. `tone` is the paint's in the shade, and `gain` what the overlay
// can add. `detail_tone` is that of rails or dark windows, and `lit_tone` that of lit ones. On
// mapped ground, whose paint is white, they are those of black and of water.
static const char surface_vertex[] = MODEL_INPUTS AIR
    "uniform mat4 overlay_matrix;\n"
    "uniform vec3 source, direct, ambient;\n"
    "uniform vec3 reach;\n"    // of sight, of one texel of the overlay, and of sight in the fog
    "uniform vec3 strength;\n" // of shadows, lamps and stars
    "uniform vec3 zenith, tiled;\n" // the first of the latter is how far other tiles are drawn
    "out vec3 tone, gain, detail_tone, lit_tone, grain_at, overlay_at;\n"
    "out vec2 uv_at;\n"
    "const int LIVERY = 1, LAMP = 2, GLASS = 3, GRASS = 4, STONE = 5, WINDOW = 6, INDOOR = 7;\n"
    "const int LEAVES = 8;\n"
    "const vec3 lamplight = vec3(0.98, 0.8, 0.46);\n"
    "void main() {\n"
    "    vec3 place = vec4(at, 1) * placement;\n"
    "#ifdef DISTANT\n"
    "    float beyond = length(place.xy) - tiled.x;\n"
    "    place.z -= 90.0 * smoothstep(0.0, 300.0, -beyond);\n"
    "#endif\n"
    "    vec3 facing = normalize(vec4(normal, 0) * placement), toward = normalize(place);\n"
    "    int finish = int(paint.a * 255.0 + 0.5);\n"
    "    vec3 colour = finish == LIVERY || finish == LAMP ? paint.rgb * tint : paint.rgb;\n"
    "    float square = abs(dot(facing, toward)), glance = 1.0 - square;\n"
    "    if (finish == GLASS || finish == WINDOW) {\n"
    "        colour = mix(colour, vec3(0.6, 0.72, 0.85), 0.1 + 0.45 * glance * glance * glance);\n"
    "    }\n"
    "    float fill = 0.24 * abs(dot(facing.xy, toward.xy));\n" // keeps shade readable
    "    vec3 light = ambient * (0.95 + 0.08 * facing.z + fill);\n"
    "    vec3 sunlight = direct * max(0.0, dot(facing, source));\n"
    "#ifdef SHADOWS\n"
    "    vec3 more = sunlight * strength.x;\n"
    "    light += sunlight - more;\n"
    "#else\n"
    "    vec3 more = vec3(2.3 * strength.y * max(0.0, 1.0 - 1.3 * ambient.g));\n"
    "    light += sunlight;\n"
    "#endif\n"
    "    vec3 own = finish == LAMP ? colour * 1.1 : lamplight;\n"
    "    if (finish == INDOOR) {\n"
    "        own = colour * max(ambient + direct * 0.55, vec3(0.66, 0.6, 0.5)) *\n"
    "              (0.72 + 0.2 * facing.z + 0.25 * square);\n"
    "    }\n"
    "    float shine = finish == WINDOW ? strength.y : float(finish == LAMP || finish == INDOOR);\n"
    "    float far = length(place) / reach.x, murk = max(0.0, 1.0 - length(place) / reach.z);\n"
    "    float clear = max(0.0, 1.0 - far * (0.4 + 0.6 * far * far)) * murk * murk;\n"
    "    vec3 veil = air(toward) * (1.0 - clear);\n"
    "    tone = mix(colour * light, own, shine) * clear + veil;\n"
    "    gain = colour * more * (1.0 - shine) * clear;\n"
    "#ifdef TRACK\n"
    "    detail_tone = vec3(0.2, 0.16, 0.14) * light * clear + veil;\n"
    "#else\n"
    "    detail_tone = vec3(0.22, 0.27, 0.33) * light * clear + veil;\n"
    "#endif\n"
    "    lit_tone = mix(detail_tone, lamplight * clear + veil, strength.y);\n"
    "#ifdef MAPPED\n"
    "    float sheen = 1.0 - abs(toward.z);\n"
    "    vec3 mirrored = mix(zenith, air(toward), 0.6) * 0.8;\n"
    "    lit_tone = mix(vec3(0.13, 0.25, 0.3) * light, mirrored, 0.15 + 0.5 * sheen * sheen * "
    "sheen);\n"
    "    lit_tone = lit_tone * clear + veil;\n"
    "    detail_tone = veil;\n"
    "#endif\n"
    "    vec2 spread = at.xy + at.z * vec2(0.6, 0.8) * (1.0 - abs(facing.z));\n"
    "    grain_at = finish == GRASS ? vec3(spread / 32.0, 0.5)\n"
    "                               : vec3(spread / 8.0, finish == STONE);\n"
    "    if (finish == LEAVES) grain_at = vec3(uv / 22.0, 1.15);\n"
    "    grain_at.z *= clear * clear;\n"
    "    uv_at = uv;\n"
    // The lift keeps a face from shading itself. The ground casts no shadow, and needs none.
    "    float lift = (finish == GRASS || finish == STONE) && facing.z > 0.9 ? 0.0 : 1.5;\n"
    "    vec4 lifted = vec4(place + facing * reach.y * lift, 1.0);\n"
    "    overlay_at = (overlay_matrix * lifted).xyz / 2.0 + 0.5;\n"
    "    gl_Position = matrix * vec4(place, 1);\n"
    "#ifdef DISTANT\n" // what lies well within the other tiles is put past the far plane
    "    if (beyond < -400.0) gl_Position.z = gl_Position.w + 1.0;\n"
    "#endif\n"
    "}\n";

static const char surface_fragment[] =
    "uniform sampler2D grain, map;\n"
    "#ifdef SHADOWS\n"
    "uniform sampler2DShadow overlay;\n"
    "#else\n"
    "uniform sampler2D overlay;\n"
    "#endif\n"
    "in vec3 tone, gain, detail_tone, lit_tone, grain_at, overlay_at;\n"
    "in vec2 uv_at;\n"
    "out vec4 pixel;\n"
    // The share of a pixel that a stripe covers. It keeps thin lines from flickering.
    "float stripe(float x, float half_width, float blur) {\n"
    "    float covered = min(x + blur / 2.0, half_width) - max(x - blur / 2.0, -half_width);\n"
    "    return max(0.0, covered) / blur;\n"
    "}\n"
    // The same for one stripe in each unit, which blur into an even tone.
    "float stripes(float x, float half_width, float blur) {\n"
    "    float sharp = stripe(fract(x) - 0.5, half_width, blur);\n"
    "    return mix(sharp, 2.0 * half_width, smoothstep(0.25, 0.7, blur));\n"
    "}\n"
    "void main() {\n"
    "    pixel = vec4(tone, 1);\n"
    "    vec2 blur = fwidth(uv_at) + 1e-4, edge = abs(overlay_at.xy - 0.5);\n"
    "    float beyond = clamp(max(edge.x, edge.y) * 12.0 - 5.0, 0.0, 1.0);\n"
    "#ifdef SHADOWS\n"
    "    pixel.rgb += gain * max(texture(overlay, overlay_at), beyond);\n"
    "#endif\n"
    "#ifdef LAMPS\n"
    "    pixel.rgb += gain * texture(overlay, overlay_at.xy).rgb * (1.0 - beyond);\n"
    "#endif\n"
    "#ifdef MAPPED\n"
    "    vec4 cover = texture(map, uv_at);\n"
    "    pixel.rgb = mix(mix(detail_tone, pixel.rgb, cover.rgb), lit_tone, cover.a);\n"
    "    pixel.rgb *= 1.0 + (texture(grain, grain_at.xy).r - 0.5) * grain_at.z * (0.8 - 0.4 * "
    "cover.a);\n"
    "#endif\n"
    "#ifdef GRAINY\n"
    "    pixel.rgb *= 1.0 + (texture(grain, grain_at.xy).r - 0.5) * grain_at.z;\n"
    "#endif\n"
    "#ifdef FACADE\n"
    "    float window = stripes(uv_at.x, 0.2, blur.x) * stripes(uv_at.y, 0.24, blur.y);\n"
    "    vec2 room = floor(uv_at);\n"
    "    float lit = step(0.62, fract(dot(room, vec2(0.618, 0.755)) * (room.x * 0.37 + 1.0)));\n"
    "    lit = mix(lit, 0.38, smoothstep(0.5, 1.0, blur.x));\n"
    "    pixel.rgb = mix(pixel.rgb, mix(detail_tone, lit_tone, lit), window * step(0.01, "
    "uv_at.y));\n"
    "#endif\n"
    "#ifdef TRACK\n"
    "    float sleeper = stripes(uv_at.x, 0.2, blur.x) * stripe(uv_at.y, 1.25, blur.y);\n"
    "    float rail = stripe(uv_at.y - 0.75, 0.08, blur.y) +\n"
    "                 stripe(uv_at.y + 0.75, 0.08, blur.y);\n"
    "    pixel.a = rail + sleeper * (1.0 - rail);\n"
    "    pixel.rgb = mix(pixel.rgb, detail_tone, rail / max(pixel.a, 1e-4));\n"
    "#endif\n"
    "#ifdef SHADE\n"
    "    pixel = vec4(tone, 0.42);\n"
    "#endif\n"
    "}\n";

static const char overlay_vertex[] =
    MODEL_INPUTS "out vec3 colour;\n"
                 "void main() {\n"
                 "    colour = paint.rgb * tint;\n"
                 "    gl_Position = matrix * vec4(vec4(at, 1) * placement, 1.0);\n"
                 "}\n";

static const char lamps_fragment[] = "in vec3 colour;\n"
                                     "out vec4 pixel;\n"
                                     "void main() { pixel = vec4(colour * colour, 1.0); }\n";

// A grid over the picture, behind everything else. Only clouds, stars and the sun's disc are too
// fine for its corners.
static const char sky_vertex[] =
    AIR "uniform vec3 forward, right, up, zenith;\n"
        "uniform vec3 weather;\n" // cloud, fog, and how far the wind has blown
        "out vec3 ray, tone;\n"
        "out vec2 clear;\n" // of fog, for the sun and for the clouds
        "void main() {\n"
        "    vec2 cell = vec2(gl_VertexID / 2, gl_InstanceID + 1 - gl_VertexID % 2);\n"
        "    vec2 at = cell * 2.0 / float(SKY_CELLS) - 1.0;\n"
        "    ray = (forward + right * at.x + up * at.y) / length(forward);\n"
        "    vec3 toward = normalize(ray), low = air(toward);\n"
        "    float height = max(toward.z, 0.0), fog = min(1.0, weather.y * (1.7 - height));\n"
        "    tone = mix(mix(low, zenith, height / (height + 0.22)), low, fog);\n"
        "    float aloft = clamp(height * 9.0 - 0.2, 0.0, 1.0);\n"
        "    clear = (1.0 - fog) * vec2(1.0 - weather.x * weather.x, 0.92 * aloft);\n"
        "    gl_Position = vec4(at, 1, 1);\n"
        "}\n";

static const char sky_fragment[] =
    "uniform sampler2D grain;\n"
    "uniform vec3 sun, glow, source, clouds, strength, weather;\n"
    "in vec3 ray, tone;\n"
    "in vec2 clear;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 toward = normalize(ray), colour = tone;\n"
    "    float height = max(toward.z, 0.0);\n"
    "#ifdef STARRY\n"
    "    vec3 cell = floor(toward * 170.0), within = toward * 170.0 - cell - 0.5;\n"
    "    vec3 mixed = fract(cell * vec3(0.1031, 0.1137, 0.0973));\n"
    "    float luck = fract(dot(mixed, mixed.yzx + 19.19) * (mixed.x + mixed.z + 7.7) * 41.3);\n"
    "    float star = max(0.0, luck * 50.0 - 49.0) * max(0.0, 1.0 - 5.0 * dot(within, within));\n"
    "    float moon = clamp((dot(toward, source) - 0.9998) * 6e4, 0.0, 1.0);\n"
    "    colour += (star + moon) * clear.y * strength.z * vec3(1, 1, 0.92);\n"
    "#endif\n"
    "    float glare = 0.0003 / (1.00005 - dot(toward, sun)) * min(1.0, height * 60.0);\n"
    "    colour += glare * clear.x * (vec3(1, 0.9, 0.7) + glow);\n"
    "    float cloud = textureLod(grain, toward.xy / (height + 0.12) * 0.11 + weather.z, 0.0).g;\n"
    "    float depth = cloud - 0.7 + weather.x * 0.58;\n"
    "    float cover = smoothstep(0.0, 0.18, depth) * clear.y;\n"
    "    pixel = vec4(mix(colour, clouds * (1.04 - depth * 0.5), cover), 1.0);\n"
    "}\n";

static GLuint with_textures(GLuint program) {
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "grain"), TEXTURE_UNIT_GRAIN);
    glUniform1i(glGetUniformLocation(program, "overlay"), TEXTURE_UNIT_OVERLAY);
    glUniform1i(glGetUniformLocation(program, "map"), TEXTURE_UNIT_MODEL);
    return program;
}

GLuint shaders_material(Material material, Overlay overlay) {
    static const char *const materials[MATERIAL_COUNT] = {"SMOOTH",  "FACADE", "GRAINY", "MAPPED",
                                                          "DISTANT", "TRACK",  "SHADE"};
    static const char *const overlays[OVERLAY_COUNT] = {"PLAIN", "SHADOWS", "LAMPS"};
    char *defines = text_format("#define %s\n#define %s\n", materials[material], overlays[overlay]);
    const GLuint program = program_make(defines, surface_vertex, surface_fragment);
    free(defines);
    return with_textures(program);
}

GLuint shaders_overlay(Overlay overlay) {
    return program_make("", overlay_vertex,
                        overlay == OVERLAY_LAMPS ? lamps_fragment : "void main() {}\n");
}

GLuint shaders_sky(bool starry) {
    char *defines =
        text_format("#define SKY_CELLS %d\n%s", SKY_CELLS, starry ? "#define STARRY\n" : "");
    const GLuint program = program_make(defines, sky_vertex, sky_fragment);
    free(defines);
    return with_textures(program);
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
