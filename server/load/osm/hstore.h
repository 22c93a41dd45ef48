// Tags in the text form of PostgreSQL's hstore, which ogr2ogr writes too: "key"=>"value",…
#pragma once

#include "load/osm/element.h"

// False where the text breaks off or is no hstore. The pairs before that are kept.
bool hstore_read(Element *element, const char *text);
