// The industries that a world lists.
#include "load/file/sections.h"

#define INDUSTRIES_MAX 10000

static GoodsSet read_goods(Value list) {
    GoodsSet set = 0;
    VALUE_EACH (item, list) {
        set |= goods_bit(GOODS_FIRST_FREIGHT +
                         value_keyword(item, goods_names + GOODS_FIRST_FREIGHT,
                                       GOODS_KIND_COUNT - GOODS_FIRST_FREIGHT, 0));
    }
    return set;
}

static void read_industry(World *world, Value entry, NameMap *names, NameMap *tracks) {
    static const char *const keys[] = {"id", "name", "track", "makes", "wants"};
    VALUE_KEYS(entry, "an industry", keys);
    const char *name = value_new_name(value_need(entry, "id"), names, 1, "industry");
    const char *title = value_title(value_get(entry, "name"), name);
    const Value track = value_need(entry, "track");
    const RunId run = {value_lookup(track, &world->track->run_names, "track")};
    Industry industry = {.makes = read_goods(value_get(entry, "makes"))};
    industry.wants = read_goods(value_get(entry, "wants"));
    if (!value_ok(entry)) {
        return;
    }
    const char *track_name = track_run(world->track, run)->name;
    if ((industry.makes & industry.wants) != 0) {
        value_fail(entry, "bad_value", "industry %s cannot want what it makes", name);
    } else if (!name_map_add(tracks, track_name, 1)) {
        value_fail(track, "bad_value", "track %s already has an industry", track_name);
    } else {
        text_store(industry.name, sizeof industry.name, name);
        industry.title = text_copy(title);
        industry.track = text_copy(track_name);
        ARRAY_PUSH(&world->industries, industry);
    }
}

void industries_read(World *world, Value list) {
    if (value_count(list) > INDUSTRIES_MAX) {
        value_fail(list, "too_large", "there are more than the limit of %d industries",
                   INDUSTRIES_MAX);
    }
    NameMap names = {0};
    NameMap tracks = {0};
    VALUE_EACH (entry, list) {
        read_industry(world, entry, &names, &tracks);
    }
    name_map_free(&names);
    name_map_free(&tracks);
}
