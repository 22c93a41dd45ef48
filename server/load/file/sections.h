// The readers of a world file's sections, in the order in which they run. A fault stays in the
// Reading that the values belong to.
#pragma once

#include "load/file/draft.h"
#include "load/gtfs/feed.h"

// The trains of included stock files.
typedef struct {
    ARRAY(Consist) consists;
    NameMap names;
} Formations;

// Each adds one entry. `run_names` are the tracks that a junction may name.
void track_read(TrackDraft *draft, Value entry);
void junction_read(TrackDraft *draft, Value entry, const NameMap *run_names);

// Lays one piece, called `name`, from the ends of track that is laid already. `from` is the end
// to go on from in place of its own, or NULL. Returns its onward end's name, which the caller
// frees.
char *piece_read_onto(World *world, TrackDraft *draft, const TrackDraft *laid, Value entry,
                      const char *name, const char *from);

// Reads `tracks`, `pieces` and `junctions`, and builds the world's track unless there is a fault.
void tracks_read(World *world, Value root, Warnings *warnings);
void pieces_read(World *world, TrackDraft *draft, Value list);

// Six hexadecimal digits, as 0xRRGGBB.
uint32_t colour_read(Value value, uint32_t fallback);

// The place that an entry gives by `track`, `at_m` and `facing`. Its leg is null after a fault.
Cursor place_read(const World *world, Value entry);

void signals_read(World *world, Value root);
void signal_list_read(World *world, Value list);
void stations_read(World *world, Value list);

// The caller owns it, even after a fault. `is_lenient` leaves out the platforms that have one.
Station station_read(const World *world, Value entry, bool is_lenient);

// The `id` that scenery or a level crossing may have, or "".
void item_name_read(Value entry, char name[NAME_SIZE]);

void level_crossings_read(World *world, Value list);
void industries_read(World *world, Value list);
void land_read(World *world, Value list);
void terrain_read(World *world, Value list);
void scenery_read(World *world, Value list);
void stock_read(World *world, Formations *formations, Value list);
void trains_read(World *world, const Formations *formations, Value list);

void formations_free(Formations *formations);

// Into a zeroed feed. With NULL there must be none.
void lines_read(const World *world, Feed *feed, Value list);
