#include "world/service_archive.h"

void service_archive(Archive *archive, const World *world, Service *service) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &service->stops);
    ARRAY_EACH (StationId, stop, &service->stops) {
        ARCHIVE_ID(archive, stop, world->stations.count);
        archive_check(archive, !ID_IS_NULL(*stop), "a service stops nowhere");
    }
    ARCHIVE_ARRAY(archive, &service->departures_s);
    ARRAY_EACH (double, departure_s, &service->departures_s) {
        archive_f64(archive, departure_s);
    }
    archive_bool(archive, &service->repeat);
    archive_f64(archive, &service->dwell_s);
    archive_f64(archive, &service->braking_mps2);
    archive_f64(archive, &service->period_s);
    archive_end(archive);
}
