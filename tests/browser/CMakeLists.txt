# The WebAssembly twin of tests/bench/track_bits.c, for Node.js.
add_executable(track_bits ../bench/track_bits.c)
target_link_libraries(track_bits PRIVATE proto)
target_link_options(track_bits PRIVATE -sENVIRONMENT=node -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME
                    -sWASM_ASYNC_COMPILATION=0 -sALLOW_MEMORY_GROWTH -O1)
