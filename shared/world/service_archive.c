#include "world/service_archive.h"

static void quantity_archive(Archive *archive, double *value) {
    archive_f64(archive, value);
    archive_check(archive, isfinite(*value) && *value >= 0, "a service has a figure out of range");
}

void service_archive(Archive *archive, const World *world, Service *service) {
    archive_begin(archive);
    ARCHIVE_ARRAY(archive, &service->stops);
    ARRAY_EACH (StationId, stop, &service->stops) {
        ARCHIVE_ID(archive, stop, world->stations.count);
        archive_check(archive, !ID_IS_NULL(*stop), "a service stops nowhere");
    }
    ARCHIVE_ARRAY(archive, &service->departures_s);
    ARRAY_EACH (double, departure_s, &service->departures_s) {
        quantity_archive(archive, departure_s);
    }
    archive_bool(archive, &service->repeat);
    quantity_archive(archive, &service->dwell_s);
    quantity_archive(archive, &service->braking_mps2);
    quantity_archive(archive, &service->period_s);
    archive_end(archive);
}
