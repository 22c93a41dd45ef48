// What programs that were built with an earlier railhead.h rely on.
#include "lib/api/railhead.h"

// A new field replaces reserved words at the end. When they run out, add a function instead.
#define KEEPS_ITS_SIZE(Type, bytes)                                                            \
    _Static_assert(sizeof(void *) != 8 || sizeof(Type) == (bytes), #Type " may not change in " \
                                                                         "size")

KEEPS_ITS_SIZE(rh_options, 128);
KEEPS_ITS_SIZE(rh_pose, 40);
KEEPS_ITS_SIZE(rh_dents, 72);
KEEPS_ITS_SIZE(rh_vehicle, 224);
KEEPS_ITS_SIZE(rh_train, 128);
KEEPS_ITS_SIZE(rh_person, 96);
KEEPS_ITS_SIZE(rh_platform, 48);
KEEPS_ITS_SIZE(rh_sky, 64);
KEEPS_ITS_SIZE(rh_frame, 168);
KEEPS_ITS_SIZE(rh_message, 64);
KEEPS_ITS_SIZE(rh_cab, 128);
KEEPS_ITS_SIZE(rh_map_train, 96);

const char *rh_version(void) {
    return RAILHEAD_VERSION;
}
