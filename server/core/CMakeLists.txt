railhead_module(core USES edit replicate session store)
find_package(Threads REQUIRED)
target_link_libraries(core PRIVATE Threads::Threads)
