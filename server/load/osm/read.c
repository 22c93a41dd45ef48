#include "load/osm/read.h"

#include "load/osm/readers.h"

bool osm_read(Input *input, Format format, const char *activity, ElementSink *sink, Error *error) {
    input_rewind(input, activity);
    if (format == FORMAT_OSM_PBF) {
        return osm_read_pbf(input, sink, error);
    }
    return format == FORMAT_OSM_XML ? osm_read_xml(input, sink, error)
                                    : osm_read_json(input, sink, error);
}
