// What both ends of a connection take from the environment: folders and passwords.
#pragma once

#include "base/base.h"

// NULL when the variable is not set, or is empty.
const char *environment_value(const char *variable);

// `name` in Railhead's folder under an XDG folder, which is `under_home` if its variable is not
// set. NULL when there is no home either. The caller frees it.
char *environment_path(const char *xdg_variable, const char *under_home, const char *name);

// From a variable, or the first line of the file that its _FILE twin names, less any blanks at its
// end. The caller frees `password`, which is NULL when there is none.
bool environment_password(const char *variable, char **password, Error *error);
