railhead_module(physics USES train)

# The kernels are built a second time with AVX2, and physics.c picks one set when it starts.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_library(physics_avx2 OBJECT realistic/kernels.c realistic/stencil.c)
  target_link_libraries(physics_avx2 PRIVATE train)
  target_compile_options(physics_avx2 PRIVATE -mavx2 $<$<C_COMPILER_ID:GNU>:-fno-ivopts>)
  target_compile_definitions(physics_avx2 PRIVATE RAILHEAD_WIDE_LANES)
  target_sources(physics PRIVATE $<TARGET_OBJECTS:physics_avx2>)
  target_compile_definitions(physics PRIVATE RAILHEAD_AVX2_KERNELS)
endif()
