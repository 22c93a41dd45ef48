#include "edit/edit.h"

#include "edit/changes.h"
#include "edit/compose.h"

#define LAPSES_TOLD 20
#define SAME_LINE_M 1.0
#define PIT_RIM_M 1.0
#define PIT_HEADROOM_M 4.0

void revision_free(Revision *revision) {
    handover_free(revision->handover);
    world_free(revision->world);
    warnings_free(&revision->news);
    *revision = (Revision){0};
}

// ---- What each command does to the list of edits

static char *stroke_text(const Command *command) {
    char *metres = command->count > 4 ? text_format(", metres: %.17g", command->arguments[4].number)
                                      : text_copy("");
    char *text =
        text_format("{kind: %s, x: %.17g, y: %.17g, radius_m: %.17g%s}",
                    brush_names[command->arguments[0].keyword], command->arguments[1].number,
                    command->arguments[2].number, command->arguments[3].number, metres);
    free(metres);
    return text;
}

// As in any editor, what its author had undone can then no longer be redone.
static bool add_edit(Edits *edits, uint32_t number, const char *author, const Command *command,
                     Error *error) {
    for (uint32_t i = edits->count; i-- > 0;) {
        if (edits->items[i].state == EDIT_UNDONE && strcmp(edits->items[i].author, author) == 0) {
            free(edits->items[i].text);
            ARRAY_REMOVE(edits, i, 1);
        }
    }
    if (edits->count >= LIMIT_EDITS) {
        return FAIL(error, "too_large", "this world has had the limit of %d edits", LIMIT_EDITS);
    }
    const bool is_stroke = command->kind == COMMAND_TERRAIN;
    Edit edit = {.number = number,
                 .list = is_stroke ? EDIT_TERRAIN : command->arguments[0].keyword,
                 .demolishes = command->kind == COMMAND_DEMOLISH,
                 .text = is_stroke ? stroke_text(command) : text_copy(command_text(command, 1))};
    text_store(edit.author, sizeof edit.author, author);
    ARRAY_PUSH(edits, edit);
    return true;
}

static bool undo(Edits *edits, const char *author, Error *error) {
    for (uint32_t i = edits->count; i-- > 0;) {
        Edit *edit = &edits->items[i];
        if (edit->state != EDIT_UNDONE && strcmp(edit->author, author) == 0) {
            edit->state = EDIT_UNDONE;
            return true;
        }
    }
    return FAIL(error, "nothing_to_undo", "you have made no edit that is not undone");
}

// It goes last, so that it cannot move what others have built since.
static bool redo(Edits *edits, const char *author, Error *error) {
    for (uint32_t i = 0; i < edits->count; i++) {
        Edit edit = edits->items[i];
        if (edit.state == EDIT_UNDONE && strcmp(edit.author, author) == 0) {
            edit.state = EDIT_IN_FORCE;
            ARRAY_REMOVE(edits, i, 1);
            ARRAY_PUSH(edits, edit);
            return true;
        }
    }
    return FAIL(error, "nothing_to_redo", "you have undone no edit since your last");
}

// ---- From the list to a revision

// Whether the edit was in force before, and built something.
static bool is_loss(const World *before, const Edit *edit) {
    ARRAY_EACH (const Edit, old, &before->edition.edits) {
        if (old->number == edit->number) {
            return old->state == EDIT_IN_FORCE && !edit->demolishes;
        }
    }
    return false;
}

// What stands on a track goes with it. But no track may be lost for want of what it was laid from.
static bool check_lapses(const World *world, const World *before, const Lapses *lapses,
                         bool is_undo, Error *error) {
    const Edits *edits = &world->edition.edits;
    ARRAY_EACH (const Lapse, lapse, lapses) {
        if (!is_undo && lapse->index == edits->count - 1) {
            *error = lapse->cause;
            return false;
        }
    }
    ARRAY_EACH (const Lapse, lapse, lapses) {
        const Edit *edit = &edits->items[lapse->index];
        if (edit_lays_track(edit) && is_loss(before, edit)) {
            return FAIL(error, "edit_needed", "%s has built on that since: %s", edit->author,
                        edit->text);
        }
    }
    return true;
}

static Vec3 middle_of(const Track *track, RunId run) {
    return cursor_pose(track, NULL,
                       cursor_at(track, run, track_run(track, run)->length_m / 2, FORWARD))
        .at;
}

// Two tracks on one line between the same junctions would pass for a loop with room for two trains.
static bool check_not_doubled(const Track *track, const Track *before, Error *error) {
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        const LegList rivals = track_junction(track, run->ends[0])->arrivals;
        for (uint32_t j = 0; j < rivals.count && ID_IS_NULL(track_find_run(before, run->name));
             j++) {
            const RunId other = leg_run(rivals.items[j]);
            const Vec3 own = middle_of(track, ID_AT(RunId, i));
            const Vec3 its = middle_of(track, other);
            if (ID_INDEX(other) != i &&
                ID_EQUAL(track_leg_end(track, leg_reverse(rivals.items[j])), run->ends[1]) &&
                vec2_distance(vec3_plan(own), vec3_plan(its)) + fabs(own.z - its.z) < SAME_LINE_M) {
                return FAIL(error, "no_fit", "%s would lie on top of %s", run->name,
                            track_run(track, other)->name);
            }
        }
    }
    return true;
}

// How many tracks lie within the sweep of some turntable's deck.
static uint32_t count_in_pits(const Track *track) {
    uint32_t count = 0;
    TrackHits hits = {0};
    ARRAY_EACH (const Turntable, table, &track->turntables) {
        const Vec3 centre = middle_of(track, table->deck);
        track_within(track, vec3_plan(centre),
                     track_run(track, table->deck)->length_m / 2 - PIT_RIM_M, &hits);
        ARRAY_EACH (const TrackHit, hit, &hits) {
            const Vec3 at =
                cursor_pose(track, NULL, cursor_at(track, hit->run, hit->offset_m, FORWARD)).at;
            count += !ID_EQUAL(hit->run, table->deck) && fabs(at.z - centre.z) < PIT_HEADROOM_M;
        }
    }
    ARRAY_FREE(&hits);
    return count;
}

// Nothing keeps a train on such a track from one on the deck.
static bool check_pits_clear(const Track *track, const Track *before, Error *error) {
    return count_in_pits(track) <= count_in_pits(before) ||
           FAIL(error, "no_fit", "a track would run through the pit of a turntable");
}

static void tell_lapses(Revision *revision, const World *before, const Lapses *lapses) {
    uint32_t count = 0;
    ARRAY_EACH (const Lapse, lapse, lapses) {
        const Edit *edit = &revision->world->edition.edits.items[lapse->index];
        if (is_loss(before, edit) && ++count <= LAPSES_TOLD) {
            warnings_add(&revision->news, "an edit by %s no longer applies: build %s %.150s: %s",
                         edit->author, edit_list_names[edit->list], edit->text,
                         lapse->cause.message);
        }
    }
    if (count > LAPSES_TOLD) {
        warnings_add(&revision->news, "%u more edits no longer apply", count - LAPSES_TOLD);
    }
}

static void finish(Revision *revision, const World *before, const Lapses *lapses) {
    revision->handover = handover_create(before, revision->world);
    changes_of_world(handover_succession(revision->handover), &revision->news);
    changes_of_timetable(before, revision->world, &revision->news);
    tell_lapses(revision, before, lapses);
}

bool revision_take_up(Revision *revision, const World *world, World *source, Error *error) {
    source_inherit(source, world);
    Edits edits = edits_copy(&world->edition.edits);
    Lapses lapses = {0};
    *revision = (Revision){
        .world = compose(source, &edits, world->edition.last_edit, world, &lapses, error),
        .is_forced = true};
    world_free(source);
    if (revision->world != NULL) {
        source_bring_trains(revision->world, world);
        finish(revision, world, &lapses);
    }
    ARRAY_FREE(&lapses);
    return revision->world != NULL;
}

static bool reload(Revision *revision, const World *world, const WorldFiles *files, Error *error) {
    if (files == NULL) {
        return FAIL(error, "no_source", "this server was not told the world's file; give --world");
    }
    World *source = source_read(files, world, NULL, error);
    if (source != NULL && !source_is_same_railway(source, world)) {
        world_free(source);
        return FAIL(error, "other_railway",
                    "the file now has another name or railway, which a restart gives its own save");
    }
    return source != NULL && revision_take_up(revision, world, source, error);
}

static bool make_previewed(Revision *revision, const World *world, const char *author,
                           const char *line, Error *error) {
    Command edit;
    if (!command_parse(line, &edit, error)) {
        return false;
    }
    const CommandInfo *info = &command_table[edit.kind];
    if (edit.kind == COMMAND_NONE || edit.kind == COMMAND_RELOAD || info->scope != SCOPE_LAYOUT ||
        info->query) {
        return FAIL(error, "bad_argument", "preview takes build, demolish, terrain, undo or redo");
    }
    const bool made = revision_make(revision, world, author, &edit, NULL, error);
    revision->is_preview = true;
    return made;
}

bool revision_make(Revision *revision, const World *world, const char *author,
                   const Command *command, const WorldFiles *files, Error *error) {
    *revision = (Revision){0};
    if (command_table[command->kind].query) {
        return make_previewed(revision, world, author, command_text(command, 0), error);
    }
    if (command->kind == COMMAND_RELOAD) {
        return reload(revision, world, files, error);
    }
    Edits edits = edits_copy(&world->edition.edits);
    uint32_t last_edit = world->edition.last_edit;
    const bool is_undo = command->kind == COMMAND_UNDO;
    bool made = is_undo || command->kind == COMMAND_REDO
                    ? (is_undo ? undo : redo)(&edits, author, error)
                    : add_edit(&edits, ++last_edit, author, command, error);
    Lapses lapses = {0};
    if (made) {
        revision->world = compose(world_base(world), &edits, last_edit, world, &lapses, error);
        made = revision->world != NULL &&
               check_lapses(revision->world, world, &lapses, is_undo, error) &&
               check_not_doubled(revision->world->track, world->track, error) &&
               check_pits_clear(revision->world->track, world->track, error);
    }
    if (made) {
        finish(revision, world, &lapses);
    } else {
        revision_free(revision);
    }
    edits_free(&edits);
    ARRAY_FREE(&lapses);
    return made;
}

bool revision_adopt(Revision *revision, Sim *sim, Error *error) {
    if (!revision->is_forced && !sim_may_adopt(sim, revision->handover, error)) {
        return false;
    }
    if (revision->is_preview) {
        return true;
    }
    Upsets upsets = {0};
    sim_adopt(sim, revision->handover, &upsets);
    changes_of_trains(sim, &upsets, &revision->news);
    ARRAY_FREE(&upsets);
    return true;
}

json_t *revision_reply(const Revision *revision, const Sim *sim) {
    json_t *changes = json_array();
    ARRAY_EACH (char *const, sentence, &revision->news) {
        json_array_append_new(changes, json_string(*sentence));
    }
    json_t *reply = reply_ok(sim_time_s(sim));
    json_object_set_new(reply, "changes", changes);
    return reply;
}

json_t *edit_apply(Sim *sim, const Actor *actor, const Command *command, const WorldFiles *files) {
    Revision revision = {0};
    Error error;
    const bool done =
        command_is_allowed(command, actor->role, &error) &&
        revision_make(&revision, sim_world(sim), actor->name, command, files, &error) &&
        revision_adopt(&revision, sim, &error);
    json_t *reply = done ? revision_reply(&revision, sim) : reply_refusal(sim_time_s(sim), &error);
    revision_free(&revision);
    return reply;
}
