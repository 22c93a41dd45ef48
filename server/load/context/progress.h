// Shows how far a long load has got.
#pragma once

// Told now and then what a load is doing, and how much of that is done, from 0 to 1. A NULL
// activity says that the load has ended.
typedef void LoadProgress(const char *activity, double share);

// Both show a long load on standard error, if that is a terminal. If not, the first logs it.
LoadProgress load_progress_anywhere, load_progress_on_terminal;
