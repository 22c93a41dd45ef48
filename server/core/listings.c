#include "core/listings.h"

#include "proto/forms.h"

#define TICK_ROWS 100 // about 2 ms, if they are trains
#define PART_ROWS 50

// Far below one flooder's share of the rows, or what they have had would not count against them.
static const Rate row_rate = {.per_s = 50, .burst = INFINITY};

struct Listing {
    CommandKind kind;
    const World *world; // whose things the rows so far are of
    uint32_t next;      // row
    Bytes text;         // of the whole reply
};

static void charge(Core *core, Session *session, uint32_t rows) {
    Bucket *bucket = &guest_of(session)->rows;
    bucket_has_room(bucket, row_rate, core->now_s);
    bucket->spent += rows;
    core->tick_rows += rows;
}

Listing *listing_if_long(Core *core, Session *session, const Command *command) {
    const uint32_t rows = sim_list_length(core->sim, command);
    if (rows == 0 || core->tick_rows + rows <= TICK_ROWS) {
        charge(core, session, rows);
        return NULL;
    }
    Listing *listing = NEW(Listing, 1);
    listing->kind = command->kind;
    return listing;
}

void listing_free(Listing *listing) {
    if (listing != NULL) {
        ARRAY_FREE(&listing->text);
        free(listing);
    }
}

static uint32_t rows_left(const Core *core, const Listing *listing) {
    const uint32_t length = sim_list_length(core->sim, &(Command){.kind = listing->kind});
    return length - MINIMUM(listing->next, length);
}

// Less so many characters at its start and its end. Takes the value over.
static void append_json(Bytes *text, json_t *value, uint32_t skipped, uint32_t dropped) {
    char *own = form_text_new(value);
    ARRAY_APPEND(text, own + skipped, (uint32_t)strlen(own) - skipped - dropped);
    free(own);
}

// The list is the reply's last member, and its brackets are left open.
static void begin(const Core *core, Listing *listing, json_t *reply) {
    json_t *head = json_copy(reply);
    json_object_set_new(head, command_table[listing->kind].name, json_array());
    listing->world = sim_fleet(core->sim)->world;
    listing->next = listing->text.count = 0;
    append_json(&listing->text, head, 0, 2);
}

static void write_part(Core *core, Session *session, HeldReply *held) {
    Listing *listing = held->listing;
    if (listing->world != sim_fleet(core->sim)->world) {
        begin(core, listing, held->reply);
    }
    const uint32_t count = MINIMUM(rows_left(core, listing), PART_ROWS);
    json_t *rows = sim_list_part(core->sim, listing->kind, listing->next, count);
    if (json_array_size(rows) > 0 && ARRAY_LAST(&listing->text) != '[') {
        ARRAY_PUSH(&listing->text, ',');
    }
    append_json(&listing->text, rows, 1, 1);
    listing->next += count;
    charge(core, session, MAXIMUM(count, 1));
    if (rows_left(core, listing) == 0 || listing->text.count > NOTE_TEXT_MAX) {
        ARRAY_APPEND(&listing->text, "]}", sizeof "]}");
        held->text = (char *)listing->text.items;
        held->listing = NULL;
        free(listing);
    }
}

// Infinite for one who has no list to write, or has yet to read the last.
static double turn_of(const Core *core, Session *session) {
    Guest *guest = guest_of(session);
    if (guest->replies.count == 0 || guest->replies.items[0].listing == NULL ||
        session_is_backed_up(session)) {
        return INFINITY;
    }
    bucket_has_room(&guest->rows, row_rate, core->now_s);
    return guest->rows.spent + rows_left(core, guest->replies.items[0].listing);
}

static Session *next_in_turn(const Core *core) {
    double least = core->console != NULL ? turn_of(core, core->console) : INFINITY;
    Session *first = isfinite(least) ? core->console : NULL;
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        const double turn = turn_of(core, *session);
        first = turn < least ? *session : first;
        least = MINIMUM(least, turn);
    }
    return first;
}

void listings_tend(Core *core) {
    core->tick_rows = 0;
    for (Session *session; core->tick_rows < TICK_ROWS && (session = next_in_turn(core)) != NULL;) {
        write_part(core, session, &guest_of(session)->replies.items[0]);
    }
}
