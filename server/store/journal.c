#include "store/journal.h"

void entry_archive(Archive *archive, Entry *entry) {
    archive_begin(archive);
    ARCHIVE_ENUM(archive, &entry->kind, ENTRY_KIND_COUNT);
    archive_u64(archive, &entry->tick);
    if (entry->kind == ENTRY_HASH) {
        archive_u64(archive, &entry->hash);
    } else if (entry->kind == ENTRY_COMMAND) {
        archive_u32(archive, &entry->actor.n);
        archive_text(archive, entry->name, sizeof entry->name);
        ARCHIVE_ENUM(archive, &entry->role, ROLE_COUNT);
        archive_text(archive, entry->line, sizeof entry->line);
        archive_bool(archive, &entry->refused);
    } else if (entry->kind == ENTRY_INPUT) {
        sim_input_archive(archive, &entry->input);
    }
    archive_end(archive);
}
