#include "timetable/line.h"

const char *const line_kind_names[LINE_KIND_COUNT] = {"tram", "metro", "suburban", "rail",
                                                      "long_distance"};
