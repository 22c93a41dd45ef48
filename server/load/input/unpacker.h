// The bytes of a file, with any gzip, bzip2 or zip compression undone on the way.
#pragma once

#include "load/input/zip.h"

typedef struct Unpacker Unpacker;

// A pipe is first copied to a temporary file, since maps are read twice.
Unpacker *unpacker_open(const char *path, Error *error);

// One file of a zip, which is borrowed and serves one unpacker at a time.
Unpacker *unpacker_open_zipped(Zip *zip, uint32_t index, Error *error);
void unpacker_close(Unpacker *unpacker);

// `*got` is less than `size` only at the end.
bool unpacker_read(Unpacker *unpacker, uint8_t *buffer, size_t size, size_t *got, Error *error);
void unpacker_rewind(Unpacker *unpacker);

// How much of the file has been read, from 0 to 1.
double unpacker_share(const Unpacker *unpacker);
