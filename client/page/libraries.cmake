# The page's libraries, as targets called wasm::NAME after their pkg-config names. They are built
# from the distribution's source packages. Their own configure steps would take minutes to find what
# is known here: a little-endian machine with one thread.

set(RAILHEAD_SOURCES ${PROJECT_BINARY_DIR}/sources CACHE PATH "Where source packages are unpacked")
foreach(package libsdl2 libsodium msgpack-c jansson libzstd)
  if(NOT EXISTS ${RAILHEAD_SOURCES}/${package})
    list(APPEND missing ${package})
  endif()
endforeach()
if(missing)
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/fetch_sources.sh ${RAILHEAD_SOURCES} ${missing}
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
set(made ${PROJECT_BINARY_DIR}/include)

# wasm_library(NAME PACKAGE NOTICE file FILES glob... INCLUDE folder... [DEFINE macro...]), with
# paths inside the source package.
function(wasm_library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NOTICE" "FILES;INCLUDE;DEFINE")
  list(TRANSFORM arg_FILES PREPEND ${RAILHEAD_SOURCES}/${package}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${RAILHEAD_SOURCES}/${package}/)
  file(GLOB sources ${arg_FILES})
  add_library(wasm_${name} STATIC ${sources})
  add_library(wasm::${name} ALIAS wasm_${name})
  set_target_properties(wasm_${name} PROPERTIES COMPILE_OPTIONS -w)
  set_target_properties(wasm_${name} PROPERTIES C_EXTENSIONS ON) # for EM_ASM
  target_compile_definitions(wasm_${name} PRIVATE ${arg_DEFINE})
  target_include_directories(wasm_${name} SYSTEM PUBLIC ${arg_INCLUDE} ${made})
  set_property(GLOBAL APPEND PROPERTY page_notices
               "${name}=${RAILHEAD_SOURCES}/${package}/${arg_NOTICE}")
endfunction()

# wasm_headers(NAME PACKAGE header...) copies them, since the rest of /usr/include must not be seen.
function(wasm_headers name package)
  list(TRANSFORM ARGN PREPEND /usr/include/)
  file(COPY ${ARGN} DESTINATION ${made})
  add_library(wasm::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(wasm::${name} INTERFACE ${made})
  set_property(GLOBAL APPEND PROPERTY page_notices "${name}=/usr/share/doc/${package}/copyright")
endfunction()

set_property(GLOBAL PROPERTY page_notices "Emscripten and musl=/usr/share/doc/emscripten/copyright")

wasm_headers(cglm libcglm-dev cglm)
wasm_headers(libxxhash libxxhash-dev xxhash.h)
target_compile_definitions(wasm::libxxhash INTERFACE XXH_INLINE_ALL)

set(sdl_folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file haptic
    joystick joystick/emscripten libm loadso/dlopen render render/opengles2 render/software sensor
    sensor/dummy stdlib thread thread/generic timer timer/unix video video/emscripten video/yuv2rgb)
list(TRANSFORM sdl_folders REPLACE ".+" "src/\\0/*.c")
wasm_library(sdl2 libsdl2 NOTICE LICENSE.txt FILES ${sdl_folders} INCLUDE include
             DEFINE SDL_RENDER_DISABLED SDL_LEAN_AND_MEAN)

set(sodium ${RAILHEAD_SOURCES}/libsodium)
configure_file(${sodium}/builds/msvc/version.h ${sodium}/src/libsodium/include/sodium/ COPYONLY)
wasm_library(libsodium libsodium NOTICE LICENSE
             FILES src/libsodium/*/*.c src/libsodium/crypto_*/*/*.c src/libsodium/crypto_*/*/*/*.c
             INCLUDE src/libsodium/include DEFINE CONFIGURED=1 NATIVE_LITTLE_ENDIAN)
target_include_directories(wasm_libsodium PRIVATE ${sodium}/src/libsodium/include/sodium)

set(MSGPACK_ENDIAN_BIG_BYTE 0)
set(MSGPACK_ENDIAN_LITTLE_BYTE 1)
foreach(header sysdep.h pack_template.h)
  configure_file(${RAILHEAD_SOURCES}/msgpack-c/cmake/${header}.in ${made}/msgpack/${header})
endforeach()
wasm_library(msgpack-c msgpack-c NOTICE debian/copyright FILES src/*.c
             INCLUDE include include/msgpack)
target_include_directories(wasm_msgpack-c SYSTEM PUBLIC ${made}/msgpack)

set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 0)
set(json_have_sync_builtins 0)
configure_file(${RAILHEAD_SOURCES}/jansson/src/jansson_config.h.in ${made}/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT ${made}/jansson_private_config.h CONTENT "#define INITIAL_HASHTABLE_ORDER 3\n")
wasm_library(jansson jansson NOTICE LICENSE FILES src/*.c INCLUDE src
             DEFINE HAVE_STDINT_H HAVE_UNISTD_H)

# A client only unpacks.
wasm_library(libzstd libzstd NOTICE LICENSE FILES lib/common/*.c lib/decompress/*.c INCLUDE lib)
