#include "lib/notes.h"

#include "lib/cab.h"
#include "lib/edition.h"
#include "lib/outbox.h"
#include "proto/note.h"

static bool deliver(rh_client *client, const Note *note) {
    const Outbox *outbox = &client->outbox;
    if (note->kind == NOTE_REPLY && outbox->ever_sent == 0) {
        return false;
    }
    if (note->kind == NOTE_EDITION) {
        edition_receive(client, note);
        return true;
    }
    char *text = text_format("%.*s", (int)note->text.count, (const char *)note->text.items);
    text_make_printable(text);
    const double time_s = (double)note->tick * TICK_S;
    client->server_tick = MAXIMUM(client->server_tick, note->tick);
    switch (note->kind) {
    case NOTE_REPLY:
        if (outbox->commands.items[0].quiet) {
            free(text);
        } else {
            inbox_add(&client->inbox, (Letter){RH_REPLY, note->ok, time_s, text});
        }
        outbox_retire(client, note->ok, note->tick);
        break;
    case NOTE_EVENT:
        inbox_add(&client->inbox, (Letter){RH_EVENT, true, time_s, text});
        break;
    case NOTE_CHAT:
    case NOTE_NOTICE:
        inbox_add(&client->inbox,
                  (Letter){note->kind == NOTE_CHAT ? RH_CHAT : RH_NOTICE, true, time_s, text});
        break;
    case NOTE_AHEAD:
        free(client->ahead);
        client->ahead = text;
        break;
    case NOTE_SEAT:
        cab_take_seat(client, text);
        free(text);
        break;
    case NOTE_REWOUND:
        client->server_tick = note->tick;
        inbox_release_events(&client->inbox, INFINITY);
        outbox_forget_forecasts(client);
        free(text);
        break;
    default:
        free(text);
    }
    return true;
}

bool notes_receive(rh_client *client, uint64_t offset, WireSpan chunk) {
    NoteStream *stream = &client->notes;
    if (offset > stream->received || offset + chunk.count <= stream->received) {
        return true;
    }
    const uint32_t known = (uint32_t)(stream->received - offset);
    ARRAY_APPEND(&stream->partial, chunk.items + known, chunk.count - known);
    stream->received = offset + chunk.count;
    for (;;) {
        Note note;
        uint32_t used = 0;
        Error error = {"malformed", "the server replied to a command that was not sent"};
        if (!note_decode(stream->partial.items, stream->partial.count, &note, &used, &error) ||
            (used > 0 && !deliver(client, &note))) {
            connection_fail(&client->connection, &error);
            return false;
        }
        // Part of a long note, or a reply, shows that the server is getting on with it.
        if ((used == 0 && stream->partial.count > 0) || (used > 0 && note.kind == NOTE_REPLY)) {
            client->outbox.waiting_s = client->now_s;
        }
        if (used == 0) {
            return true;
        }
        ARRAY_REMOVE(&stream->partial, 0, used);
    }
}

void notes_start_afresh(rh_client *client) {
    inbox_release_events(&client->inbox, INFINITY);
    client->notes.partial.count = 0;
    client->notes.received = 0;
}
