# Every build replays the targets' seeds and kept inputs as a test. The fuzz preset also links them
# to libFuzzer.
add_library(fuzz_targets STATIC
            databases.c feeds.c fixtures.c heights.c parcels.c peers.c puppet.c saves.c targets.c
            texts.c web.c)
target_include_directories(fuzz_targets SYSTEM PRIVATE ${GEOTIFF_INCLUDE_DIR})
target_link_libraries(fuzz_targets PUBLIC test_support)
target_link_libraries(fuzz.inputs PRIVATE fuzz_targets)

if(RAILHEAD_FUZZ)
  # These compare nothing with an input's bytes, and tracing their comparisons is slow.
  foreach(module track people train physics railway replicate)
    target_compile_options(${module} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
  add_executable(fuzzer fuzzer.c mutation.c)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
else()
  add_library(fuzzer OBJECT fuzzer.c mutation.c) # so that it is still compiled and linted
endif()
target_link_libraries(fuzzer PRIVATE fuzz_targets)
