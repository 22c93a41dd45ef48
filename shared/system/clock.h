#pragma once

// A steady clock, in seconds from no time in particular.
double system_clock_s(void);
