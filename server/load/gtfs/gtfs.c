#include "load/gtfs/gtfs.h"

#include "load/gtfs/reader.h"

static const char *const required_files[] = {"stop_times.txt", "trips.txt", "routes.txt",
                                             "stops.txt"};

typedef bool FeedPass(Reader *reader, Error *error);

// Each file is read once it is known which of its rows matter.
static FeedPass *const passes[] = {
    read_agencies,   read_routes, read_frequencies, read_trips,       read_calendars,
    read_stop_times, read_stops,  read_shapes,      keep_sound_trips,
};

bool feed_is_at(const char *path) {
    Error error;
    Bundle *bundle = bundle_open(path, &error);
    if (bundle == NULL) {
        return zip_is_archive(path); // reading it will say what is wrong
    }
    bool has_any = false;
    for (uint32_t i = 0; i < COUNT_OF(required_files); i++) {
        has_any |= bundle_has(bundle, required_files[i]);
    }
    bundle_close(bundle);
    return has_any;
}

static bool check_files(const Bundle *bundle, Error *error) {
    for (uint32_t i = 0; i < COUNT_OF(required_files); i++) {
        if (!bundle_has(bundle, required_files[i])) {
            return FAIL(error, "bad_feed", "there is no %s, which a GTFS feed must have",
                        required_files[i]);
        }
    }
    return bundle_has(bundle, "calendar.txt") || bundle_has(bundle, "calendar_dates.txt") ||
           FAIL(error, "bad_feed", "there is neither calendar.txt nor calendar_dates.txt");
}

static void reader_free(Reader *reader) {
    NameMap *maps[] = {&reader->near_stop_ids, &reader->near_trip_ids,      &reader->route_ids,
                       &reader->service_ids,   &reader->frequency_trip_ids, &reader->trip_ids,
                       &reader->stop_ids,      &reader->shape_ids,          &reader->block_ids};
    for (uint32_t i = 0; i < COUNT_OF(maps); i++) {
        name_map_free(maps[i]);
    }
    ARRAY_EACH (FeedService, service, &reader->services) {
        ARRAY_FREE(&service->calendar.exceptions);
    }
    ARRAY_FREE(&reader->routes);
    ARRAY_FREE(&reader->services);
    ARRAY_FREE(&reader->frequencies);
    ARRAY_FREE(&reader->drafts);
    ARRAY_FREE(&reader->stop_times);
    if (reader->bundle != NULL) {
        bundle_close(reader->bundle);
    }
}

static bool read_one(Reader *reader, Error *error) {
    reader->bundle = bundle_open(reader->path, error);
    if (reader->bundle == NULL || !check_files(reader->bundle, error)) {
        error_prefix(error, "%s: ", reader->path);
        return false;
    }
    bool ok = reader->filter == NULL ||
              (read_near_stops(reader, error) && read_near_trips(reader, error));
    for (uint32_t i = 0; ok && i < COUNT_OF(passes); i++) {
        ok = passes[i](reader, error);
    }
    mistakes_close(&reader->bad_rows);
    reader->feed->bad_rows += reader->bad_rows.count;
    return ok;
}

bool feed_read(Feed *feed, const LoadOptions *options, const StopFilter *filter, Warnings *warnings,
               Error *error) {
    *feed = (Feed){.runs_by_date = NEW(uint64_t, DATE_LAST.n + 1)};
    NameMap known_texts = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < options->feeds.count; i++) {
        Reader reader = {.feed = feed,
                         .known_texts = &known_texts,
                         .path = options->feeds.items[i],
                         .progress = options->progress,
                         .filter = filter,
                         .bad_rows = {warnings, "bad rows", 0}};
        ok = read_one(&reader, error);
        reader_free(&reader);
    }
    name_map_free(&known_texts);
    if (options->progress != NULL) {
        options->progress(NULL, 1);
    }
    if (ok && feed->lost_trips > 0) {
        warnings_add(warnings, "trips left out for bad rows: %u", feed->lost_trips);
    }
    return ok;
}
