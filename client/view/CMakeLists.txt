railhead_module(view USES librailhead PACKAGES sdl2 SDL2_ttf epoxy cglm stb)
add_executable(railhead main.c)
target_link_libraries(railhead PRIVATE view)
