// File names.
#pragma once

// The part after the last slash.
const char *path_base(const char *path);

// That part, made fit to be a world's name. The caller frees it.
char *path_title(const char *path);

// `path` as seen from the folder of the file `from`. The caller frees it.
char *path_beside(const char *from, const char *path);
