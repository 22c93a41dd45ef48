// Which save of a data folder the flags mean, and how a server comes to run on it.
#pragma once

#include "host/settings/config.h"
#include "store/files/folder.h"

// `--data`, or its default. NULL on error; the caller frees it.
char *saves_data_folder(const Config *config, Error *error);

// The path of a save that exists: that of `--world`, or with none given the default world's or else
// the only one. NULL on error; the caller frees it.
char *saves_find(const Config *config, const char *folder, Error *error);

// That save, only to be read. NULL on error.
Database *saves_read(const Config *config, Error *error);

// A save that a server has to itself. A zeroed one is closed.
typedef struct {
    Lock lock;
    Store *store;
    bool follows_files; // the flags name its world's files, which need not be sound
} OpenSave;

// Resumes the world's save and takes up what has changed in its files, or begins a save. The caller
// owns the world and the simulation, and frees them after saves_close.
bool saves_open(OpenSave *save, const Config *config, const char *folder, World **world, Sim **sim,
                Error *error);
void saves_close(OpenSave *save);
