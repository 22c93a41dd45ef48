// The whole list is applied to the base's plan each time, in its order. Undo and reload then need
// no inverse of any edit, and one that has lost its footing simply lapses.
#include "edit/relay.h"

#include "base/grid.h"
#include "load/file/keywords.h"
#include "load/file/piece_kinds.h"

#include <stdio.h>

#define JUNCTION_REACH_M 1.0 // how far from its ends a plan may name a junction
#define NO_EDIT UINT32_MAX

typedef struct {
    PlanJunction wish;
    uint32_t edit; // that made it
    bool is_gone;
} Wish;

// The plan so far. A run that has gone keeps its place, with a NULL name.
typedef struct {
    const Edits *edits;
    Fittings *fittings;
    Cuts *cuts;
    Lapses *lapses;
    TrackDraft laid;
    Indices run_edits; // by run: the edit that made it
    ARRAY(Wish) wishes;
    double built_m;
    ARRAY(char *) onward; // names of ends
    NameMap after_piece;  // to one of those: where each piece leads on,
    NameMap after_author; // and where each author's last does
} Relay;

static double run_length_m(const TrackPlan *plan, const PlanRun *run) {
    const Vec3 *points = plan->points.items + run->first_point;
    double length_m = 0;
    for (uint32_t i = 1; i < run->point_count; i++) {
        length_m += vec2_distance(vec3_plan(points[i - 1]), vec3_plan(points[i]));
    }
    return length_m;
}

static void copy_run(TrackPlan *to, const TrackPlan *from, const PlanRun *run) {
    track_plan_add_run(to, run->name, from->points.items + run->first_point, run->point_count,
                       run->traits);
}

// `first_run` is what the plan's own run ids count from.
static void add_wishes(Relay *relay, const TrackPlan *plan, uint32_t first_run, uint32_t edit) {
    ARRAY_EACH (const PlanJunction, junction, &plan->junctions) {
        PlanJunction wish = *junction;
        wish.name = text_copy(wish.name);
        wish.curve.n += ID_IS_NULL(wish.curve) ? 0 : first_run;
        ARRAY_PUSH(&relay->wishes, (Wish){wish, edit, false});
    }
}

static void add_plan(Relay *relay, const TrackPlan *plan, uint32_t edit) {
    add_wishes(relay, plan, relay->laid.plan.runs.count, edit);
    ARRAY_EACH (const PlanRun, run, &plan->runs) {
        copy_run(&relay->laid.plan, plan, run);
        name_map_add(&relay->laid.run_names, run->name, relay->laid.plan.runs.count);
        ARRAY_PUSH(&relay->run_edits, edit);
        relay->built_m += edit != NO_EDIT ? run_length_m(plan, run) : 0;
    }
}

static bool remove_run(Relay *relay, const char *name) {
    const uint32_t number = name_map_find(&relay->laid.run_names, name);
    if (number == 0 || number > MINIMUM(relay->laid.plan.runs.count, relay->run_edits.count)) {
        return false;
    }
    PlanRun *run = &relay->laid.plan.runs.items[number - 1];
    if (relay->run_edits.items[number - 1] != NO_EDIT) {
        relay->built_m -= run_length_m(&relay->laid.plan, run);
    }
    name_map_remove(&relay->laid.run_names, name);
    free(run->name);
    run->name = NULL;
    return true;
}

static bool remove_wish(Relay *relay, const char *name) {
    bool found = false;
    ARRAY_EACH (Wish, each, &relay->wishes) {
        if (!each->is_gone && each->wish.name != NULL && strcmp(each->wish.name, name) == 0) {
            found = each->is_gone = true;
        }
    }
    return found;
}

// A track, or all the tracks of a piece and its junction. Says whether there was any.
static bool remove_piece(Relay *relay, const char *name) {
    bool has_parts = false;
    for (uint32_t i = 0; i < COUNT_OF(piece_parts); i++) {
        char *part = text_format("%s.%s", name, piece_parts[i]);
        has_parts |= remove_run(relay, part);
        free(part);
    }
    if (has_parts) {
        remove_wish(relay, name);
    }
    name_map_remove(&relay->after_piece, name);
    return remove_run(relay, name) || has_parts;
}

static void check_points(const TrackPlan *plan, const PlanRun *run, Value entry) {
    const Vec3 *points = plan->points.items + run->first_point;
    for (uint32_t i = 0; i < run->point_count; i++) {
        const Vec3 before = points[i > 0 ? i - 1 : 0];
        const double step_m = vec2_distance(vec3_plan(before), vec3_plan(points[i]));
        if (vec2_length(vec3_plan(points[i])) > LIMIT_BUILT_REACH_KM * 1000.0 ||
            fabs(points[i].z) > LIMIT_BUILT_HEIGHT_M) {
            value_fail(entry, "out_of_range",
                       "track is built within %d km of the origin, and %d m of its height",
                       LIMIT_BUILT_REACH_KM, LIMIT_BUILT_HEIGHT_M);
        } else if (fabs(points[i].z - before.z) > LIMIT_BUILT_GRADIENT * step_m + TRACK_JOIN_M) {
            value_fail(entry, "too_steep", "%s is steeper than the limit of %.0f%%", run->name,
                       LIMIT_BUILT_GRADIENT * 100);
        }
    }
}

static void check_limits(const Relay *relay, const TrackPlan *plan, Value entry) {
    double length_m = 0;
    ARRAY_EACH (const PlanRun, run, &plan->runs) {
        check_points(plan, run, entry);
        length_m += run_length_m(plan, run);
    }
    if (length_m > LIMIT_ENTRY_TRACK_KM * 1000.0) {
        value_fail(entry, "too_large", "one entry lays %d km of track at most",
                   LIMIT_ENTRY_TRACK_KM);
    } else if (relay->built_m + length_m > LIMIT_BUILT_TRACK_KM * 1000.0) {
        value_fail(entry, "too_large", "builders have laid the limit of %d km of track",
                   LIMIT_BUILT_TRACK_KM);
    }
}

// The end that a piece goes on from if it names none, or only a piece that was built. Else NULL.
static const char *implied_end(const Relay *relay, const Edit *edit, Value entry) {
    const Value from = value_get(entry, "from");
    const uint32_t number = from.present ? name_map_find(&relay->after_piece, value_text(from, ""))
                                         : name_map_find(&relay->after_author, edit->author);
    return number > 0 && number <= relay->onward.count ? relay->onward.items[number - 1] : NULL;
}

// Takes the end's name over.
static void note_onward(Relay *relay, const char *piece, const char *author, char *end) {
    ARRAY_PUSH(&relay->onward, end);
    name_map_add(&relay->after_piece, piece, relay->onward.count);
    name_map_remove(&relay->after_author, author);
    name_map_add(&relay->after_author, author, relay->onward.count);
}

// What led on from the far end of a track that has been cut now leads on from that of its rest.
static void move_onward(Relay *relay, const Cut *cut) {
    char *old = text_format("%s.end", cut->run);
    ARRAY_EACH (char *, end, &relay->onward) {
        if (strcmp(*end, old) == 0) {
            free(*end);
            *end = text_format("%s.end", cut->rest);
        }
    }
    free(old);
}

// Where `from` or `to` is a place on a track, cuts that, and names the new end in its stead.
static void branch_off(Relay *relay, uint32_t index, Value place, const char *suffix) {
    static const char *const keys[] = {"track", "at_m", "facing"};
    if (!value_is(place, NODE_MAP) || !VALUE_KEYS(place, "a place on a track", keys)) {
        return;
    }
    cuts_follow(relay->cuts, index, place);
    const Value name = value_need(place, "track");
    const RunId run = {value_lookup(name, &relay->laid.run_names, "track")};
    const Direction facing = VALUE_KEYWORD(value_get(place, "facing"), direction_names, FORWARD);
    Cut cut = {.index = index,
               .at_m = value_real(value_need(place, "at_m"), (Range){0, TRACK_EXTENT_M}, 0)};
    text_store(cut.run, sizeof cut.run, value_text(name, ""));
    snprintf(cut.rest, sizeof cut.rest, "rest_%u%s", relay->edits->items[index].number, suffix);
    if (value_ok(place) && cut_make(&relay->laid, run, &cut, place)) {
        const uint32_t maker = relay->run_edits.items[ID_INDEX(run)];
        ARRAY_PUSH(&relay->run_edits, maker);
        ARRAY_PUSH(relay->cuts, cut);
        move_onward(relay, &cut);
    }
    entry_rewrite(place, facing == FORWARD ? "%s.end" : "%s.start",
                  facing == FORWARD ? cut.run : cut.rest);
}

static double at_m_of(Value place) {
    return value_is(place, NODE_MAP)
               ? value_real(value_get(place, "at_m"), (Range){0, TRACK_EXTENT_M}, 0)
               : 0;
}

// The nearer is cut first, since a later cut before it would give its end another name.
static void branch_both_off(Relay *relay, uint32_t index, Value entry) {
    Value places[] = {value_get(entry, "from"), value_get(entry, "to")};
    const bool swaps = at_m_of(places[0]) > at_m_of(places[1]) && value_is(places[1], NODE_MAP);
    const uint32_t count = relay->cuts->count;
    branch_off(relay, index, places[swaps], "");
    branch_off(relay, index, places[!swaps], relay->cuts->count > count ? "b" : "");
}

static void lay(Relay *relay, uint32_t index, const EditEntry *entry) {
    const Edit *edit = &relay->edits->items[index];
    Fittings *fittings = &relay->fittings[index];
    entry_name(entry, edit, fittings->name);
    World *items = world_create(NULL);
    TrackDraft draft = {0};
    char *onward = NULL;
    if (edit->list == EDIT_TRACKS) {
        track_read(&draft, entry->value);
        onward = text_format("%s.end", fittings->name);
    } else {
        branch_both_off(relay, index, entry->value);
        onward = piece_read_onto(items, &draft, &relay->laid, entry->value, fittings->name,
                                 implied_end(relay, edit, entry->value));
    }
    check_limits(relay, &draft.plan, entry->value);
    if (value_ok(entry->value)) {
        remove_piece(relay, fittings->name);
        add_plan(relay, &draft.plan, index);
        note_onward(relay, fittings->name, edit->author, text_copy(onward));
    }
    if (items->scenery.count + items->level_crossings.count > 0) {
        SWAP(fittings->items, items);
    }
    free(onward);
    world_free(items);
    draft_free(&draft);
}

// It takes the place of whatever was said of the same junction before.
static void wish(Relay *relay, uint32_t index, const EditEntry *entry) {
    TrackDraft draft = {0};
    junction_read(&draft, entry->value, &relay->laid.run_names);
    const PlanJunction *junction = draft.plan.junctions.items;
    if (value_ok(entry->value)) {
        ARRAY_EACH (Wish, each, &relay->wishes) {
            each->is_gone |= vec2_distance(each->wish.at, junction->at) < JUNCTION_REACH_M;
        }
        if (junction->name != NULL) {
            remove_wish(relay, junction->name);
        }
        add_wishes(relay, &draft.plan, 0, index);
    }
    draft_free(&draft);
}

static bool apply(Relay *relay, uint32_t index, Error *error) {
    const Edit *edit = &relay->edits->items[index];
    if (edit->demolishes && edit->list == EDIT_JUNCTIONS) {
        return remove_wish(relay, edit->text) ||
               FAIL(error, "unknown_name",
                    "no entry names a junction %s; to be rid of one, demolish its tracks",
                    edit->text);
    }
    if (edit->demolishes) {
        text_store(relay->fittings[index].name, NAME_SIZE, edit->text);
        return remove_piece(relay, edit->text) ||
               FAIL(error, "unknown_name", "there is no track or piece %s", edit->text);
    }
    EditEntry entry;
    entry_open(&entry, edit, error);
    if (value_ok(entry.value)) {
        (edit->list == EDIT_JUNCTIONS ? wish : lay)(relay, index, &entry);
    }
    return entry_close(&entry);
}

static bool has_lapsed(const Lapses *lapses, uint32_t index) {
    ARRAY_EACH (const Lapse, lapse, lapses) {
        if (lapse->index == index) {
            return true;
        }
    }
    return false;
}

static void apply_all(Relay *relay, const Lapses *unbuildable) {
    for (uint32_t i = 0; i < relay->edits->count; i++) {
        const Edit *edit = &relay->edits->items[i];
        world_free(relay->fittings[i].items);
        relay->fittings[i] = (Fittings){0};
        Lapse lapse = {.index = i};
        if ((edit_lays_track(edit) || edit->list == EDIT_JUNCTIONS) && edit->state != EDIT_UNDONE &&
            !has_lapsed(unbuildable, i) && !apply(relay, i, &lapse.cause)) {
            ARRAY_PUSH(relay->lapses, lapse);
            relay->fittings[i].name[0] = '\0';
        }
    }
}

// The runs that are left, each in the place that it had before. New ones, and those from the end,
// fill the gaps. So few ids change, and the patch for clients is short.
static Indices arrange(const Relay *relay, const Track *before) {
    const uint32_t count = relay->laid.run_names.count;
    Indices order = {NEW(uint32_t, count), count, count}; // by new run: the laid one, from 1
    Indices homeless = {0};
    for (uint32_t i = 0; i < relay->laid.plan.runs.count; i++) {
        const char *name = relay->laid.plan.runs.items[i].name;
        const RunId old = name != NULL ? track_find_run(before, name) : (RunId){0};
        if (!ID_IS_NULL(old) && old.n <= count) {
            order.items[ID_INDEX(old)] = i + 1;
        } else if (name != NULL) {
            ARRAY_PUSH(&homeless, i + 1);
        }
    }
    uint32_t gap = 0;
    ARRAY_EACH (const uint32_t, number, &homeless) {
        while (order.items[gap] != 0) {
            gap++;
        }
        order.items[gap] = *number;
    }
    ARRAY_FREE(&homeless);
    return order;
}

static Grid find_ends(const TrackPlan *plan) {
    Grid ends = {.cell_m = JUNCTION_REACH_M};
    ARRAY_EACH (const PlanRun, run, &plan->runs) {
        const Vec3 first = plan->points.items[run->first_point];
        const Vec3 last = plan->points.items[run->first_point + run->point_count - 1];
        grid_add(&ends, vec3_plan(first), 0);
        grid_add(&ends, vec3_plan(last), 0);
        if (run->traits.structure == STRUCTURE_TURNTABLE) {
            grid_add(&ends, vec3_plan(vec3_between(first, last, 0.5)), 0);
        }
    }
    grid_sort(&ends);
    return ends;
}

static RunId arranged_id(const Indices *order, RunId laid) {
    for (uint32_t i = 0; !ID_IS_NULL(laid) && i < order->count; i++) {
        if (order->items[i] == laid.n) {
            return ID_AT(RunId, i);
        }
    }
    return (RunId){0};
}

// What was said of a junction goes with its tracks. `edits` gets the maker of each that stays.
static void keep_wishes(const Relay *relay, const Indices *order, TrackPlan *plan, Indices *edits) {
    Grid ends = find_ends(plan);
    ARRAY_EACH (const Wish, each, &relay->wishes) {
        const PlanJunction *junction = &each->wish;
        if (!each->is_gone && grid_has_any(&ends, junction->at, JUNCTION_REACH_M)) {
            track_plan_add_junction(plan, junction->name, junction->at, junction->kind,
                                    arranged_id(order, junction->curve));
            ARRAY_PUSH(edits, each->edit);
        } else if (!each->is_gone && each->edit != NO_EDIT &&
                   relay->edits->items[each->edit].list == EDIT_JUNCTIONS) {
            Lapse lapse = {.index = each->edit};
            error_set(&lapse.cause, "bad_junction", "no track ends within a metre of [%g, %g]",
                      junction->at.x, junction->at.y);
            ARRAY_PUSH(relay->lapses, lapse);
        }
    }
    grid_free(&ends);
}

// On failure it blames an edit: the culprit's maker, or else the last that made anything.
static Track *build(const Relay *relay, const Track *before, Lapse *blamed) {
    Indices order = arrange(relay, before);
    TrackPlan plan = {0};
    ARRAY_EACH (const uint32_t, number, &order) {
        copy_run(&plan, &relay->laid.plan, &relay->laid.plan.runs.items[*number - 1]);
    }
    Indices wish_edits = {0};
    keep_wishes(relay, &order, &plan, &wish_edits);
    TrackCulprit culprit = {0};
    Track *track = track_build(&plan, &culprit, &blamed->cause);
    blamed->index = NO_EDIT;
    if (culprit.plan_junction > 0 && culprit.plan_junction <= wish_edits.count) {
        blamed->index = wish_edits.items[culprit.plan_junction - 1];
    } else if (!ID_IS_NULL(culprit.run)) {
        blamed->index = relay->run_edits.items[order.items[ID_INDEX(culprit.run)] - 1];
    }
    if (blamed->index == NO_EDIT && relay->run_edits.count > 0) {
        blamed->index = ARRAY_LAST(&relay->run_edits);
    }
    ARRAY_FREE(&wish_edits);
    ARRAY_FREE(&order);
    return track;
}

static void relay_free(Relay *relay) {
    ARRAY_EACH (Wish, each, &relay->wishes) {
        free(each->wish.name);
    }
    ARRAY_EACH (char *, name, &relay->onward) {
        free(*name);
    }
    ARRAY_FREE(&relay->wishes);
    ARRAY_FREE(&relay->onward);
    ARRAY_FREE(&relay->run_edits);
    name_map_free(&relay->after_piece);
    name_map_free(&relay->after_author);
    draft_free(&relay->laid);
}

// Some faults show only in the whole track, which is then laid again without that edit.
Track *relay_track(const TrackPlan *base, const Edits *edits, const Track *before,
                   Fittings *fittings, Cuts *cuts, Lapses *lapses, Error *error) {
    Lapses unbuildable = {0};
    Track *track = NULL;
    Lapse blamed = {0};
    while (track == NULL && blamed.index != NO_EDIT) {
        Relay relay = {.edits = edits, .fittings = fittings, .cuts = cuts, .lapses = lapses};
        cuts->count = lapses->count = 0;
        add_plan(&relay, base, NO_EDIT);
        apply_all(&relay, &unbuildable);
        track = build(&relay, before, &blamed);
        if (track == NULL) {
            ARRAY_PUSH(&unbuildable, blamed);
            *error = blamed.cause;
        }
        relay_free(&relay);
    }
    ARRAY_APPEND(lapses, unbuildable.items, unbuildable.count);
    ARRAY_FREE(&unbuildable);
    return track;
}
