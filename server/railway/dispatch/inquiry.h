// The railway's questions to the router, and the budget that pays for them. A search that is long
// goes on in later ticks, with the costs as they were when it began.
#pragma once

#include "railway/duty/state.h"

// With ANSWER_FOUND the route is in `railway->route`. After ANSWER_PENDING, ask the same again: the
// train is roused when there is an answer.
SearchAnswer inquiry_ask(Railway *railway, const Duty *duty, const RouteQuery *query);

// The same for a route that is wanted only if it is quickly found.
bool inquiry_try(Railway *railway, const RouteQuery *query);
bool inquiry_try_place(Railway *railway, const RouteQuery *query, Cursor place);
bool inquiry_try_places(Railway *railway, const RouteQuery *query, const Cursor *places,
                        uint32_t count);

// Whether there is time to plan more than a train needs soon; and to plan anything at all.
bool inquiry_can_spare(const Railway *railway);
bool inquiry_can_begin(const Railway *railway);

// Pays off a tick's worth of searching, and spends some of it on the long search.
void inquiry_step(Railway *railway);

void inquiry_archive(Archive *archive, Railway *railway);
void inquiry_free(Inquiry *inquiry);
