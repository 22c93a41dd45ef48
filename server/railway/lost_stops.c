#include "railway/lost_stops.h"

static bool is_lost(const Railway *railway, TrainId train, uint32_t place) {
    ARRAY_EACH (const LostStop, lost, &railway->lost_stops) {
        if (train_id_equal(lost->train, train) && lost->place == place) {
            return true;
        }
    }
    return false;
}

void lost_stops_note(Railway *railway, const Duty *duty, const Succession *succession) {
    const Service *service = &duty->journey.service;
    uint32_t place = 0;
    for (uint32_t i = 0; i < service->stops.count && !duty_is_on_trip(duty); i++, place++) {
        while (is_lost(railway, duty->train, place)) {
            place++;
        }
        const StationId station = service->stops.items[i];
        if (ID_IS_NULL(succession->stations[ID_INDEX(station)])) {
            LostStop lost = {duty->train, place, .is_timed = i < service->departures_s.count};
            lost.departure_s = lost.is_timed ? service->departures_s.items[i] : 0;
            text_store(lost.station, sizeof lost.station,
                       world_station(succession->from, station)->name);
            ARRAY_PUSH(&railway->lost_stops, lost);
        }
    }
}

// Among the stops that the service has now.
static uint32_t index_of(const Railway *railway, const LostStop *stop) {
    uint32_t index = stop->place;
    ARRAY_EACH (const LostStop, lost, &railway->lost_stops) {
        index -= train_id_equal(lost->train, stop->train) && lost->place < stop->place;
    }
    return index;
}

// One that goes in just before the next stop becomes the next.
static void insert_stop(Journey *journey, uint32_t index, StationId station, const LostStop *lost) {
    Service *service = &journey->service;
    const uint32_t count = service->stops.count;
    const uint32_t laps = service->repeat && count > 0 ? journey->calls_made / count : 0;
    journey->calls_made += laps + (index < journey->calls_made - laps * count);
    if (lost->is_timed && service->departures_s.count == count) {
        ARRAY_INSERT(&service->departures_s, index, lost->departure_s);
    }
    ARRAY_INSERT(&service->stops, index, station);
}

bool lost_stops_return(Railway *railway, Duty *duty, const World *next) {
    const uint32_t count = railway->lost_stops.count;
    for (uint32_t i = count; i-- > 0;) {
        const LostStop *lost = &railway->lost_stops.items[i];
        const StationId station = train_id_equal(lost->train, duty->train)
                                      ? world_find_station(next, lost->station)
                                      : (StationId){0};
        if (!ID_IS_NULL(station)) {
            insert_stop(&duty->journey,
                        MINIMUM(index_of(railway, lost), duty->journey.service.stops.count),
                        station, lost);
            ARRAY_REMOVE(&railway->lost_stops, i, 1);
        }
    }
    return railway->lost_stops.count < count;
}

void lost_stops_forget(Railway *railway, TrainId train) {
    uint32_t kept = 0;
    ARRAY_EACH (const LostStop, lost, &railway->lost_stops) {
        if (!train_id_equal(lost->train, train) &&
            fleet_train(railway->fleet, lost->train) != NULL) {
            railway->lost_stops.items[kept++] = *lost;
        }
    }
    railway->lost_stops.count = kept;
}

void lost_stops_archive(Archive *archive, Railway *railway) {
    ARCHIVE_ARRAY(archive, &railway->lost_stops);
    ARRAY_EACH (LostStop, lost, &railway->lost_stops) {
        archive_begin(archive);
        train_id_archive(archive, &lost->train);
        archive_u32(archive, &lost->place);
        archive_text(archive, lost->station, sizeof lost->station);
        archive_bool(archive, &lost->is_timed);
        archive_f64(archive, &lost->departure_s);
        archive_check(archive, isfinite(lost->departure_s) && lost->departure_s >= 0,
                      "a lost stop has a time out of range");
        archive_end(archive);
    }
}
