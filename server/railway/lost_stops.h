// The stops that services have lost with their stations, which they get back with those.
#pragma once

#include "railway/duty/state.h"
#include "world/succession.h"

// Call it while the service is still of the old edition.
void lost_stops_note(Railway *railway, const Duty *duty, const Succession *succession);

// And this once it is of the next. Says whether it has regained any.
bool lost_stops_return(Railway *railway, Duty *duty, const World *next);

// For a train that is given another service. Those of trains that have gone are dropped too.
void lost_stops_forget(Railway *railway, TrainId train);

void lost_stops_archive(Archive *archive, Railway *railway);
