// Turns the cab, the sky and dented vehicles into rows of whole numbers.
#pragma once

#include "replicate/state.h"

// Each replaces the row if it is no longer true.
void sample_row(const Replicator *replicator, RowItem **row, Item identity, const int64_t *values,
                uint32_t count);
void sample_cab(const Replicator *replicator, const Train *train, RowItem **cab);
void sample_sky(Replicator *replicator);
void sample_dents(const Replicator *replicator, const Train *train, TrainRecord *record);
// The vehicle's row among `rows`, with a new reference; or NULL.
RowItem *rows_retain(const Items *rows, uint32_t number);
void rows_free(Items *rows);
