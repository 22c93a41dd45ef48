if(NOT TARGET sim)
  return()
endif()
railhead_module(replicate USES sim proto)
