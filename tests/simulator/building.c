#include "simulator/building.h"

#define IDS 6 // so few that entries are often replaced, and found to demolish
#define TRACKS_KEPT 3

typedef struct {
    Random *random;
    const World *world;
    const Run *run;
    FILE *out;
} Site;

static uint32_t any_id(const Site *site) {
    return random_below(site->random, IDS);
}

// Mostly of a size that a builder would type, and now and then absurd.
static double size_about(const Site *site, double usual) {
    static const double absurd[] = {0, -1, 1e-9, 1e5, 1e30};
    return one_in(site->random, 25) ? absurd[random_below(site->random, COUNT_OF(absurd))]
                                    : usual * random_between(site->random, 0.3, 2);
}

static double any_offset_m(const Site *site) {
    return random_between(site->random, 0, site->run->length_m);
}

// A free one if some tries find it, so that lines grow; otherwise one at a joint or a junction,
// or a place to branch off.
static void type_end(const Site *site, const char *key) {
    const Track *track = site->world->track;
    if (one_in(site->random, 4)) {
        fprintf(site->out, ", %s: {track: \"%s\", at_m: %g", key, site->run->name,
                any_offset_m(site));
        fputs(one_in(site->random, 2) ? ", facing: backward}" : "}", site->out);
        return;
    }
    LegId leg = {0};
    for (uint32_t tries = one_in(site->random, 3) ? 1 : 20; tries > 0; tries--) {
        leg = ID_AT(LegId, random_below(site->random, track_leg_count(track)));
        tries = track_exits(track, leg).count == 0 ? 1 : tries;
    }
    fprintf(site->out, ", %s: \"%s.%s\"", key, track_run(track, leg_run(leg))->name,
            leg_direction(leg) == FORWARD ? "end" : "start");
}

static void type_piece(const Site *site) {
    static const char *const plain[] = {"buffer_stop", "shed", "level_crossing", "turntable",
                                        "slip"};
    const char *turn = one_in(site->random, 2) ? "left" : "right";
    fprintf(site->out, "pieces {id: b%u, kind: ", any_id(site));
    switch (random_below(site->random, 5)) {
    case 0:
        fprintf(site->out, "straight, length_m: %g", size_about(site, 200));
        break;
    case 1:
        fprintf(site->out, "arc, turn: %s, radius_m: %g", turn, size_about(site, 400));
        fprintf(site->out, ", angle_deg: %g", size_about(site, 20));
        break;
    case 2:
        fprintf(site->out, "turnout, turn: %s", turn);
        break;
    case 3:
        fputs("connector", site->out);
        type_end(site, "to");
        break;
    default:
        fputs(plain[random_below(site->random, COUNT_OF(plain))], site->out);
    }
    if (!one_in(site->random, 5)) {
        type_end(site, "from");
    }
}

// The track that is there, with another limit, or a little longer or shorter.
static void type_relaid_track(const Site *site) {
    const TrackPlan *plan = &site->world->track->plan;
    const PlanRun *run = &plan->runs.items[site->run - site->world->track->runs.items];
    const Vec3 *points = plan->points.items + run->first_point;
    const double share = one_in(site->random, 2) ? 1 : random_between(site->random, 0.5, 1.2);
    fprintf(site->out, "tracks {id: \"%s\", speed_limit_kmh: %g, points: [", run->name,
            size_about(site, 60));
    for (uint32_t i = 0; i < run->point_count; i++) {
        const Vec3 at =
            i + 1 < run->point_count ? points[i] : vec3_between(points[i - 1], points[i], share);
        fprintf(site->out, "[%.9g, %.9g, %.9g], ", at.x, at.y, at.z);
    }
    fputc(']', site->out);
}

static void type_station(const Site *site) {
    const uint32_t count = site->world->stations.count;
    if (count > 0 && one_in(site->random, 3)) {
        fprintf(site->out, "stations {id: \"%s\"",
                site->world->stations.items[random_below(site->random, count)].name);
    } else {
        fprintf(site->out, "stations {id: b%u", any_id(site));
    }
    fprintf(site->out, ", platforms: [{track: \"%s\", from_m: %g}]", site->run->name,
            any_offset_m(site) / 2);
}

static void type_entry(const Site *site) {
    switch (random_below(site->random, 10)) {
    case 0:
    case 1:
        fprintf(site->out, "signals {id: b%u, track: \"%s\"", any_id(site), site->run->name);
        fprintf(site->out, ", at_m: %g", any_offset_m(site));
        fputs(one_in(site->random, 2) ? ", facing: backward" : "", site->out);
        break;
    case 2:
        type_station(site);
        break;
    case 3:
        type_relaid_track(site);
        break;
    case 4:
        fprintf(site->out, "scenery {id: b%u, kind: building, track: \"%s\"", any_id(site),
                site->run->name);
        fprintf(site->out, ", at_m: 0, left_m: %g", size_about(site, 10));
        break;
    case 5:
        fprintf(site->out, "stock {id: b%u, like: diesel", any_id(site));
        fprintf(site->out, ", mass_t: %g", size_about(site, 80));
        break;
    default:
        type_piece(site);
    }
    fputc('}', site->out);
}

static void type_demolition(const Site *site) {
    const World *world = site->world;
    const uint32_t choice = random_below(site->random, 6);
    if (choice < 2 && world->track->runs.count > TRACKS_KEPT) {
        fprintf(site->out, "tracks \"%s\"", site->run->name);
    } else if (choice == 2 && world->stations.count > 0) {
        fprintf(site->out, "stations \"%s\"",
                world->stations.items[random_below(site->random, world->stations.count)].name);
    } else if (choice == 3 && world->signals.count > 0) {
        fprintf(site->out, "signals \"%s\"", world->signals.items[0].name);
    } else {
        const EditList list =
            one_in(site->random, 2) ? EDIT_PIECES : random_below(site->random, EDIT_TERRAIN);
        fprintf(site->out, "%s b%u", edit_list_names[list], any_id(site));
    }
}

void building_type(const Typist *typist, CommandKind kind, RunId near, FILE *out) {
    const World *world = typist->fleet->world;
    const Site site = {typist->random, world, track_run(world->track, near), out};
    fputc(' ', out);
    (kind == COMMAND_BUILD ? type_entry : type_demolition)(&site);
}
