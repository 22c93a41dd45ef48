// Every vehicle's state, as a structure of arrays. A train's vehicles are adjacent, front to rear,
// in whole blocks of rows, of which the spare ones hold zeros. Speeds and forces are positive
// toward the train's first vehicle.
#pragma once

#include "world/world.h"

// Lasts for the vehicle's life, through any coupling and uncoupling.
ID_TYPE(VehicleId);

#define BLOCK_ROWS 8 // as many floats as the widest vector in use

// The slack behind a train's last vehicle.
#define SLACK_UNCOUPLED (-1.0f)

// What becomes of a column when its train is counted from the other end.
typedef enum {
    COLUMN_PLAIN,
    COLUMN_SIGNED,   // floats that change sign
    COLUMN_COUPLING, // of the coupling behind the vehicle: 0 behind a train's last
} ColumnKind;

// The one list of columns: growing, moving, reversing and saving all come from it. First, the facts
// that any version can take up from a save. A new one goes last.
#define LASTING_COLUMNS(COLUMN)                                                                   \
    COLUMN(VehicleId, id, COLUMN_PLAIN)                                                           \
    COLUMN(StockId, stock, COLUMN_PLAIN)                                                          \
    COLUMN(bool, flipped, COLUMN_PLAIN) /* the vehicle's own front points to the train's rear */  \
    COLUMN(bool, handbrake, COLUMN_PLAIN)                                                         \
    COLUMN(float, speed_mps, COLUMN_SIGNED)                                                       \
    COLUMN(float, gap_m, COLUMN_COUPLING)   /* between buffers; negative when pressed */          \
    COLUMN(float, slack_m, COLUMN_COUPLING) /* the gap at which it comes taut */                  \
    COLUMN(float, pipe, COLUMN_PLAIN)       /* what the brake pipe asks for; 1 is full service */ \
    COLUMN(float, cylinder, COLUMN_PLAIN)   /* what the brake gives */                            \
    COLUMN(LoadSteps, load, COLUMN_PLAIN)                                                         \
    COLUMN(uint8_t, goods, COLUMN_PLAIN) /* a Goods; none exactly when there is no load */

// What this version's physics carries between steps. From zero, it finds them again in a moment.
#define WORKING_COLUMNS(COLUMN)                                                                    \
    COLUMN(float, coupler_n, COLUMN_COUPLING)  /* tension is positive */                           \
    COLUMN(float, drive_n, COLUMN_SIGNED)      /* traction and gravity */                          \
    COLUMN(float, hold_n, COLUMN_PLAIN)        /* brakes and resistance, which only ever oppose */ \
    COLUMN(float, slope, COLUMN_SIGNED)        /* the sine of the climb under it */                \
    COLUMN(float, bend_per_m, COLUMN_PLAIN)    /* the curvature under it, as Curves has it */      \
    COLUMN(float, strain_s, COLUMN_COUPLING)   /* stored overload */                               \
    COLUMN(float, deferred_mps, COLUMN_SIGNED) /* arcade: due from the last step's collisions */

#define VEHICLE_COLUMNS(COLUMN)                                                     \
    LASTING_COLUMNS(COLUMN)                                                         \
    WORKING_COLUMNS(COLUMN)                                                         \
    COLUMN(float, inverse_mass, COLUMN_PLAIN) /* per kg, rotating parts included */ \
    COLUMN(float, damage, COLUMN_PLAIN)       /* 0 to 1; saved with its dents */

#define VEHICLE_COLUMN_POINTER(Type, name, kind) Type *name;

// Trains that have gone leave holes, so reach vehicles through their trains.
typedef struct {
    uint32_t count;  // that exist
    uint32_t extent; // of the arrays in use, holes included
    uint32_t capacity;
    char *memory; // of all the columns
    VEHICLE_COLUMNS(VEHICLE_COLUMN_POINTER)
} Vehicles;

static inline uint32_t vehicles_blocks(uint32_t count) {
    return (count + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

// Adds zeroed rows for a train of so many vehicles, and returns the first. The columns may move.
uint32_t vehicles_extend(Vehicles *vehicles, uint32_t count);
void vehicles_clear(Vehicles *vehicles, uint32_t first, uint32_t rows);

void vehicles_copy(Vehicles *to, uint32_t to_first, const Vehicles *from, uint32_t from_first,
                   uint32_t rows);

// Makes a vehicle the last of its train.
void vehicles_end_train(Vehicles *vehicles, uint32_t last);

// Describes the same train from its other end.
void vehicles_reverse(Vehicles *vehicles, uint32_t first, uint32_t rows);

void vehicles_free(Vehicles *vehicles);
