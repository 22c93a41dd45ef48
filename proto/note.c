#include "proto/note.h"

#include "proto/forms.h"

#define NOTE_LENGTH_SIZE 4
#define NOTE_MAX (NOTE_TEXT_MAX + 1024)

json_t *notice_json(double time_s, const char *text) {
    return json_pack("{s:o, s:s, s:s}", "t", form_time(time_s), "event", "notice", "text", text);
}

void note_append(const Note *note, Bytes *stream) {
    static const uint8_t unknown_length[NOTE_LENGTH_SIZE] = {0};
    const uint32_t start = stream->count;
    ARRAY_APPEND(stream, unknown_length, NOTE_LENGTH_SIZE);
    wire_put_array(stream, 4);
    wire_put_unsigned(stream, note->kind);
    wire_put_bool(stream, note->ok);
    wire_put_unsigned(stream, note->tick);
    wire_put_span(stream, note->text);
    const uint32_t length = stream->count - start - NOTE_LENGTH_SIZE;
    for (uint32_t i = 0; i < NOTE_LENGTH_SIZE; i++) {
        stream->items[start + i] = (uint8_t)(length >> 8 * i);
    }
}

bool note_decode(const uint8_t *bytes, uint32_t size, Note *note, uint32_t *used, Error *error) {
    *used = 0;
    if (size < NOTE_LENGTH_SIZE) {
        return true;
    }
    uint32_t length = 0;
    for (uint32_t i = 0; i < NOTE_LENGTH_SIZE; i++) {
        length |= (uint32_t)bytes[i] << 8 * i;
    }
    if (length > NOTE_MAX) {
        return FAIL(error, "malformed", "a note claims %u bytes", length);
    }
    if (size - NOTE_LENGTH_SIZE < length) {
        return true;
    }
    WireDocument document;
    WireReader in = wire_open(&document, bytes + NOTE_LENGTH_SIZE, length, error);
    const uint32_t kind = wire_get_u32(&in, "the kind", 0, UINT32_MAX);
    *note = (Note){.kind = (NoteKind)MINIMUM(kind, NOTE_UNKNOWN)};
    note->ok = wire_get_bool(&in, "ok");
    note->tick = wire_get_unsigned(&in, "tick", TICK_MAX);
    note->text = wire_get_binary(&in, "text", NOTE_TEXT_MAX);
    *used = NOTE_LENGTH_SIZE + length;
    return wire_close(&document);
}

void edition_note_encode(const EditionNote *note, Bytes *out) {
    wire_put_array(out, 4);
    wire_put_binary(out, note->before, DIGEST_SIZE);
    wire_put_binary(out, note->after, DIGEST_SIZE);
    wire_put_unsigned(out, note->size);
    wire_put_span(out, note->patch);
}

bool edition_note_decode(WireSpan text, EditionNote *note) {
    Error error;
    WireDocument document;
    WireReader in = wire_open(&document, text.items, text.count, &error);
    wire_get_exact(&in, "the digest before", note->before, DIGEST_SIZE);
    wire_get_exact(&in, "the digest after", note->after, DIGEST_SIZE);
    note->size = wire_get_u32(&in, "size", 1, WORLD_PACKED_MAX);
    note->patch = wire_get_binary(&in, "patch", NOTE_TEXT_MAX);
    return wire_close(&document);
}
