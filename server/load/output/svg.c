// Labels are sized to fit what they name, so a large network is read by zooming in.
#include "load/output/labels.h"
#include "load/output/output.h"
#include "load/report/measure.h"

#define SIDE_PX 1600.0
#define MARGIN_PX 90.0
#define FEW_RUNS 30 // a plan with no more has room for labels of full size
#define SMALL_LABEL_M 4.0
#define TRACK_DOTS_MAX 1e6

typedef struct {
    FILE *out;
    const World *world;
    const Track *track;
    Vec2 corner; // north-west
    Vec2 size_px;
    double px_per_m;
    double line_px;
    double label_px; // of all but stations
} Plan;

static Vec2 to_page(const Plan *plan, Vec3 point) {
    return (Vec2){MARGIN_PX + (point.x - plan->corner.x) * plan->px_per_m,
                  MARGIN_PX + (plan->corner.y - point.y) * plan->px_per_m};
}

static TrackPose pose_at(const Plan *plan, RunId run, double offset_m) {
    return cursor_pose(plan->track, NULL, cursor_at(plan->track, run, offset_m, FORWARD));
}

// Path data for a stretch of a run.
static void put_stretch(const Plan *plan, RunId run, double from_m, double to_m) {
    Vec2 at = to_page(plan, pose_at(plan, run, from_m).at);
    fprintf(plan->out, "M%.3f %.3f", at.x, at.y);
    for (double offset_m = from_m; offset_m < to_m;) {
        const Cursor cursor = cursor_at(plan->track, run, offset_m, FORWARD);
        const double curvature = cursor_pose(plan->track, NULL, cursor).curvature_per_m;
        const double step_m = MAXIMUM(cursor_even_m(plan->track, cursor), 0.01) + 1e-6;
        offset_m = MINIMUM(offset_m + step_m, to_m);
        at = to_page(plan, pose_at(plan, run, offset_m).at);
        if (fabs(curvature) * step_m * step_m * plan->px_per_m < 0.05) {
            fprintf(plan->out, "L%.3f %.3f", at.x, at.y);
        } else {
            const double radius_px = plan->px_per_m / fabs(curvature);
            fprintf(plan->out, "A%.3f %.3f 0 0 %d %.3f %.3f", radius_px, radius_px, curvature < 0,
                    at.x, at.y);
        }
    }
}

static void begin_group(const Plan *plan, const char *id, const char *colour, double width) {
    if (width > 0) {
        fprintf(plan->out, "<g id=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.3g\">\n", id,
                colour, width * plan->line_px);
    } else {
        fprintf(plan->out, "<g id=\"%s\" fill=\"%s\">\n", id, colour);
    }
}

static void end_path(const Plan *plan, const char *title) {
    fputs("\"><title>", plan->out);
    svg_put_text(plan->out, title);
    fputs("</title></path>\n", plan->out);
}

static void draw_platforms(const Plan *plan) {
    begin_group(plan, "platforms", "#f2b84b", 4);
    ARRAY_EACH (const Station, station, &plan->world->stations) {
        fputs("<path d=\"", plan->out);
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            put_stretch(plan, platform->run, platform->from_m, platform->to_m);
        }
        end_path(plan, station->name);
    }
    fputs("</g>\n", plan->out);
}

static void draw_tracks(const Plan *plan) {
    static const char *const colours[] = {
        [TRACK_RAIL] = "#222",    [TRACK_LIGHT_RAIL] = "#1b7f3b",   [TRACK_SUBWAY] = "#2455c3",
        [TRACK_TRAM] = "#b0249c", [TRACK_NARROW_GAUGE] = "#8a5a1e",
    };
    begin_group(plan, "tracks", colours[TRACK_RAIL], 1);
    for (uint32_t i = 0; i < plan->track->runs.count; i++) {
        const Run *run = &plan->track->runs.items[i];
        fprintf(plan->out, "<path stroke=\"%s\"",
                run->traits.siding ? "#999" : colours[run->traits.kind]);
        if (run->traits.structure == STRUCTURE_TUNNEL) {
            fputs(" stroke-opacity=\"0.45\"", plan->out);
        } else if (run->traits.structure != STRUCTURE_GROUND) {
            fprintf(plan->out, " stroke-width=\"%.3g\"", 2 * plan->line_px);
        }
        fputs(" d=\"", plan->out);
        put_stretch(plan, ID_AT(RunId, i), 0, run->length_m);
        end_path(plan, run->name);
    }
    fputs("</g>\n", plan->out);
}

static void draw_trains(const Plan *plan) {
    TrackSettings settings = track_settings_create(plan->track);
    Stretches stretches = {0};
    begin_group(plan, "trains", "#0a84d6", 2.5);
    ARRAY_EACH (const TrainPlan, train, &plan->world->trains) {
        stretches.count = 0;
        stretches_add_train(&stretches, plan->world, &settings, train);
        fputs("<path d=\"", plan->out);
        ARRAY_EACH (const Stretch, stretch, &stretches) {
            put_stretch(plan, stretch->run, stretch->from_m, stretch->to_m);
        }
        end_path(plan, train->name);
    }
    fputs("</g>\n", plan->out);
    ARRAY_FREE(&stretches);
    track_settings_free(&settings);
}

static void draw_junctions(const Plan *plan) {
    begin_group(plan, "junctions", "#555", 0);
    ARRAY_EACH (const Junction, junction, &plan->track->junctions) {
        const Vec2 at = to_page(plan, junction->at);
        const double radius_px = 1.5 * plan->line_px;
        if (junction->kind == JUNCTION_BUFFER_STOP) {
            fprintf(plan->out, "<rect x=\"%.3f\" y=\"%.3f\" width=\"%.3g\" height=\"%.3g\"/>\n",
                    at.x - radius_px, at.y - radius_px, 2 * radius_px, 2 * radius_px);
        } else if (junction->kind != JUNCTION_JOINT) {
            fprintf(plan->out, "<circle cx=\"%.3f\" cy=\"%.3f\" r=\"%.3g\"/>\n", at.x, at.y,
                    radius_px);
        }
    }
    fputs("</g>\n", plan->out);
}

// An arrow on the right of the track, pointing the way of the trains that it governs.
static void draw_signals(const Plan *plan) {
    begin_group(plan, "signals", "#d22", 0);
    ARRAY_EACH (const Signal, signal, &plan->world->signals) {
        const TrackPose pose = cursor_pose(plan->track, NULL, signal->place);
        const Vec2 at = to_page(plan, pose.at);
        fprintf(
            plan->out,
            "<path transform=\"translate(%.3f %.3f) rotate(%.0f) scale(%.3g)\" d=\"M0 3L-5 1V5Z",
            at.x, at.y, -vec2_angle(pose.heading) / RAD_PER_DEG, plan->line_px);
        end_path(plan, signal->name);
    }
    fputs("</g>\n", plan->out);
}

static LabelSpot spot_at(const Plan *plan, Cursor cursor) {
    const TrackPose pose = cursor_pose(plan->track, NULL, cursor);
    return (LabelSpot){to_page(plan, pose.at), pose.heading};
}

// A label that lay over another track would seem to name that one.
static void keep_labels_off_tracks(const Plan *plan, Labels *labels) {
    const double step_m =
        MAXIMUM(labels->cell_px / plan->px_per_m, plan->track->length_m / TRACK_DOTS_MAX);
    for (uint32_t i = 0; i < plan->track->runs.count; i++) {
        for (uint32_t step = 0; step * step_m < plan->track->runs.items[i].length_m; step++) {
            labels_keep_off(labels,
                            to_page(plan, pose_at(plan, ID_AT(RunId, i), step * step_m).at));
        }
    }
}

static void label_stations(const Plan *plan, Labels *labels) {
    fputs("<g id=\"stations\" fill=\"#8a4b00\" font-weight=\"bold\">\n", plan->out);
    const double size_px = CLAMP(60 / sqrt(plan->world->stations.count + 1), plan->label_px, 18);
    ARRAY_EACH (const Station, station, &plan->world->stations) {
        const Platform *platform = station->platforms.items;
        const Vec2 at = to_page(plan, pose_at(plan, platform->run, platform_middle_m(platform)).at);
        const LabelSpot spots[] = {{{at.x, at.y - size_px}, {1, 0}},
                                   {{at.x, at.y + size_px}, {1, 0}}};
        labels_put(labels, spots, COUNT_OF(spots), size_px, station->title);
    }
    fputs("</g>\n", plan->out);
}

static void label_tracks(const Plan *plan, Labels *labels) {
    static const double shares[] = {0.5, 0.3, 0.7, 0.15, 0.85};
    begin_group(plan, "track-labels", "#222", 0);
    for (uint32_t i = 0; i < plan->track->runs.count; i++) {
        const Run *run = &plan->track->runs.items[i];
        LabelSpot spots[COUNT_OF(shares)];
        for (uint32_t j = 0; j < COUNT_OF(shares); j++) {
            spots[j] = spot_at(
                plan, cursor_at(plan->track, ID_AT(RunId, i), run->length_m * shares[j], FORWARD));
        }
        const double fitting_px = run->length_m * plan->px_per_m / (double)strlen(run->name);
        labels_put(labels, spots, COUNT_OF(spots), MINIMUM(fitting_px, plan->label_px), run->name);
    }
    fputs("</g>\n", plan->out);
}

static void label_points(const Plan *plan, Labels *labels) {
    begin_group(plan, "train-labels", "#0a84d6", 0);
    ARRAY_EACH (const TrainPlan, train, &plan->world->trains) {
        const LabelSpot spot = spot_at(plan, train->front);
        labels_put(labels, &spot, 1, plan->label_px, train->name);
    }
    fputs("</g>\n", plan->out);
    begin_group(plan, "junction-labels", "#666", 0);
    ARRAY_EACH (const Junction, junction, &plan->track->junctions) {
        if (junction->kind != JUNCTION_JOINT && junction->kind != JUNCTION_BUFFER_STOP) {
            const LabelSpot spot = {to_page(plan, junction->at), {1, 0}};
            labels_put(labels, &spot, 1, plan->label_px, junction->name);
        }
    }
    fputs("</g>\n", plan->out);
    begin_group(plan, "signal-labels", "#d22", 0);
    ARRAY_EACH (const Signal, signal, &plan->world->signals) {
        const LabelSpot spot = spot_at(plan, signal->place);
        labels_put(labels, &spot, 1, 0.7 * plan->label_px, signal->name);
    }
    fputs("</g>\n", plan->out);
}

static void draw_margins(const Plan *plan) {
    double bar_m = 0.1;
    while (bar_m * 10 * plan->px_per_m < plan->size_px.x / 4) {
        bar_m *= 10;
    }
    const double base_px = plan->size_px.y - 20;
    fprintf(plan->out,
            "<path fill=\"none\" stroke=\"#222\" d=\"M20 %.0fv6h%.2f v-6\"/>\n"
            "<g text-anchor=\"start\"><text x=\"20\" y=\"%.0f\">%g %s</text>\n"
            "<text x=\"20\" y=\"28\" font-size=\"20\">",
            base_px, bar_m * plan->px_per_m, base_px - 5, bar_m >= 1000 ? bar_m / 1000 : bar_m,
            bar_m >= 1000 ? "km" : "m");
    svg_put_text(plan->out, plan->world->name);
    fprintf(plan->out, "</text></g>\n<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"end\">",
            plan->size_px.x - 20, base_px + 6);
    svg_put_text(plan->out, plan->world->credit != NULL ? plan->world->credit : "");
    fputs("</text>\n", plan->out);
}

void output_svg(const World *world, FILE *stream) {
    const Bounds bounds = track_bounds(world->track);
    const Vec2 extent_m = vec2_subtract(bounds.high, bounds.low);
    Plan plan = {stream, world, world->track, .corner = {bounds.low.x, bounds.high.y}};
    plan.px_per_m = (SIDE_PX - 2 * MARGIN_PX) / MAXIMUM(MAXIMUM(extent_m.x, extent_m.y), 1);
    plan.size_px = (Vec2){MAXIMUM(extent_m.x * plan.px_per_m + 2 * MARGIN_PX, SIDE_PX / 2),
                          extent_m.y * plan.px_per_m + 2 * MARGIN_PX};
    const double roomy_px = LABEL_PX * sqrt((double)FEW_RUNS / world->track->runs.count);
    plan.label_px = MINIMUM(MAXIMUM(roomy_px, SMALL_LABEL_M * plan.px_per_m), LABEL_PX);
    plan.line_px = CLAMP(1.5 * plan.px_per_m, MAXIMUM(plan.label_px / 8, 0.3), 2);
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %.0f %.0f\" "
            "font-family=\"sans-serif\" font-size=\"%.0f\" text-anchor=\"middle\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            plan.size_px.x, plan.size_px.y, LABEL_PX);
    draw_platforms(&plan);
    draw_tracks(&plan);
    draw_trains(&plan);
    draw_junctions(&plan);
    draw_signals(&plan);
    Labels labels = labels_create(stream, SIDE_PX, plan.label_px);
    label_stations(&plan, &labels);
    keep_labels_off_tracks(&plan, &labels);
    label_tracks(&plan, &labels);
    label_points(&plan, &labels);
    labels_free(&labels);
    draw_margins(&plan);
    fputs("</svg>\n", stream);
}
