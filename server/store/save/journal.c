#include "store/save/journal.h"

// Journals hold a role as its place in this list.
static const Role stored_roles[ROLE_COUNT] = {ROLE_SPECTATOR, ROLE_DRIVER, ROLE_DISPATCHER,
                                              ROLE_ADMIN, ROLE_BUILDER};

static void role_archive(Archive *archive, Role *role) {
    uint32_t place = 0;
    while (stored_roles[place] != *role) {
        place++;
    }
    *role = stored_roles[archive_below(archive, place, ROLE_COUNT)];
}

void entry_archive(Archive *archive, Entry *entry) {
    archive_begin(archive);
    ARCHIVE_ENUM(archive, &entry->kind, ENTRY_KIND_COUNT);
    archive_u64(archive, &entry->tick);
    if (entry->kind == ENTRY_HASH) {
        archive_u64(archive, &entry->hash);
    } else if (entry->kind == ENTRY_COMMAND || entry->kind == ENTRY_EDITION) {
        archive_u32(archive, &entry->actor.n);
        archive_text(archive, entry->name, sizeof entry->name);
        role_archive(archive, &entry->role);
        archive_text(archive, entry->line, sizeof entry->line);
        archive_bool(archive, &entry->refused);
    } else if (entry->kind == ENTRY_INPUT) {
        sim_input_archive(archive, &entry->input);
    }
    if (entry->kind == ENTRY_EDITION) {
        archive_bytes(archive, &entry->patch);
    }
    archive_end(archive);
}
