// shapes.txt, for the trips that are wanted. A shape does without a point whose row is bad.
#include "load/gtfs/reader.h"

enum {
    SHAPE_ID,
    LATITUDE,
    LONGITUDE,
    SEQUENCE,
};

static const TableForm form = {"shapes.txt",
                               {"shape_id", "shape_pt_lat", "shape_pt_lon", "shape_pt_sequence"},
                               .required_count = 4};

typedef struct {
    ShapeId shape;
    uint32_t sequence;
    Coordinate at;
} ShapePoint;

typedef struct {
    Reader *reader;
    ARRAY(ShapePoint) points;
} ShapePass;

static bool take_point(void *context, const Row *row, Error *error) {
    ShapePass *pass = context;
    Reader *reader = pass->reader;
    ShapePoint point = {.shape = {name_map_find(&reader->shape_ids, row->values[SHAPE_ID])}};
    if (ID_IS_NULL(point.shape)) {
        return true;
    }
    if (!row_count(row, SEQUENCE, &point.sequence)) {
        reader_refuse(reader, row, SEQUENCE, "a whole number");
    } else if (!row_coordinate(row, LATITUDE, &point.at)) {
        reader_refuse(reader, row, LATITUDE, "with shape_pt_lon a place on Earth");
    } else {
        ARRAY_PUSH(&pass->points, point);
    }
    return is_within_limit(reader->feed->points.count + pass->points.count, LIMIT_FEED_ROWS,
                           "points of shapes", error);
}

static int compare_points(const void *left, const void *right) {
    const ShapePoint *a = left;
    const ShapePoint *b = right;
    if (!ID_EQUAL(a->shape, b->shape)) {
        return COMPARE(a->shape.n, b->shape.n);
    }
    return a->sequence != b->sequence ? COMPARE(a->sequence, b->sequence)
                                      : coordinate_compare(a->at, b->at);
}

bool read_shapes(Reader *reader, Error *error) {
    Feed *feed = reader->feed;
    ShapePass pass = {.reader = reader};
    const bool ok =
        reader->shape_ids.count == 0 || reader_read(reader, &form, take_point, &pass, error);
    ARRAY_SORT(&pass.points, compare_points);
    uint32_t drawn = 0;
    ARRAY_EACH (const ShapePoint, point, &pass.points) {
        Shape *shape = &feed->shapes.items[ID_INDEX(point->shape)];
        shape->first_point = shape->point_count++ == 0 ? feed->points.count : shape->first_point;
        drawn += shape->point_count == 2;
        ARRAY_PUSH(&feed->points, point->at);
    }
    if (ok && drawn < reader->shape_ids.count) {
        warnings_add(reader->bad_rows.warnings, "%s: shapes that trips name and %s lacks: %u",
                     reader->path, form.file, reader->shape_ids.count - drawn);
    }
    ARRAY_FREE(&pass.points);
    return ok;
}
