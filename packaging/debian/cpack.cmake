# Debian packages, one for each component: `./run package`, or `cpack` in the build folder.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Railhead maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer train simulator")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME railhead-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server. It needs no graphics.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS railhead-cli)
file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/p*)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME railhead-cli)
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command-line client: a console, scripts and load tests.")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME railhead)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "The 3D client, in which to drive, dispatch and ride.")
# These are loaded as the program runs, so its headers do not show them.
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_WINDOW_PACKAGE_SUGGESTS "railhead-server, railhead-cli")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME librailhead${abi_version})
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The library with which clients and bots join a server.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME librailhead-dev)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The header of the client library, and an example bot.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
    "${CPACK_DEBIAN_LIBRARY_PACKAGE_NAME} (= ${PROJECT_VERSION})")

include(CPack)
