railhead_module(physics USES train)
# Lets the stencil's comparisons become vector selects. Neither flag changes a result.
set_source_files_properties(stencil.c PROPERTIES COMPILE_OPTIONS "-fopenmp-simd;-fno-trapping-math")
