// MessagePack, written field by field and read with every type and range checked. A record is an
// array whose fields keep their places; a reader skips the trailing ones that it does not know.
//
// The first fault in a document sticks. Every read after it gives the least value allowed, an empty
// text or an empty array, so a decoder reads on and asks once, at wire_close.
#pragma once

#include "base/base.h"

#include <msgpack.h>

// Each appends one value to `out`, in its shortest form. An array's items follow it.
void wire_put_array(Bytes *out, uint32_t count);
void wire_put_nil(Bytes *out);
void wire_put_bool(Bytes *out, bool value);
void wire_put_unsigned(Bytes *out, uint64_t value);
void wire_put_signed(Bytes *out, int64_t value);
void wire_put_real(Bytes *out, double value);     // exact: 32 bits only where nothing is lost
void wire_put_text(Bytes *out, const char *text); // NULL is nil
void wire_put_binary(Bytes *out, const void *bytes, size_t size);

// One message. It borrows its bytes and its Error until wire_close. Values are unpacked one by one,
// since a tree of a whole country's would take more memory than its track.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    Error *error;
    bool failed;
} WireDocument;

// A place in one array of a document. `field` names the value in an error's message.
typedef struct {
    WireDocument *document;
    size_t at; // of the next value, in bytes
    uint32_t count;
    uint32_t next;
} WireReader;

// Points into the document's bytes.
typedef struct {
    const uint8_t *items;
    uint32_t count;
} WireSpan;

static inline WireSpan span_of_bytes(const Bytes *bytes) {
    return (WireSpan){bytes->items, bytes->count};
}

static inline WireSpan span_of_text(const char *text) {
    return (WireSpan){(const uint8_t *)text, (uint32_t)strlen(text)};
}

static inline void wire_put_span(Bytes *out, WireSpan span) {
    wire_put_binary(out, span.items, span.count);
}

// The bytes must be exactly one array. Always close the document: that says whether it was sound.
WireReader wire_open(WireDocument *document, const uint8_t *bytes, size_t size, Error *error);
bool wire_close(WireDocument *document);

// Shrinks the bytes that the document was opened on to what this reader, the outermost, has yet to
// read. No other reader or span may be used afterwards.
void wire_drop_read(WireReader *reader, Bytes *bytes);

WireReader wire_get_array(WireReader *reader, const char *field, uint32_t most_items);
bool wire_get_bool(WireReader *reader, const char *field);
uint64_t wire_get_unsigned(WireReader *reader, const char *field, uint64_t most);
uint32_t wire_get_u32(WireReader *reader, const char *field, uint32_t least, uint32_t most);
int64_t wire_get_signed(WireReader *reader, const char *field, int64_t least, int64_t most);

// Takes an integer too. Never NaN, and infinite only if a limit is.
double wire_get_real(WireReader *reader, const char *field, double least, double most);

WireSpan wire_get_binary(WireReader *reader, const char *field, uint32_t most_bytes);

// Binary of exactly `size` bytes, such as a key.
void wire_get_exact(WireReader *reader, const char *field, uint8_t *bytes, uint32_t size);

// Text is valid UTF-8 with no control characters. The caller frees it; it is never NULL.
char *wire_get_text(WireReader *reader, const char *field, uint32_t most_bytes);
void wire_get_text_into(WireReader *reader, const char *field, char *buffer, uint32_t size);

// Takes the next value if it is nil, for a field that may be absent.
bool wire_get_nil(WireReader *reader);

// Fails the document for a reason of the decoder's own, unless it has failed already.
PRINTF_LIKE(2) void wire_fail(const WireReader *reader, const char *format, ...);

static inline bool wire_is_sound(const WireReader *reader) {
    return !reader->document->failed;
}

// Whether the array has values left: for lists, and for fields that a later version added.
static inline bool wire_has_more(const WireReader *reader) {
    return wire_is_sound(reader) && reader->next < reader->count;
}
