#include "store/history/playback.h"

#include "sim/handover.h"
#include "store/save/world_copy.h"

static bool close_batch(Playback *playback) {
    Error error;
    const bool sound = playback->reader == NULL || archive_close(playback->reader, &error);
    playback->reader = NULL;
    playback->has_entry = false;
    return sound;
}

void playback_close(Playback *playback) {
    close_batch(playback);
    json_decref(playback->reply);
    sim_free(playback->sim);
    ARRAY_FREE(&playback->reel);
    ARRAY_FREE(&playback->entry.patch);
}

bool playback_load(Playback *playback, const Checkpoint *checkpoint, Error *error) {
    const bool is_current = checkpoint->sim_version == SIM_VERSION;
    uint64_t state_size = 0;
    const World *at_hand = playback->sim != NULL ? sim_world(playback->sim) : playback->world;
    const World *world = at_hand != NULL && at_hand->edition.stamp == checkpoint->edition
                             ? world_share(at_hand)
                             : save_read_edition(playback->save, checkpoint->edition, error);
    Sim *sim = world != NULL
                   ? save_load_checkpoint(playback->save, checkpoint, world, &state_size, error)
                   : NULL;
    world_free(world);
    if (sim != NULL) {
        close_batch(playback);
        sim_free(playback->sim);
        playback->sim = sim;
        playback->state_size = state_size;
        playback->batch = checkpoint->batch;
        playback->is_exact = is_current;
        playback->is_foreign = !is_current;
    } else {
        error_prefix(
            error, "the checkpoint at t=%.2f cannot be read: ", (double)checkpoint->tick * TICK_S);
    }
    return sim != NULL;
}

static BatchResult open_batch(Playback *playback) {
    uint32_t sim_version = 0;
    playback->reel.count = 0;
    const BatchResult result =
        save_read_batch(playback->save, playback->batch + 1, &playback->reel, &sim_version);
    if (result == BATCH_READ) {
        playback->is_foreign |= sim_version != SIM_VERSION;
        playback->is_exact &= !playback->is_foreign;
        playback->reader = archive_reader(&playback->reel, sim_version == SIM_VERSION);
        archive_begin(playback->reader);
    }
    return result;
}

// BATCH_READ when there is an entry to play.
static BatchResult read_entry(Playback *playback, uint64_t last_batch) {
    while (!playback->has_entry) {
        if (playback->reader == NULL) {
            const BatchResult result =
                playback->batch < last_batch ? open_batch(playback) : BATCH_MISSING;
            if (result != BATCH_READ) {
                return result;
            }
        }
        ARRAY_FREE(&playback->entry.patch);
        playback->entry = (Entry){0};
        entry_archive(playback->reader, &playback->entry);
        playback->has_entry =
            playback->entry.kind != ENTRY_NONE && archive_is_sound(playback->reader);
        if (!playback->has_entry && !close_batch(playback)) {
            return BATCH_DAMAGED;
        }
        playback->batch += !playback->has_entry;
    }
    return BATCH_READ;
}

// A later version may no longer know the command. And in a world that has gone otherwise, one that
// was refused could succeed, although its player was told that it had not.
static json_t *carry_out(Sim *sim, const Entry *entry, bool is_exact) {
    Command command;
    Error error;
    if (!(is_exact || !entry->refused ||
          FAIL(&error, "refused", "it was refused when it was given")) ||
        !command_parse(entry->line, &command, &error) ||
        !((command.kind != COMMAND_NONE && command_table[command.kind].scope == SCOPE_WORLD) ||
          FAIL(&error, "unknown_command", "it is not a command of the world"))) {
        return reply_refusal(sim_time_s(sim), &error);
    }
    return sim_apply(sim, &(Actor){entry->actor, entry->name, entry->role}, &command);
}

// Its builder was told that it is in force, so it is, even in a world that has gone otherwise.
static Played adopt_edition(Playback *playback) {
    const World *before = sim_world(playback->sim);
    World *world = world_copy_patch(before, &playback->entry.patch, &(Error){0});
    if (world == NULL) {
        return PLAYED_DAMAGE;
    }
    Handover *handover = handover_create(before, world);
    Upsets upsets = {0};
    sim_adopt(playback->sim, handover, &upsets);
    ARRAY_FREE(&upsets);
    handover_free(handover);
    world_free(world);
    json_decref(playback->reply);
    playback->reply = reply_ok(sim_time_s(playback->sim));
    return PLAYED_COMMAND;
}

Played playback_next(Playback *playback, uint64_t last_batch) {
    const Entry *entry = &playback->entry;
    BatchResult result;
    while ((result = read_entry(playback, last_batch)) == BATCH_READ) {
        if (sim_tick(playback->sim) < entry->tick) {
            playback->events = sim_step(playback->sim);
            return PLAYED_STEP;
        }
        playback->has_entry = false;
        if (entry->kind == ENTRY_INPUT) {
            sim_feed(playback->sim, &entry->input);
        } else if (entry->kind == ENTRY_COMMAND) {
            json_decref(playback->reply);
            playback->reply = carry_out(playback->sim, entry, playback->is_exact);
            return PLAYED_COMMAND;
        } else if (entry->kind == ENTRY_EDITION) {
            return adopt_edition(playback);
        } else if (entry->kind == ENTRY_HASH && playback->is_exact) {
            playback->is_exact = sim_hash(playback->sim) == entry->hash;
            return playback->is_exact ? PLAYED_MATCH : PLAYED_MISMATCH;
        }
    }
    return result == BATCH_MISSING ? PLAYED_END : PLAYED_DAMAGE;
}
