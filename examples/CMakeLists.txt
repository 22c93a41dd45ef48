# A project of its own, which builds against an installed librailhead.
cmake_minimum_required(VERSION 3.21)
project(bot LANGUAGES C)

find_package(railhead REQUIRED)
add_executable(bot bot.c)
target_link_libraries(bot PRIVATE railhead::railhead)
