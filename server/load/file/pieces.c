// Lays track as a model railway is laid: each piece goes on from a free end of one before it.
#include "load/file/piece_kinds.h"

typedef struct {
    TrackEnd end; // heading away from its piece
    uint32_t taken_at_line;
} NamedEnd;

typedef struct {
    TrackDraft *draft;
    const TrackDraft *laid; // whose ends it may go on from: the same, but for an edit
    const char *name;       // for a piece with no id; NULL numbers them
    RunTraits traits;       // where a piece gives none
    ARRAY(NamedEnd) ends;
    NameMap end_names;
    NameMap piece_names;
    uint32_t last_end; // index + 1 of the end that a piece with no `from` goes on from
    uint32_t unnamed;
} Table;

// A turn about the origin and then a shift, which takes a piece from its own frame to its place.
typedef struct {
    Vec2 turn;
    Vec3 shift;
} Placement;

static Vec3 place_point(Placement placement, Vec3 point) {
    const Vec2 turned = vec2_rotate(vec3_plan(point), placement.turn);
    return (Vec3){turned.x + placement.shift.x, turned.y + placement.shift.y,
                  point.z + placement.shift.z};
}

// The placement that brings one of a piece's own ends face to face with `target`.
static Placement placement_at(TrackEnd own, TrackEnd target) {
    Placement placement = {.turn =
                               vec2_rotate(target.heading, (Vec2){-own.heading.x, own.heading.y})};
    const Vec3 turned = place_point(placement, own.at);
    placement.shift =
        (Vec3){target.at.x - turned.x, target.at.y - turned.y, target.at.z - turned.z};
    return placement;
}

static uint32_t add_end(Table *table, const char *piece, const char *part, TrackEnd end) {
    char *name = text_format("%s.%s", piece, part);
    ARRAY_PUSH(&table->ends, (NamedEnd){end, 0});
    name_map_add(&table->end_names, name, table->ends.count);
    free(name);
    return table->ends.count;
}

static TrackEnd end_of_points(const Vec3 *last, ptrdiff_t step, uint32_t count) {
    Vec2 outward = {0, 0};
    for (ptrdiff_t i = 1; i < count && vec2_length(outward) == 0; i++) {
        outward = vec2_subtract(vec3_plan(*last), vec3_plan(last[i * step]));
    }
    return (TrackEnd){*last, vec2_unit(outward)};
}

static TrackEnd end_of_run(const TrackPlan *plan, const PlanRun *run, bool is_start) {
    const Vec3 *first = &plan->points.items[run->first_point];
    return is_start ? end_of_points(first, 1, run->point_count)
                    : end_of_points(first + run->point_count - 1, -1, run->point_count);
}

// Returns the number of its onward end.
static uint32_t add_track_ends(Table *table, const PlanRun *run) {
    add_end(table, run->name, "start", end_of_run(&table->laid->plan, run, true));
    const uint32_t onward =
        add_end(table, run->name, "end", end_of_run(&table->laid->plan, run, false));
    name_map_add(&table->piece_names, run->name, onward);
    return onward;
}

// The ends of a track or a piece that is laid already, as its runs show them. Returns one of those
// runs, or NULL.
static const PlanRun *add_laid_ends(Table *table, const char *piece) {
    const TrackPlan *plan = &table->laid->plan;
    const uint32_t whole = name_map_find(&table->laid->run_names, piece);
    const PlanRun *found = whole > 0 ? &plan->runs.items[whole - 1] : NULL;
    if (whole > 0) {
        add_track_ends(table, found);
    }
    for (uint32_t i = 0; i < COUNT_OF(piece_parts); i++) {
        const char *part = piece_parts[i];
        char *name = text_format("%s.%s", piece, part);
        const uint32_t run = name_map_find(&table->laid->run_names, name);
        free(name);
        if (run == 0) {
            continue;
        }
        found = &plan->runs.items[run - 1];
        const uint32_t end =
            add_end(table, piece, part, end_of_run(plan, found, strstr(part, "start") != NULL));
        if (strcmp(part, "end") == 0) {
            name_map_add(&table->piece_names, piece, end);
        }
    }
    return found;
}

// A turntable has an end at any angle clockwise from its `end`: "table.30".
static uint32_t add_rim_end(Table *table, const char *name) {
    const char *dot = strrchr(name, '.');
    double degrees = 0;
    if (dot == NULL || !text_to_real(dot + 1, &degrees) || fabs(degrees) > 360) {
        return 0;
    }
    const TrackPlan *plan = &table->laid->plan;
    char *deck_name = text_format("%.*s", (int)(dot - name), name);
    const uint32_t run = name_map_find(&table->laid->run_names, deck_name);
    uint32_t number = 0;
    if (run > 0 && plan->runs.items[run - 1].traits.structure == STRUCTURE_TURNTABLE) {
        const Vec3 *deck = &plan->points.items[plan->runs.items[run - 1].first_point];
        const Vec3 centre = vec3_between(deck[0], deck[1], 0.5);
        const Vec2 arm = vec2_rotate(vec2_subtract(vec3_plan(deck[1]), vec3_plan(centre)),
                                     vec2_at_angle(-degrees * RAD_PER_DEG));
        const TrackEnd end = {{centre.x + arm.x, centre.y + arm.y, centre.z}, vec2_unit(arm)};
        number = add_end(table, deck_name, dot + 1, end);
    }
    free(deck_name);
    return number;
}

// A piece's id alone stands for its onward end.
static uint32_t find_end(Table *table, Value value) {
    const char *name = value_text(value, "");
    uint32_t number = name_map_find(&table->end_names, name);
    number = number > 0 ? number : name_map_find(&table->piece_names, name);
    number = number > 0 ? number : add_rim_end(table, name);
    return number > 0 ? number : value_lookup(value, &table->end_names, "earlier end");
}

static TrackEnd take_end(Table *table, Value value, uint32_t number) {
    if (number == 0 || number > table->ends.count) {
        value_fail(value, "missing_key",
                   "the piece needs `from` or `at`: there is no end to go on from");
        return (TrackEnd){.heading = {1, 0}};
    }
    NamedEnd *named = &table->ends.items[number - 1];
    if (named->taken_at_line > 0) {
        value_fail(value, "end_in_use", "%s is closed by the piece at line %u: a turnout branches",
                   value_text(value, "the end before this piece"), named->taken_at_line);
    }
    named->taken_at_line = value.node->line;
    return named->end;
}

static TrackEnd read_start(Table *table, Value entry) {
    const Value at = value_get(entry, "at");
    const Value from = value_get(entry, "from");
    const Value heading = value_get(entry, "heading_deg");
    if (from.present && (at.present || heading.present)) {
        value_fail(from, "bad_value", "a piece goes on `from` an end, or begins `at` a point");
    }
    if (at.present || (!from.present && table->laid->run_names.count == 0)) {
        return (TrackEnd){point_read(at),
                          heading_from_degrees(value_real(heading, RANGE_HEADING_DEG, 90))};
    }
    if (heading.present) {
        value_fail(heading, "bad_value", "`heading_deg` goes only with `at`");
    }
    return take_end(table, from, from.present ? find_end(table, from) : table->last_end);
}

static void add_runs(Table *table, Value entry, const char *name, Piece *piece,
                     Placement placement) {
    RunTraits traits = traits_read(entry, table->traits);
    traits.structure = piece->is_turntable ? STRUCTURE_TURNTABLE : traits.structure;
    for (uint32_t i = 0; i < piece->run_count; i++) {
        PieceRun *run = &piece->runs[i];
        ARRAY_EACH (Vec3, point, &run->points) {
            *point = place_point(placement, *point);
        }
        char *run_name =
            run->part != NULL ? text_format("%s.%s", name, run->part) : text_copy(name);
        if (strlen(run_name) >= NAME_SIZE) {
            value_fail(entry, "bad_name", "the track id %s is longer than the limit of %d bytes",
                       run_name, NAME_SIZE - 1);
        }
        draft_add_run(table->draft, entry, run_name, &run->points, traits);
        free(run_name);
    }
}

static void add_fittings(World *world, Table *table, Value entry, const char *name,
                         const Piece *piece, Placement placement) {
    const RunId last_run = {table->draft->plan.runs.count};
    const Vec3 middle = place_point(placement, piece->middle);
    if (piece->junction != JUNCTION_INFERRED) {
        // A single slip's curve leads from its start to the far end of the other track.
        draft_add_junction(table->draft, entry, name, vec3_plan(middle), piece->junction,
                           piece->junction == JUNCTION_SINGLE_SLIP ? last_run : (RunId){0});
    }
    if (piece->shed_m > 0) {
        Scenery shed = scenery_make(SCENERY_SHED, middle, placement.turn);
        shed.size_m.x = piece->shed_m;
        text_store(shed.name, sizeof shed.name, name);
        ARRAY_PUSH(&world->scenery, shed);
    }
    if (piece->road_width_m > 0) {
        LevelCrossing road = {last_run, piece->middle.x, piece->road_width_m, ""};
        text_store(road.name, sizeof road.name, name);
        ARRAY_PUSH(&world->level_crossings, road);
    }
}

static void add_ends(Table *table, Value entry, const char *name, const Piece *piece, uint32_t by,
                     Placement placement) {
    const uint32_t first = table->ends.count + 1;
    for (uint32_t i = 0; i < piece->end_count; i++) {
        const TrackEnd own = piece->ends[i].end;
        add_end(
            table, name, piece->ends[i].part,
            (TrackEnd){place_point(placement, own.at), vec2_rotate(own.heading, placement.turn)});
        const bool joined = i == by && !value_get(entry, "at").present && first > 1;
        ARRAY_LAST(&table->ends).taken_at_line =
            joined || piece->ends[i].closed ? entry.node->line : 0;
    }
    table->last_end = first + piece->ends[by].opposite;
    if (!name_map_add(&table->piece_names, name, table->last_end)) {
        value_fail(value_get(entry, "id"), "repeated_id",
                   "the id `%s` is repeated: there is such a piece or track already", name);
    }
}

static uint32_t read_own_end(Value value, const Piece *piece) {
    const char *parts[COUNT_OF(piece->ends)];
    for (uint32_t i = 0; i < piece->end_count; i++) {
        parts[i] = piece->ends[i].part;
    }
    return value_keyword(value, parts, piece->end_count, 0);
}

// Returns the part that leads on.
static const char *lay_piece(World *world, Table *table, Value entry, Piece *piece) {
    const PieceKind *kind = piece_kind_read(entry);
    const TrackEnd start = read_start(table, entry);
    const Value to = value_get(entry, "to");
    if (to.present) {
        const TrackEnd goal = take_end(table, to, find_end(table, to));
        const Vec2 back = {start.heading.x, -start.heading.y};
        const Vec2 at = vec2_rotate(vec2_subtract(vec3_plan(goal.at), vec3_plan(start.at)), back);
        piece->goal = (TrackEnd){{at.x, at.y, goal.at.z - start.at.z},
                                 vec2_rotate(vec2_scale(goal.heading, -1), back)};
    }
    if (value_ok(entry)) {
        kind->shape(piece, entry);
    }
    const Value id = value_get(entry, "id");
    const char *given = id.present ? value_name(id) : table->name;
    char *name =
        given != NULL ? text_copy(given) : text_format("%s%u", kind->name, ++table->unnamed);
    const uint32_t by = read_own_end(value_get(entry, "by"), piece);
    if (value_ok(entry)) {
        const Placement placement = placement_at(piece->ends[by].end, start);
        add_ends(table, entry, name, piece, by, placement);
        add_runs(table, entry, name, piece, placement);
        add_fittings(world, table, entry, name, piece, placement);
    }
    free(name);
    for (uint32_t i = 0; i < piece->run_count; i++) {
        ARRAY_FREE(&piece->runs[i].points);
    }
    return value_ok(entry) ? piece->ends[piece->ends[by].opposite].part : "";
}

static void table_free(Table *table) {
    ARRAY_FREE(&table->ends);
    name_map_free(&table->end_names);
    name_map_free(&table->piece_names);
}

void pieces_read(World *world, TrackDraft *draft, Value list) {
    Table table = {.draft = draft, .laid = draft, .traits = track_default_traits()};
    for (uint32_t i = 0; value_count(list) > 0 && i < draft->plan.runs.count; i++) {
        table.last_end = add_track_ends(&table, &draft->plan.runs.items[i]);
    }
    VALUE_EACH (entry, list) {
        lay_piece(world, &table, entry, &(Piece){0});
    }
    table_free(&table);
}

// "W1.branch" is an end of the piece W1, but also the id of a track, which has ends of its own.
static const PlanRun *add_ends_called(Table *table, const char *name) {
    const char *dot = strrchr(name, '.');
    char *stem = text_format("%.*s", dot != NULL ? (int)(dot - name) : 0, name);
    const PlanRun *of_stem = add_laid_ends(table, stem);
    const PlanRun *own = add_laid_ends(table, name);
    free(stem);
    return own != NULL ? own : of_stem;
}

// A siding off a tramway is a tramway. Limits, one-way running and bridges are of one place only.
static void continue_railway(RunTraits *traits, const RunTraits *before) {
    traits->kind = before->kind;
    traits->gauge_mm = before->gauge_mm;
    traits->wires = before->wires;
    traits->signs = before->signs;
}

char *piece_read_onto(World *world, TrackDraft *draft, const TrackDraft *laid, Value entry,
                      const char *name, const char *from) {
    Table table = {.draft = draft, .laid = laid, .name = name, .traits = track_default_traits()};
    const char *own_from = value_text(value_get(entry, "from"), "");
    const PlanRun *before = add_ends_called(&table, from != NULL ? from : own_from);
    if (before != NULL && !value_get(entry, "at").present) {
        continue_railway(&table.traits, &before->traits);
    }
    add_ends_called(&table, value_text(value_get(entry, "to"), ""));
    table.last_end = from != NULL ? name_map_find(&table.end_names, from) : 0;
    if (table.last_end > 0) {
        name_map_remove(&table.piece_names, own_from);
        name_map_add(&table.piece_names, own_from, table.last_end);
    }
    name_map_remove(&table.piece_names, name); // it replaces that
    char *onward = text_format("%s.%s", name, lay_piece(world, &table, entry, &(Piece){0}));
    table_free(&table);
    return onward;
}
