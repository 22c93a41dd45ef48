railhead_module(store USES sim proto PACKAGES sqlite3 libzstd)
find_package(Threads REQUIRED)
target_link_libraries(store PRIVATE Threads::Threads)
