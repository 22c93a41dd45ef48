# What `cmake --install` puts where. Each component is one Debian package.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The programs link every module statically. Other people's get this, which shows only rh_ names.
function(railhead_make_shareable module)
  set_target_properties(${module} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${module} PRIVATE -fno-semantic-interposition)
  get_target_property(uses ${module} LINK_LIBRARIES)
  foreach(used IN LISTS uses)
    if(used IN_LIST modules)
      railhead_make_shareable(${used})
    endif()
  endforeach()
endfunction()
# It does not follow the version: later releases only add to the API, as railhead.h explains.
set(abi_version 0)
get_property(modules GLOBAL PROPERTY railhead_modules)
railhead_make_shareable(librailhead)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/librailhead.map)
add_library(librailhead_shared SHARED $<TARGET_OBJECTS:librailhead>)
target_link_libraries(librailhead_shared PRIVATE librailhead)
target_link_options(librailhead_shared PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
target_include_directories(librailhead_shared INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/lib/api>)
set_target_properties(librailhead_shared PROPERTIES
                      OUTPUT_NAME railhead EXPORT_NAME railhead LINKER_LANGUAGE C
                      VERSION ${PROJECT_VERSION} SOVERSION ${abi_version}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${exports})

add_executable(bot ../examples/bot.c) # for the tests; it is installed as source
target_link_libraries(bot PRIVATE librailhead_shared)

install(TARGETS librailhead_shared EXPORT railhead
        LIBRARY COMPONENT library NAMELINK_COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ../client/lib/api/railhead.h TYPE INCLUDE COMPONENT development)
install(EXPORT railhead NAMESPACE railhead:: FILE railhead-config.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/railhead COMPONENT development)
write_basic_package_version_file(railhead-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/railhead-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/railhead COMPONENT development)
# Its paths are relative to itself, since the prefix may be chosen as late as the install.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pc_to_prefix)
configure_file(railhead.pc.in railhead.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/railhead.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
install(DIRECTORY ../examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT development)

function(railhead_install_program name component)
  install(TARGETS ${name} COMPONENT ${component})
  install(FILES man/${name}.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${component})
  install(FILES completion.bash RENAME ${name}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT ${component})
endfunction()

railhead_install_program(railhead-cli cli)
railhead_install_program(railhead-server server)
# client/page/build.sh puts it there.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/railhead/web DESTINATION share/railhead
        COMPONENT server OPTIONAL)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT server)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC COMPONENT server)
install(FILES ../proto/PROTOCOL.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/proto COMPONENT server)
install(FILES railhead-server.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES railhead-server.env DESTINATION ${CMAKE_INSTALL_DATADIR}/railhead COMPONENT server)

if(RAILHEAD_VIEW)
  railhead_install_program(railhead window)
  install(FILES railhead.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT window)
  install(FILES railhead.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
          COMPONENT window)
endif()

include(debian/cpack.cmake)
