// Builds triangle meshes from boxes, tubes and faces. Every model in the client is made this way.
// Faces are seen from the side on which their corners run counter-clockwise.
#pragma once

#include "view/geometry/space.h"

// 0xRRGGBB, with a Finish in the top byte.
typedef uint32_t Paint;

// The vertex shader goes by these numbers.
typedef enum {
    FINISH_PLAIN = 0 << 24,
    FINISH_LIVERY = 1 << 24, // multiplied by the colour of each copy
    FINISH_LAMP = 2 << 24,   // the same, and it needs no sun
    FINISH_GLASS = 3 << 24,
    FINISH_GRASS = 4 << 24,
    FINISH_STONE = 5 << 24,
    FINISH_WINDOW = 6 << 24, // glass with a light behind it after dark
    FINISH_INDOOR = 7 << 24, // lit softly, and never quite dark
    FINISH_LEAVES = 8 << 24, // speckled by the vertices' uv, in metres
} Finish;

#define PAINT_WHITE 0xFFFFFF
#define PAINT_LIVERY (FINISH_LIVERY | PAINT_WHITE)
#define PAINT_GLASS (FINISH_GLASS | 0x1F2C38)
#define PAINT_WINDOW (FINISH_WINDOW | 0x1F2C38)

typedef struct {
    float at[3];
    int8_t normal[4];
    uint8_t paint[4];
    float uv[2]; // on track: sleepers along it, and metres across it. On a wall: bays, storeys
} Vertex;

// Owns its arrays until a model is made of it.
typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices;
    Vec3 origin; // vertices are kept relative to it
    Axes axes;   // in which points are given
    Paint paint; // of what is added next
} Shape;

// Keeps the finish of the first.
Paint paint_mix(Paint from, Paint to, double share);

Shape shape_begin(Vec3 origin);
void shape_free(Shape *shape);

// Goes back to the axes that the shape began with.
void shape_reset_axes(Shape *shape);

// Changes what has been added so far.
void shape_repaint(Shape *shape, Paint from, Paint to);

// For meshes whose faces share corners. Returns the vertex's index.
uint32_t shape_vertex(Shape *shape, Vec3 at, Vec3 normal);
void shape_join(Shape *shape, uint32_t a, uint32_t b, uint32_t c);

// Flat and convex.
void shape_face(Shape *shape, const Vec3 *corners, uint32_t count);
void shape_quad(Shape *shape, Vec3 a, Vec3 b, Vec3 c, Vec3 d);

// These "pairs" add the part and its mirror image in y.
void shape_quad_pair(Shape *shape, Vec3 a, Vec3 b, Vec3 c, Vec3 d);
void shape_box_pair(Shape *shape, Vec3 low, Vec3 high);

// An upright rectangle that faces left from `y`, and its mirror image.
void shape_panel_pair(Shape *shape, double from_x, double to_x, double y, double from_z,
                      double to_z);

void shape_box(Shape *shape, Vec3 low, Vec3 high);

// A box that lies evenly about y = 0.
void shape_block(Shape *shape, double from_x, double to_x, double half_width, double from_z,
                 double to_z);

// The side of a cone, shaded round. A cylinder also has its two ends.
void shape_tube(Shape *shape, Vec3 from, Vec3 to, double from_radius, double to_radius,
                uint32_t sides);
void shape_cylinder(Shape *shape, Vec3 from, Vec3 to, double radius, uint32_t sides);
void shape_disc(Shape *shape, Vec3 centre, Vec3 facing, double radius, uint32_t sides);

// Sweeps a line of (y, z) points from one set of axes to the next. A line that runs from left to
// right is seen from above.
void shape_sweep(Shape *shape, const Axes *from, const Axes *to, const Vec2 *line, uint32_t count);

// Closes both ends of such a sweep, if its line is convex.
void shape_ends(Shape *shape, const Axes *from, const Axes *to, const Vec2 *line, uint32_t count);

// A convex outline of (y, z) points, from the left over the top to the right, drawn out along x.
void shape_prism(Shape *shape, double from_x, double to_x, const Vec2 *outline, uint32_t count);
