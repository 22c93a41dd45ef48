if(NOT TARGET sim)
  return()
endif()
railhead_module(core USES sim replicate session)
