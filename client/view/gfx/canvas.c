#include "view/gfx/canvas.h"

#include "view/gfx/program.h"

// Every flat shape is a box with round corners, and its edge is found for each pixel.
typedef struct {
    float at[3];    // pixels, and depth
    float texel[2]; // of a letter
    float local[4]; // from the box's centre; half its size without the corners
    float edge[2];  // the corners' radius; how sharp the edge is
    uint8_t ink[4];
} Corner;

struct Canvas {
    Glyphs *glyphs;
    GLuint program;
    GLuint vertex_array;
    GLuint buffer;
    ARRAY(Corner) corners;
    double scale;
    Vec2 size_px;
};

static const char vertex_source[] =
    "layout(location = 0) in vec3 at;\n"
    "layout(location = 1) in vec2 texel_in;\n"
    "layout(location = 2) in vec4 local_in;\n"
    "layout(location = 3) in vec2 edge_in;\n"
    "layout(location = 4) in vec4 ink_in;\n"
    "uniform vec3 size;\n" // of the screen, and of the letters' texture
    "out vec2 texel, local;\n"
    "flat out vec4 box, ink;\n"
    "void main() {\n"
    "    texel = texel_in / size.z;\n"
    "    local = local_in.xy;\n"
    "    box = vec4(local_in.zw, edge_in);\n"
    "    ink = ink_in;\n"
    "    gl_Position = vec4(at.x / size.x * 2.0 - 1.0, 1.0 - at.y / size.y * 2.0, at.z, 1.0);\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D letters;\n"
    "in vec2 texel, local;\n"
    "flat in vec4 box, ink;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    float inside = box.z + 0.5 - length(max(abs(local) - box.xy, 0.0));\n"
    "    float cover = clamp(inside * box.w, 0.0, 1.0) * textureLod(letters, texel, 0.0).r;\n"
    "    pixel = vec4(ink.rgb, ink.a * cover);\n"
    "}\n";

// Round a quad, as two triangles.
static const Vec2 quad_signs[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

Canvas *canvas_create(Error *error) {
    Glyphs *glyphs = glyphs_create(error);
    if (glyphs == NULL) {
        return NULL;
    }
    Canvas *canvas = NEW(Canvas, 1);
    canvas->glyphs = glyphs;
    canvas->program = program_make("", vertex_source, fragment_source);
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    program_input(0, 3, GL_FLOAT, sizeof(Corner), offsetof(Corner, at));
    program_input(1, 2, GL_FLOAT, sizeof(Corner), offsetof(Corner, texel));
    program_input(2, 4, GL_FLOAT, sizeof(Corner), offsetof(Corner, local));
    program_input(3, 2, GL_FLOAT, sizeof(Corner), offsetof(Corner, edge));
    program_input(4, 4, GL_UNSIGNED_BYTE, sizeof(Corner), offsetof(Corner, ink));
    return canvas;
}

void canvas_free(Canvas *canvas) {
    glyphs_free(canvas->glyphs);
    ARRAY_FREE(&canvas->corners);
    free(canvas);
}

Vec2 canvas_begin(Canvas *canvas, const Screen *screen) {
    canvas->scale = screen->scale;
    canvas->size_px = (Vec2){screen->width_px, screen->height_px};
    glyphs_prepare(canvas->glyphs, screen->scale);
    return vec2_scale(canvas->size_px, 1 / screen->scale);
}

void canvas_clear(Canvas *canvas, Ink ink) {
    glViewport(0, 0, (GLsizei)canvas->size_px.x, (GLsizei)canvas->size_px.y);
    glClearColor((float)(ink >> 24) / 255, (float)(ink >> 16 & 0xFF) / 255,
                 (float)(ink >> 8 & 0xFF) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void canvas_flush(Canvas *canvas) {
    glUseProgram(canvas->program);
    program_set_vector(canvas->program, "size",
                       (Vec3){canvas->size_px.x, canvas->size_px.y, GLYPHS_TEXELS});
    glBindTexture(GL_TEXTURE_2D, glyphs_texture(canvas->glyphs));
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->corners.count * sizeof(Corner)),
                 canvas->corners.items, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)canvas->corners.count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    canvas->corners.count = 0;
}

static Corner solid_corner(Vec3 at_px, Ink ink) {
    return (Corner){
        .at = {(float)at_px.x, (float)at_px.y, (float)at_px.z},
        .texel = {1, 1},
        .edge = {1, 1},
        .ink = {(uint8_t)(ink >> 24), (uint8_t)(ink >> 16), (uint8_t)(ink >> 8), (uint8_t)ink},
    };
}

typedef struct {
    Vec3 centre;
    Vec2 direction;
    Vec2 core; // half its size without the corners
    double radius;
    double blur; // the width of a soft edge, or 0
} Rounded;

static void add_rounded(Canvas *canvas, Rounded shape, Ink ink) {
    const double scale = canvas->scale;
    const Vec2 core = vec2_scale(shape.core, scale);
    const double radius = shape.radius * scale;
    for (uint32_t i = 0; i < COUNT_OF(quad_signs); i++) {
        const Vec2 local = {quad_signs[i].x * (core.x + radius + 0.5),
                            quad_signs[i].y * (core.y + radius + 0.5)};
        const Vec2 at = vec2_add(vec2_scale(vec3_plan(shape.centre), scale),
                                 vec2_rotate(local, shape.direction));
        Corner corner = solid_corner((Vec3){at.x, at.y, shape.centre.z}, ink);
        corner.local[0] = (float)local.x;
        corner.local[1] = (float)local.y;
        corner.local[2] = (float)core.x;
        corner.local[3] = (float)core.y;
        corner.edge[0] = (float)radius;
        corner.edge[1] = (float)(1 / fmax(shape.blur * scale, 1));
        ARRAY_PUSH(&canvas->corners, corner);
    }
}

void canvas_box(Canvas *canvas, Box box, double corner_radius, Ink ink) {
    const Vec2 half = {box.width / 2, box.height / 2};
    const double radius = fmin(fmax(corner_radius, 0.5), fmin(half.x, half.y));
    const Rounded shape = {.centre = {box.x + half.x, box.y + half.y, 0},
                           .direction = {1, 0},
                           .core = {half.x - radius, half.y - radius},
                           .radius = radius};
    if (radius > 0) {
        add_rounded(canvas, shape, ink);
    }
}

void canvas_disc(Canvas *canvas, Vec2 centre, double radius, Ink ink) {
    canvas_line(canvas, centre, centre, 2 * radius, ink);
}

static void add_line(Canvas *canvas, Vec2 from, Vec2 to, double depth, double width, Ink ink) {
    const Rounded shape = {.centre = {(from.x + to.x) / 2, (from.y + to.y) / 2, depth},
                           .direction = vec2_unit(vec2_subtract(to, from)),
                           .core = {vec2_distance(from, to) / 2, 0},
                           .radius = width / 2};
    add_rounded(canvas, shape, ink);
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, double width, Ink ink) {
    add_line(canvas, from, to, 0, width, ink);
}

void canvas_streak(Canvas *canvas, const Lens *lens, Vec3 from, Vec3 to, Ink ink) {
    Vec3 a;
    Vec3 b;
    if (lens_project(lens, from, &a) && lens_project(lens, to, &b)) {
        add_line(canvas, vec3_plan(a), vec3_plan(b), a.z, 1, ink);
    }
}

void canvas_puff(Canvas *canvas, const Lens *lens, Vec3 centre, double radius_m, Ink ink) {
    Rounded shape = {.direction = {1, 0}};
    if (lens_project(lens, centre, &shape.centre)) {
        shape.radius = shape.blur = radius_m * lens->zoom / vec3_apart(lens->eye.origin, centre);
        add_rounded(canvas, shape, ink);
    }
}

// From the pen, in pixels, to one corner of a letter.
static Vec2 glyph_corner(Glyph glyph, Vec2 sign) {
    return (Vec2){glyph.offset + (sign.x > 0) * glyph.width,
                  (sign.y > 0) * glyph.height - floor(glyph.height / 2.0)};
}

static void add_glyph_corner(Canvas *canvas, Glyph glyph, Vec2 sign, Vec3 at_px, Ink ink) {
    Corner corner = solid_corner(at_px, ink);
    corner.texel[0] = (float)(glyph.x + (sign.x > 0) * glyph.width);
    corner.texel[1] = (float)(glyph.y + (sign.y > 0) * glyph.height);
    ARRAY_PUSH(&canvas->corners, corner);
}

double canvas_text(Canvas *canvas, Vec2 at, Font font, Ink ink, const char *text) {
    Vec2 pen = {round(at.x * canvas->scale), round(at.y * canvas->scale)};
    while (*text != '\0') {
        const Glyph glyph = glyphs_next(canvas->glyphs, font, &text);
        for (uint32_t i = 0; i < COUNT_OF(quad_signs) && glyph.code != ' '; i++) {
            const Vec2 corner = vec2_add(pen, glyph_corner(glyph, quad_signs[i]));
            add_glyph_corner(canvas, glyph, quad_signs[i], (Vec3){corner.x, corner.y, 0}, ink);
        }
        pen.x += glyph.advance;
    }
    return pen.x / canvas->scale;
}

double canvas_text_width(Canvas *canvas, Font font, const char *text) {
    double width_px = 0;
    while (*text != '\0') {
        width_px += glyphs_next(canvas->glyphs, font, &text).advance;
    }
    return width_px / canvas->scale;
}

size_t canvas_text_fit(Canvas *canvas, Font font, const char *text, double width) {
    size_t fitting = 0;
    double room_px = width * canvas->scale;
    for (const char *rest = text; *rest != '\0'; fitting = (size_t)(rest - text)) {
        room_px -= glyphs_next(canvas->glyphs, font, &rest).advance;
        if (room_px < 0 && fitting > 0) {
            break;
        }
    }
    return fitting;
}

void canvas_sign(Canvas *canvas, const Lens *lens, const Axes *axes, Vec2 room_m, Ink ink,
                 const char *text) {
    // Large letters flicker when they are shrunk far, so a distant sign takes small ones.
    const double height = room_m.y * lens->zoom / vec3_apart(lens->eye.origin, axes->origin);
    const Font font = height > 24 ? FONT_HUGE : FONT_BOLD;
    const double width_px = canvas_text_width(canvas, font, text) * canvas->scale;
    const double line_px = canvas_text_width(canvas, font, "M") * canvas->scale * 1.2;
    const double pixel_m = fmin(room_m.x / fmax(width_px, 1), room_m.y / fmax(line_px, 1));
    double pen = -width_px / 2;
    while (*text != '\0') {
        const Glyph glyph = glyphs_next(canvas->glyphs, font, &text);
        const uint32_t before = canvas->corners.count;
        for (uint32_t i = 0; i < COUNT_OF(quad_signs); i++) {
            const Vec2 corner = glyph_corner(glyph, quad_signs[i]);
            Vec3 spot;
            if (!lens_project(lens,
                              axes_point(axes, 0, (pen + corner.x) * pixel_m, -corner.y * pixel_m),
                              &spot)) {
                canvas->corners.count = before;
                break;
            }
            add_glyph_corner(canvas, glyph, quad_signs[i],
                             (Vec3){spot.x * canvas->scale, spot.y * canvas->scale, spot.z}, ink);
        }
        pen += glyph.advance;
    }
}
