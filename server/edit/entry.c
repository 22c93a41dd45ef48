#include "edit/entry.h"

#include <stdarg.h>
#include <stdio.h>

void entry_open(EditEntry *entry, const Edit *edit, Error *error) {
    const char *key = edit_list_names[edit->list];
    Reading *reading = &entry->reading;
    *reading = (Reading){.file_name = key, .error = error};
    Bytes text = {0};
    ARRAY_APPEND(&text, edit->text, (uint32_t)strlen(edit->text));
    reading->failed = !document_parse(&reading->document, key, &text, error);
    ARRAY_FREE(&text);
    if (reading->failed && strcmp(error->name, "truncated_file") == 0) {
        error_set(error, "bad_syntax", "%s: a bracket or a quote of the entry is never closed",
                  key);
    }

    Document *document = &reading->document;
    ARRAY_PUSH(&document->nodes, document->root);
    document->root = (Node){
        .line = 1, .column = 1, .first = document->nodes.count - 1, .count = 1, .kind = NODE_LIST};
    entry->list = (Value){reading, &document->root, key, true};
    entry->value = (Value){reading, &ARRAY_LAST(&document->nodes), key, true};
    if (!value_is(entry->value, NODE_MAP)) {
        value_fail(entry->value, "bad_value", "an entry is keys and values in braces: {id: …}");
    }
}

bool entry_close(EditEntry *entry) {
    document_free(&entry->reading.document);
    return !entry->reading.failed;
}

void entry_name(const EditEntry *entry, const Edit *edit, char name[NAME_SIZE]) {
    const Value id = value_get(entry->value, "id");
    if (id.present) {
        text_store(name, NAME_SIZE, value_name(id));
        return;
    }
    const char *usual = edit->list == EDIT_LEVEL_CROSSINGS ? "road" : "item";
    snprintf(name, NAME_SIZE, "%.20s_%u", value_text(value_get(entry->value, "kind"), usual),
             edit->number);
}

void entry_rewrite(Value value, const char *format, ...) {
    if (!value.present) {
        return;
    }
    char text[2 * NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Document *document = &value.reading->document;
    Node *node = &document->nodes.items[value.node - document->nodes.items];
    *node = (Node){node->line, node->column, document->texts.count, .kind = NODE_SCALAR};
    ARRAY_APPEND(&document->texts, text, (uint32_t)strlen(text) + 1);
}
