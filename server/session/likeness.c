#include "session/likeness.h"

#include <uchar.h>
#include <utf8proc.h>

#define BLANK_BRAILLE 0x2800
#define LETTERS_MAX \
    ((utf8proc_ssize_t)18 * NAME_SIZE) // Unicode's longest decomposition, for each byte

// Each has the shape of the Latin letter below it. Some differ from their other case in that.
static const char32_t disguises[] = U"ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυχ"
                                    U"авекмнорстухѕіјһӏԁԛԝ"
                                    U"ıɑɡ";
static const char latin[] = "abezhikmnoptyxaikvopux"
                            "abekmhopctyxsijhldqw"
                            "iag";
_Static_assert(COUNT_OF(disguises) == COUNT_OF(latin), "each disguise needs its letter");

// Each is one upright stroke in a plain typeface, as `l` is.
static const char32_t strokes[] = U"IΙІӀ|";

static utf8proc_int32_t unmask(utf8proc_int32_t letter, NameReading reading) {
    for (uint32_t i = 0; reading == READ_BY_SHAPE && strokes[i] != 0; i++) {
        if ((utf8proc_int32_t)strokes[i] == letter) {
            return 'l';
        }
    }
    for (uint32_t i = 0; disguises[i] != 0; i++) {
        if ((utf8proc_int32_t)disguises[i] == letter) {
            return latin[i];
        }
    }
    return letter;
}

static bool is_blank(utf8proc_int32_t letter) {
    const utf8proc_category_t category = utf8proc_category(letter);
    return letter == BLANK_BRAILLE ||
           (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
}

// One pass of compatibility decomposition (UAX #15), with more options.
static char *simplify(const char *text, NameReading reading, utf8proc_option_t options) {
    utf8proc_int32_t letters[LETTERS_MAX];
    const utf8proc_ssize_t count = utf8proc_decompose(
        (const utf8proc_uint8_t *)text, 0, letters, LETTERS_MAX,
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | options);
    Bytes simple = {0};
    bool is_spaced = false;
    for (utf8proc_ssize_t i = 0; count <= LETTERS_MAX && i < count; i++) {
        if (is_blank(letters[i])) {
            is_spaced = simple.count > 0;
        } else if (utf8proc_category(letters[i]) != UTF8PROC_CATEGORY_CF) {
            utf8proc_uint8_t bytes[5] = {' '};
            const utf8proc_ssize_t size =
                utf8proc_encode_char(unmask(letters[i], reading), bytes + 1);
            ARRAY_APPEND(&simple, bytes + !is_spaced, (uint32_t)size + is_spaced);
            is_spaced = false;
        }
    }
    ARRAY_PUSH(&simple, '\0');
    return (char *)simple.items;
}

// Capitals are unmasked before their case is folded, which would change their shape.
char *likeness_of(const char *name, NameReading reading) {
    char *cased = simplify(name, reading, 0);
    char *likeness = simplify(cased, reading, UTF8PROC_CASEFOLD);
    free(cased);
    return likeness;
}

// The explicit directional formatting characters of UAX #9, section 2.
bool likeness_is_reordered(const char *name) {
    const utf8proc_uint8_t *next = (const utf8proc_uint8_t *)name;
    for (utf8proc_int32_t letter = 1; letter > 0;) {
        const utf8proc_ssize_t size = utf8proc_iterate(next, -1, &letter);
        if ((letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069)) {
            return true;
        }
        next += MAXIMUM(size, 0);
    }
    return false;
}
