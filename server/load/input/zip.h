// The files in a zip archive. Errors name neither the archive nor the file.
#pragma once

#include "base/base.h"

typedef struct Zip Zip;

// Whether a regular file begins as a zip archive does.
bool zip_is_archive(const char *path);

Zip *zip_open(const char *path, Error *error);
void zip_close(Zip *zip);

// Its files, with their folders: "feed/stops.txt". The resource forks that macOS adds are left out.
uint32_t zip_count(const Zip *zip);
const char *zip_name(const Zip *zip, uint32_t index);

// Begins a file, and ends any other. One that would expand beyond the limit is refused at once.
bool zip_begin(Zip *zip, uint32_t index, Error *error);

// `*got` is less than `size` only at the file's end, where its checksum is compared.
bool zip_read(Zip *zip, uint8_t *buffer, size_t size, size_t *got, Error *error);

// Goes back to the start of the file that was begun.
void zip_rewind(Zip *zip);

// How much of that file has been read, from 0 to 1.
double zip_share(const Zip *zip);
