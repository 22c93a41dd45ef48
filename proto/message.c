#include "proto/message.h"

#include "proto/snapshot.h"

#define PLACE_MAX_M (4 * TRACK_EXTENT_M)

static void put_interest(Bytes *out, const Interest *interest) {
    wire_put_text(out, interest->follow);
    if (interest->has_place) {
        wire_put_array(out, 2);
        wire_put_real(out, interest->place.x);
        wire_put_real(out, interest->place.y);
    } else {
        wire_put_nil(out);
    }
    if (interest->has_map) {
        wire_put_array(out, 4);
        wire_put_real(out, interest->map.low.x);
        wire_put_real(out, interest->map.low.y);
        wire_put_real(out, interest->map.high.x);
        wire_put_real(out, interest->map.high.y);
    } else {
        wire_put_nil(out);
    }
    wire_put_bool(out, interest->all_events);
    wire_put_bool(out, interest->ahead);
    wire_put_bool(out, interest->crossings);
    wire_put_bool(out, interest->loads);
    wire_put_bool(out, interest->waiting);
}

static Vec2 get_place(WireReader *in) {
    const double x = wire_get_real(in, "x", -PLACE_MAX_M, PLACE_MAX_M);
    return (Vec2){x, wire_get_real(in, "y", -PLACE_MAX_M, PLACE_MAX_M)};
}

static void get_interest(WireReader *in, Interest *interest) {
    wire_get_text_into(in, "follow", interest->follow, sizeof interest->follow);
    interest->has_place = !wire_get_nil(in);
    if (interest->has_place) {
        WireReader place = wire_get_array(in, "place", 2);
        interest->place = get_place(&place);
    }
    interest->has_map = !wire_get_nil(in);
    if (interest->has_map) {
        WireReader map = wire_get_array(in, "map", 4);
        interest->map.low = get_place(&map);
        interest->map.high = get_place(&map);
    }
    interest->all_events = wire_get_bool(in, "all_events");
    interest->ahead = wire_get_bool(in, "ahead");
    interest->crossings = wire_has_more(in) && wire_get_bool(in, "crossings");
    interest->loads = wire_has_more(in) && wire_get_bool(in, "loads");
    interest->waiting = wire_has_more(in) && wire_get_bool(in, "waiting");
}

static void put_join(Bytes *out, const Join *join) {
    wire_put_text(out, join->name);
    wire_put_bool(out, join->any_name);
    wire_put_binary(out, join->token, TOKEN_SIZE);
    wire_put_unsigned(out, join->notes_received);
    wire_put_span(out, join->proof);
    wire_put_span(out, join->admin_proof);
    if (join->follows_editions) {
        wire_put_bool(out, join->follows_editions);
    }
}

static void get_join(WireReader *in, Join *join) {
    wire_get_text_into(in, "the name", join->name, sizeof join->name);
    join->any_name = wire_get_bool(in, "any_name");
    wire_get_exact(in, "token", join->token, TOKEN_SIZE);
    join->notes_received = wire_get_unsigned(in, "notes_received", INT64_MAX);
    join->proof = wire_get_binary(in, "proof", DIGEST_SIZE);
    join->admin_proof = wire_get_binary(in, "admin_proof", DIGEST_SIZE);
    join->follows_editions = wire_has_more(in) && wire_get_bool(in, "follows_editions");
}

static void put_welcome(Bytes *out, const Welcome *welcome) {
    wire_put_bool(out, welcome->resumed);
    wire_put_text(out, welcome->name);
    wire_put_unsigned(out, welcome->world_size);
    wire_put_binary(out, welcome->world_digest, DIGEST_SIZE);
    wire_put_text(out, welcome->server_name);
    wire_put_text(out, welcome->motd);
}

static void get_welcome(WireReader *in, Welcome *welcome) {
    welcome->resumed = wire_get_bool(in, "resumed");
    wire_get_text_into(in, "name", welcome->name, sizeof welcome->name);
    welcome->world_size = wire_get_u32(in, "world_size", 1, WORLD_PACKED_MAX);
    wire_get_exact(in, "world_digest", welcome->world_digest, DIGEST_SIZE);
    wire_get_text_into(in, "server_name", welcome->server_name, sizeof welcome->server_name);
    wire_get_text_into(in, "motd", welcome->motd, sizeof welcome->motd);
}

static void put_route(Bytes *out, const MapRoute *route) {
    wire_put_array(out, route->leg_count > 0 ? 2 + route->leg_count : 0);
    if (route->leg_count > 0) {
        wire_put_unsigned(out, route->from_m);
        wire_put_unsigned(out, route->to_m);
    }
    for (uint32_t i = 0; i < route->leg_count; i++) {
        wire_put_unsigned(out, route->legs[i]);
    }
}

static void get_route(WireReader *in, MapRoute *route) {
    WireReader list = wire_get_array(in, "route", 2 + MAP_ROUTE_LEGS_MAX);
    if (wire_has_more(&list)) {
        route->from_m = wire_get_u32(&list, "from", 0, UINT32_MAX);
        route->to_m = wire_get_u32(&list, "to", 0, UINT32_MAX);
    }
    while (wire_has_more(&list)) {
        route->legs[route->leg_count++] = wire_get_u32(&list, "a leg", 0, UINT32_MAX);
    }
}

void map_train_encode(const MapTrain *train, Bytes *out) {
    wire_put_array(out, 9);
    wire_put_unsigned(out, train->number);
    wire_put_text(out, train->name);
    wire_put_text(out, train->driver);
    wire_put_signed(out, train->x_m);
    wire_put_signed(out, train->y_m);
    wire_put_signed(out, train->heading_deg);
    wire_put_signed(out, train->speed_kmh);
    wire_put_signed(out, train->delay_s);
    put_route(out, &train->route);
}

static void put_map(Bytes *out, const MapPage *page) {
    wire_put_unsigned(out, page->tick);
    wire_put_unsigned(out, page->first);
    wire_put_unsigned(out, page->end);
    wire_put_array(out, page->count);
    for (uint32_t i = 0; i < page->count; i++) {
        map_train_encode(&page->trains[i], out);
    }
}

static void get_map(WireReader *in, MapPage *page) {
    page->tick = wire_get_unsigned(in, "tick", TICK_MAX);
    page->first = wire_get_u32(in, "first", 0, UINT32_MAX - 1);
    page->end = wire_get_u32(in, "end", page->first + 1, UINT32_MAX);
    WireReader list = wire_get_array(in, "trains", MAP_PAGE_MAX);
    page->trains = NEW(MapTrain, list.count);
    for (uint32_t least = page->first; wire_has_more(&list); page->count++) {
        WireReader fields = wire_get_array(&list, "a train", UINT32_MAX);
        MapTrain *train = &page->trains[page->count];
        train->number = wire_get_u32(&fields, "number", least, page->end - 1);
        wire_get_text_into(&fields, "name", train->name, sizeof train->name);
        wire_get_text_into(&fields, "driver", train->driver, sizeof train->driver);
        train->x_m = (int32_t)wire_get_signed(&fields, "x", INT32_MIN, INT32_MAX);
        train->y_m = (int32_t)wire_get_signed(&fields, "y", INT32_MIN, INT32_MAX);
        train->heading_deg = (int32_t)wire_get_signed(&fields, "heading", 0, 360);
        train->speed_kmh = (int32_t)wire_get_signed(&fields, "speed", -SPEED_MAX, SPEED_MAX);
        train->delay_s = (int32_t)wire_get_signed(&fields, "delay", INT32_MIN, INT32_MAX);
        get_route(&fields, &train->route);
        least = train->number + 1;
    }
}

void parcel_key_encode(ParcelKey key, Bytes *out) {
    wire_put_array(out, 3);
    wire_put_unsigned(out, key.level);
    wire_put_signed(out, key.x);
    wire_put_signed(out, key.y);
}

ParcelKey parcel_key_decode(WireReader *in) {
    WireReader fields = wire_get_array(in, "a parcel's key", 3);
    ParcelKey key = {.level = wire_get_u32(&fields, "level", 0, LEVEL_COUNT - 1)};
    key.x = (int32_t)wire_get_signed(&fields, "x", -PARCEL_INDEX_MAX, PARCEL_INDEX_MAX);
    key.y = (int32_t)wire_get_signed(&fields, "y", -PARCEL_INDEX_MAX, PARCEL_INDEX_MAX);
    return key;
}

void message_encode(const Message *message, Bytes *out) {
    static const uint8_t field_counts[MESSAGE_UNKNOWN] = {
        [MESSAGE_HELLO] = 2,        [MESSAGE_CLOSE] = 3,  [MESSAGE_HANDSHAKE] = 1,
        [MESSAGE_TERMS] = 2,        [MESSAGE_JOIN] = 6,   [MESSAGE_WELCOME] = 6,
        [MESSAGE_FETCH] = 1,        [MESSAGE_WORLD] = 1,  [MESSAGE_INTEREST] = 8,
        [MESSAGE_SNAPSHOT] = 3,     [MESSAGE_REPORT] = 2, [MESSAGE_COMMAND] = 2,
        [MESSAGE_NOTES] = 2,        [MESSAGE_MAP] = 4,    [MESSAGE_BYE] = 0,
        [MESSAGE_FETCH_PARCEL] = 1, [MESSAGE_PARCEL] = 3,
    };
    out->count = 0;
    const bool has_option = message->kind == MESSAGE_JOIN && message->join.follows_editions;
    wire_put_array(out, 1U + field_counts[message->kind] + has_option);
    wire_put_unsigned(out, message->kind);
    switch (message->kind) {
    case MESSAGE_HELLO:
        wire_put_unsigned(out, message->hello.version);
        wire_put_span(out, message->hello.noise);
        break;
    case MESSAGE_CLOSE:
        wire_put_unsigned(out, message->close.version);
        wire_put_text(out, message->close.reason);
        wire_put_text(out, message->close.text);
        break;
    case MESSAGE_HANDSHAKE:
        wire_put_span(out, message->handshake);
        break;
    case MESSAGE_TERMS:
        wire_put_bool(out, message->terms.password);
        wire_put_bool(out, message->terms.admin_password);
        break;
    case MESSAGE_JOIN:
        put_join(out, &message->join);
        break;
    case MESSAGE_WELCOME:
        put_welcome(out, &message->welcome);
        break;
    case MESSAGE_FETCH:
        wire_put_unsigned(out, message->fetch_from);
        break;
    case MESSAGE_WORLD:
        wire_put_span(out, message->chunk);
        break;
    case MESSAGE_NOTES:
        wire_put_unsigned(out, message->notes.offset);
        wire_put_span(out, message->notes.chunk);
        break;
    case MESSAGE_INTEREST:
        put_interest(out, &message->interest);
        break;
    case MESSAGE_SNAPSHOT:
        wire_put_unsigned(out, message->snapshot.tick);
        wire_put_unsigned(out, message->snapshot.baseline_age);
        wire_put_span(out, message->snapshot.body);
        break;
    case MESSAGE_REPORT:
        wire_put_unsigned(out, message->report.newest_tick);
        wire_put_unsigned(out, message->report.notes_received);
        break;
    case MESSAGE_COMMAND:
        wire_put_unsigned(out, message->command.sequence);
        wire_put_span(out, message->command.line);
        break;
    case MESSAGE_MAP:
        put_map(out, &message->map);
        break;
    case MESSAGE_FETCH_PARCEL:
        parcel_key_encode(message->parcel.key, out);
        break;
    case MESSAGE_PARCEL:
        parcel_key_encode(message->parcel.key, out);
        wire_put_bool(out, message->parcel.is_last);
        wire_put_span(out, message->parcel.chunk);
        break;
    case MESSAGE_BYE:
    case MESSAGE_UNKNOWN:
        break;
    }
}

static void get_fields(WireReader *in, Message *message) {
    switch (message->kind) {
    case MESSAGE_HELLO:
        message->hello.version = wire_get_u32(in, "version", 0, UINT32_MAX);
        if (message->hello.version == PROTOCOL_VERSION) {
            message->hello.noise = wire_get_binary(in, "noise", CHUNK_MAX);
        }
        break;
    case MESSAGE_CLOSE:
        message->close.version = wire_get_u32(in, "version", 0, UINT32_MAX);
        wire_get_text_into(in, "reason", message->close.reason, sizeof message->close.reason);
        wire_get_text_into(in, "text", message->close.text, sizeof message->close.text);
        break;
    case MESSAGE_HANDSHAKE:
        message->handshake = wire_get_binary(in, "noise", CHUNK_MAX);
        break;
    case MESSAGE_TERMS:
        message->terms.password = wire_get_bool(in, "password");
        message->terms.admin_password = wire_get_bool(in, "admin_password");
        break;
    case MESSAGE_JOIN:
        get_join(in, &message->join);
        break;
    case MESSAGE_WELCOME:
        get_welcome(in, &message->welcome);
        break;
    case MESSAGE_FETCH:
        message->fetch_from = wire_get_u32(in, "from", 0, WORLD_PACKED_MAX);
        break;
    case MESSAGE_WORLD:
        message->chunk = wire_get_binary(in, "chunk", CHUNK_MAX);
        break;
    case MESSAGE_NOTES:
        message->notes.offset = wire_get_unsigned(in, "offset", INT64_MAX);
        message->notes.chunk = wire_get_binary(in, "chunk", CHUNK_MAX);
        break;
    case MESSAGE_INTEREST:
        get_interest(in, &message->interest);
        break;
    case MESSAGE_SNAPSHOT:
        message->snapshot.tick = wire_get_unsigned(in, "tick", TICK_MAX);
        message->snapshot.baseline_age = wire_get_u32(in, "age", 0, BASELINE_AGE_MAX_TICKS);
        message->snapshot.body = wire_get_binary(in, "body", UINT16_MAX);
        break;
    case MESSAGE_REPORT:
        message->report.newest_tick = wire_get_unsigned(in, "newest_tick", TICK_MAX);
        message->report.notes_received = wire_get_unsigned(in, "notes_received", INT64_MAX);
        break;
    case MESSAGE_COMMAND:
        message->command.sequence = wire_get_unsigned(in, "sequence", INT64_MAX);
        message->command.line = wire_get_binary(in, "line", CHUNK_MAX);
        break;
    case MESSAGE_MAP:
        get_map(in, &message->map);
        break;
    case MESSAGE_FETCH_PARCEL:
        message->parcel.key = parcel_key_decode(in);
        break;
    case MESSAGE_PARCEL:
        message->parcel.key = parcel_key_decode(in);
        message->parcel.is_last = wire_get_bool(in, "is_last");
        message->parcel.chunk = wire_get_binary(in, "chunk", CHUNK_MAX);
        break;
    case MESSAGE_BYE:
    case MESSAGE_UNKNOWN:
        break;
    }
}

bool message_decode(const uint8_t *bytes, uint32_t size, Message *message, Error *error) {
    WireDocument document;
    WireReader in = wire_open(&document, bytes, size, error);
    const uint32_t kind = wire_get_u32(&in, "the kind", 0, UINT32_MAX);
    memset(message, 0, sizeof *message);
    message->kind = (MessageKind)MINIMUM(kind, MESSAGE_UNKNOWN);
    get_fields(&in, message);
    const bool sound = wire_close(&document);
    if (!sound) {
        message_free(message);
    }
    return sound;
}

void message_free(Message *message) {
    if (message->kind == MESSAGE_MAP) {
        free(message->map.trains);
        message->map = (MapPage){0};
    }
}
