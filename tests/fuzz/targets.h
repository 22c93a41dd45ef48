// What the fuzzer feeds: one target for each parser. A target passes if it returns; the sanitizers
// and the simulation's invariants do the judging.
#pragma once

#include "sim/sim.h"

typedef ARRAY(Bytes) FuzzInputs;

// Says whether the input got past the parser, which a seed must.
typedef bool FuzzFeed(const uint8_t *bytes, uint32_t size);

// Adds sound inputs in today's format.
typedef void FuzzSow(FuzzInputs *seeds);

typedef struct {
    const char *name;
    FuzzFeed *feed;
    FuzzSow *sow; // or NULL
} FuzzTarget;

extern const FuzzTarget fuzz_targets[];
extern const uint32_t fuzz_target_count;

// Its seeds and the files in inputs/NAME, which has more seeds and every input that once failed.
// `seed_count` says how many at the start must get past the parser.
FuzzInputs fuzz_inputs(const FuzzTarget *target, uint32_t *seed_count);
void fuzz_inputs_free(FuzzInputs *inputs);

// A small world with a little of everything, made once.
const World *fuzz_world(void);
Sim *fuzz_sim(void);

// Steps a little, and checks all that must hold.
void fuzz_exercise(Sim *sim, uint32_t ticks);

// A world that loads must also run, and reach a client. Frees it, and says whether there was one.
bool fuzz_play(World *world);

// A new temporary file. The caller removes it, and frees the path.
char *fuzz_write_file(const uint8_t *bytes, uint32_t size);

FuzzFeed fuzz_checkpoint, fuzz_journal, fuzz_saved_world, fuzz_save_file;
FuzzSow sow_checkpoints, sow_journals, sow_saved_worlds, sow_save_files;
FuzzFeed fuzz_commands, fuzz_world_file, fuzz_map, fuzz_download;
FuzzFeed fuzz_handshake, fuzz_to_server, fuzz_to_client;
FuzzSow sow_world_files, sow_downloads, sow_handshakes, sow_to_server, sow_to_client;
