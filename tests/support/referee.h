// Judges from vehicles' places alone, as a trace gives them, that no two trains overlap and no
// vehicle jumps. It uses nothing of the interlocking, of contact, or of fouling zones.
#pragma once

#include "train/train.h"

typedef struct Referee Referee;

Referee *referee_create(void);
void referee_free(Referee *referee);

// The vehicles of a wreck may then lie over others, and be moved by hand.
void referee_spare_wrecks(Referee *referee);

// Vehicles may then be anywhere at the next look.
void referee_forget(Referee *referee);

// For the ticks between two looks, where a speed may come and go faster than any real train's: an
// arcade train does whatever it is asked.
void referee_note_speeds(Referee *referee, const Fleet *fleet);

bool referee_look(Referee *referee, const Fleet *fleet, double time_s, Error *error);

// Overlaps of trains on tracks that share no junction near by. Without `keep_clear` those are
// flyovers, and no fault.
uint64_t referee_unconnected_overlaps(const Referee *referee);
