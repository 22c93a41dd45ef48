// What the fuzzer feeds: one target for each parser. A target passes if it returns; the sanitizers
// and the simulation's invariants do the judging.
#pragma once

#include "base/base.h"

#define FUZZ_INPUTS RAILHEAD_SOURCE_DIR "/tests/fuzz/inputs"

typedef ARRAY(Bytes) FuzzInputs;

// Says whether the input got past the parser, which a seed must.
typedef bool FuzzFeed(const uint8_t *bytes, uint32_t size);

// Adds sound inputs in today's format.
typedef void FuzzSow(FuzzInputs *seeds);

typedef struct {
    const char *name;
    FuzzFeed *feed;
    FuzzSow *sow; // or NULL
    bool has_msgpack;
} FuzzTarget;

extern const FuzzTarget fuzz_targets[];
extern const uint32_t fuzz_target_count;

// Its seeds and the files in inputs/NAME, which has more seeds and every input that once failed.
// `seed_count` says how many at the start must get past the parser.
FuzzInputs fuzz_inputs(const FuzzTarget *target, uint32_t *seed_count);

// Adds the files of inputs/ that match a pattern such as "map/seed*".
void fuzz_inputs_read(FuzzInputs *inputs, const char *pattern);
void fuzz_inputs_free(FuzzInputs *inputs);

// texts.c
FuzzFeed fuzz_commands, fuzz_world_file, fuzz_map;

// feeds.c
FuzzFeed fuzz_feed;

// heights.c
FuzzFeed fuzz_heights;
FuzzSow sow_heights;

// parcels.c
FuzzFeed fuzz_parcel;
FuzzSow sow_parcels;

// peers.c
FuzzFeed fuzz_handshake, fuzz_to_server, fuzz_to_client, fuzz_download;
FuzzSow sow_handshakes, sow_to_server, sow_to_client, sow_downloads;

// web.c
FuzzFeed fuzz_web, fuzz_web_client;
FuzzSow sow_web, sow_web_client;

// saves.c
FuzzFeed fuzz_checkpoint, fuzz_journal, fuzz_saved_world;
FuzzSow sow_checkpoints, sow_journals, sow_saved_worlds;

// databases.c
FuzzFeed fuzz_database;
FuzzSow sow_databases;
