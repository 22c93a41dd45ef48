# Every test_*.c is a cmocka program and every test_*.py a unittest module. One that has nothing to
# run, such as a test of real maps where they are missing, exits with 77 and shows as skipped.

get_property(modules GLOBAL PROPERTY railhead_modules)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC RAILHEAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC ${modules})
railhead_packages(test_support cmocka)

# Debian's Python modules need Debian's interpreter, which may not be the first on PATH.
find_program(RAILHEAD_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c */test_*.py)
if(NOT RAILHEAD_VIEW)
  list(FILTER tests EXCLUDE REGEX "/test_view_")
endif()
foreach(file IN LISTS tests)
  string(REGEX REPLACE "^(.*)/test_(.*)\\..*$" "\\1.\\2" name ${file})
  if(file MATCHES "\\.c$")
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE test_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name})
  else()
    add_test(NAME ${name} COMMAND ${RAILHEAD_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} -v)
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300
                       ENVIRONMENT RAILHEAD_BIN=${PROJECT_BINARY_DIR}/bin)
endforeach()

# Benchmarks and other measuring programs: built with the tests, run by hand or by ./run bench.
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.c)
foreach(file IN LISTS benchmarks)
  get_filename_component(name ${file} NAME_WE)
  add_executable(bench.${name} ${file})
  target_link_libraries(bench.${name} PRIVATE test_support)
  set_target_properties(bench.${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(simulator)
