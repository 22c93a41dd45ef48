#include "load/match/match.h"

#include "load/gtfs/gtfs.h"
#include "load/match/assemble.h"
#include "load/match/doubling.h"
#include "load/match/laying.h"
#include "load/match/muddle.h"
#include "load/match/stations.h"
#include "load/match/verdict.h"
#include "load/routes/routes.h"

typedef struct {
    World *world;
    Projection projection;
    const Feed *feed;
    const LoadOptions *options;
    Warnings *warnings;
    Matcher *matcher; // for the track as it now is
} Job;

static bool is_near_track(const void *context, Coordinate stop) {
    const Job *job = context;
    const Vec2 at = projection_apply(&job->projection, stop);
    return !ID_IS_NULL(track_nearest(job->world->track, at, ON_MAP_M).run);
}

static void match(Job *job) {
    job->matcher = matcher_create(job->world, job->feed, &job->projection, job->options->progress);
}

static void adopt(Job *job, Rework *rework) {
    matcher_free(job->matcher);
    Error error;
    if (!rework_finish(rework, job->world, &error)) {
        warnings_add(job->warnings, "the track stays as the map has it after all: %s",
                     error.message);
    }
    match(job);
}

// Says whether there were any.
static bool mend_gaps(Job *job) {
    const Track *track = job->world->track;
    Links links = links_create(track);
    matcher_choose_links(job->matcher, &links);
    Mistakes mistakes = {job->warnings, "places where track is added", 0};
    ARRAY_EACH (const Link, link, &links.chosen) {
        const Vec3 at = cursor_pose(track, NULL, link->from).at;
        MISTAKE(&mistakes,
                "trips need a way from %s to %s at [%.0f, %.0f], so %.0f m of track are added",
                track_run(track, leg_run(link->from.leg))->name,
                track_run(track, leg_run(link->to.leg))->name, at.x, at.y, link->length_m);
    }
    mistakes_close(&mistakes);
    const bool has_any = links.chosen.count > 0;
    if (has_any) {
        Rework rework = {.old = track};
        laying_plan(&rework, &links);
        adopt(job, &rework);
    }
    links_free(&links);
    return has_any;
}

static void double_lines(Job *job) {
    Rework rework = {.old = job->world->track};
    const double length_m = doubling_plan(&rework, job->world, job->matcher);
    if (length_m > 0) {
        warnings_add(job->warnings,
                     "%.1f km of line are drawn as one track and have too many trips for that, so "
                     "they get two",
                     length_m / 1000);
        adopt(job, &rework);
    }
}

// The shape of the track does not depend on it, so nothing has to be built again.
static void open_one_way_track(Track *track, const Legs *legs) {
    ARRAY_EACH (const LegId, leg, legs) {
        if (!track_leg_is_allowed(track, *leg)) {
            const uint32_t run = ID_INDEX(leg_run(*leg));
            track->runs.items[run].traits.traffic = TRAFFIC_MOSTLY_FORWARD;
            track->plan.runs.items[run].traits.traffic = TRAFFIC_MOSTLY_FORWARD;
        }
    }
}

// Every berth that was chosen must be a platform by now. Frees the matcher.
static Timetable *conclude(Job *job, Date first_date) {
    Berths *berths = &job->matcher->berths;
    Timetable *timetable =
        timetable_assemble(job->world, berths, &job->matcher->sequences, first_date);
    open_one_way_track(job->world->track, &timetable->legs);
    matcher_free(job->matcher);
    Error fault;
    REQUIRE(timetable_is_sound(timetable, job->world, &fault), fault.message);
    return timetable;
}

static Timetable *make_timetable(Job *job, DayTally *tally) {
    *tally = tally_of_feed(job->feed, job->options, job->warnings);
    match(job);
    // Lines come first, or links would be laid to borrow a neighbour as the second track.
    double_lines(job);
    if (mend_gaps(job)) {
        mend_gaps(job); // trips that now take other tracks may lack other links
    }
    verdict_give(&job->matcher->berths, &job->matcher->sequences, tally, job->warnings);
    stations_build_berths(job->world, &job->matcher->berths, &job->matcher->sequences);
    return conclude(job, tally->date);
}

// A route is weaker evidence than the track, so nothing is mended for it.
static Timetable *make_lines(Job *job) {
    match(job);
    Mistakes mistakes = {job->warnings, "routes that are left out", 0};
    ARRAY_EACH (Sequence, sequence, &job->matcher->sequences.all) {
        if (sequence_is_muddled(&job->matcher->berths, sequence)) {
            const FeedTrip *trip = sequence->members->trip;
            MISTAKE(
                &mistakes,
                "%s, of line %s, is left out: no plain route leads through its stops in their "
                "order",
                texts_get(&job->feed->texts, trip->id),
                texts_get(&job->feed->texts, job->feed->lines.items[ID_INDEX(trip->line)].name));
            chart_free_parts(&sequence->chart);
        }
    }
    mistakes_close(&mistakes);
    stations_build_berths(job->world, &job->matcher->berths, &job->matcher->sequences);
    return conclude(job, (Date){0});
}

static bool begin(Job *job, Error *error) {
    const MapOrigin origin = job->world->origin;
    job->projection = projection_at((Coordinate){origin.longitude, origin.latitude});
    return origin.is_known ||
           FAIL(error, "wrong_file",
                "a timetable needs a map, or a world file that gives its `origin` on the Earth");
}

Timetable *match_feeds(World *world, const LoadOptions *options, DayTally *tally,
                       Warnings *warnings, Error *error) {
    Feed feed = {0};
    Job job = {world, .feed = &feed, .options = options, .warnings = warnings};
    const bool is_read =
        begin(&job, error) &&
        feed_read(&feed, options, &(StopFilter){is_near_track, &job}, warnings, error);
    Timetable *timetable = is_read ? make_timetable(&job, tally) : NULL;
    feed_free(&feed);
    return timetable;
}

Timetable *match_routes(World *world, const MapFile *map, const LoadOptions *options,
                        Warnings *warnings, Error *error) {
    Feed feed = {0};
    Job job = {world, .feed = &feed, .options = options, .warnings = warnings};
    const bool is_read = begin(&job, error) && routes_read(&feed, map, error);
    Timetable *timetable = is_read ? make_lines(&job) : NULL;
    feed_free(&feed);
    return timetable;
}

Timetable *match_own_lines(World *world, const Feed *lines, const LoadOptions *options,
                           DayTally *tally, Warnings *warnings) {
    Job job = {world, .feed = lines, .options = options, .warnings = warnings};
    *tally = tally_of_feed(job.feed, options, warnings);
    match(&job);
    verdict_give(&job.matcher->berths, &job.matcher->sequences, tally, warnings);
    return conclude(&job, tally->date);
}
