railhead_module(load USES land timetable
                PACKAGES yaml-0.1 jansson expat zlib minizip libsodium libtiff-4 proj libutf8proc)

# These have no pkg-config file.
find_package(BZip2 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
target_link_libraries(load PUBLIC BZip2::BZip2 ${CSV_LIBRARY})

# Nor have these.
find_path(GEOTIFF_INCLUDE_DIR geotiff.h PATH_SUFFIXES geotiff REQUIRED)
find_library(GEOTIFF_LIBRARY geotiff REQUIRED)
find_library(CXSPARSE_LIBRARY cxsparse REQUIRED)
target_include_directories(load SYSTEM PRIVATE ${GEOTIFF_INCLUDE_DIR})
target_link_libraries(load PUBLIC ${GEOTIFF_LIBRARY} ${CXSPARSE_LIBRARY})

# The built-in worlds become arrays of bytes in a generated source file.
file(GLOB worlds CONFIGURE_DEPENDS worlds/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${worlds})
list(LENGTH worlds world_count)
set(world_entries "")
foreach(file IN LISTS worlds)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND world_entries "    {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(CONFIGURE OUTPUT builtin_worlds.c @ONLY CONTENT [[
#include "load/builtin/worlds.h"

const BuiltinWorld builtin_worlds[] = {
@world_entries@};
const uint32_t builtin_world_count = @world_count@;
]])
target_sources(load PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_worlds.c)

# Generated code is a library of its own, with a system header, so that no warning applies to it.
find_program(PROTOC_C protoc-c REQUIRED)
add_custom_command(OUTPUT pbf.pb-c.c pbf.pb-c.h DEPENDS osm/pbf.proto
                   COMMAND ${PROTOC_C} --c_out=. -I${CMAKE_CURRENT_SOURCE_DIR}/osm pbf.proto)
add_library(pbf STATIC pbf.pb-c.c)
target_compile_options(pbf PRIVATE -w)
target_include_directories(pbf SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
railhead_packages(pbf libprotobuf-c)
target_link_libraries(load PRIVATE pbf)
