cmake_minimum_required(VERSION 3.21)
project(railhead VERSION 0.2.0 LANGUAGES C)

option(RAILHEAD_VIEW "Build the 3D client, which needs the graphics packages" ON)
option(RAILHEAD_TESTS "Build the tests" ON)
option(RAILHEAD_WERROR "Treat warnings as errors" OFF)
option(RAILHEAD_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(RAILHEAD_FUZZ "Instrument everything for libFuzzer, which needs clang" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_POSIX_C_SOURCE=200809L _DEFAULT_SOURCE
                        RAILHEAD_VERSION="${PROJECT_VERSION}")
# A fused multiply-add rounds once instead of twice, so results would differ between processors.
add_compile_options(-ffp-contract=off -fno-math-errno
                    -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla $<$<BOOL:${RAILHEAD_WERROR}>:-Werror>)
if(RAILHEAD_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
if(RAILHEAD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# A module's folders called `native` and `browser` are each for one platform only.
if(EMSCRIPTEN)
  set(other_platform native)
  include(client/page/libraries.cmake)
else()
  set(other_platform browser)
  find_package(PkgConfig REQUIRED)
endif()

# railhead_packages(TARGET package...) links pkg-config packages. Write other names of one package
# as "new|old".
function(railhead_packages target)
  foreach(package IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${package}" key)
    string(REPLACE "|" ";" names "${package}")
    if(EMSCRIPTEN)
      list(GET names 0 name)
      target_link_libraries(${target} PUBLIC wasm::${name})
    else()
      pkg_search_module(${key} REQUIRED IMPORTED_TARGET GLOBAL ${names})
      # A relative folder, as Debian 13's msgpack-c.pc has, means nothing and would stop CMake.
      list(FILTER ${key}_INCLUDE_DIRS INCLUDE REGEX "^/")
      set_property(TARGET PkgConfig::${key} PROPERTY INTERFACE_INCLUDE_DIRECTORIES
                   ${${key}_INCLUDE_DIRS})
      target_link_libraries(${target} PUBLIC PkgConfig::${key})
    endif()
  endforeach()
endfunction()

# railhead_module(NAME [USES module...] [PACKAGES package...]) makes a library of the C files in
# the current folder and below it, all but main.c.
function(railhead_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PACKAGES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(FILTER sources EXCLUDE REGEX "(^|/)main\\.c$|(^|/)${other_platform}/")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
  target_link_libraries(${name} PUBLIC ${arg_USES})
  railhead_packages(${name} ${arg_PACKAGES})
  set_property(GLOBAL APPEND PROPERTY railhead_modules ${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     shared/*/CMakeLists.txt server/*/CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(APPEND folders proto client/lib client/cli)
if(RAILHEAD_VIEW)
  list(APPEND folders client/view)
endif()
if(EMSCRIPTEN)
  list(FILTER folders EXCLUDE REGEX "^server/|/(system|sockets|cli)$")
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
if(EMSCRIPTEN)
  add_subdirectory(client/page)
  if(RAILHEAD_TESTS)
    add_subdirectory(tests/browser)
  endif()
  return()
endif()
add_subdirectory(packaging)

if(RAILHEAD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
