# The window as a page. Installing puts its files flat in PREFIX/share/railhead/web.

add_executable(window ../view/browser/main.c)
target_link_libraries(window PRIVATE view websocket.js)
set(exports join leave idle retype learn_key export_key import_key)
list(TRANSFORM exports PREPEND _window_)
list(JOIN exports , exports)
set(bridge ${CMAKE_CURRENT_SOURCE_DIR}/bridge.js)
target_link_options(window PRIVATE
    --no-entry --js-library=${bridge} -sEXPORTED_FUNCTIONS=${exports},_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=ccall -sMODULARIZE -sEXPORT_NAME=createWindow -sENVIRONMENT=web
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)
set_target_properties(window PROPERTIES LINK_DEPENDS ${bridge})

set(folder ${PROJECT_BINARY_DIR}/web)
set(files index.html page.css page.js letters.js typing.js ../../packaging/railhead.svg)
get_property(notices GLOBAL PROPERTY page_notices)
add_custom_command(
    OUTPUT ${folder}/index.html.gz
    COMMAND ${CMAKE_COMMAND} -Dfolder=${folder} "-Dfiles=${files};$<TARGET_FILE:window>"
            -Dwasm=$<TARGET_FILE_DIR:window>/window.wasm "-Dnotices=${notices}" -P pack.cmake
    DEPENDS window ${files} pack.cmake WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_custom_target(page ALL DEPENDS ${folder}/index.html.gz)
install(DIRECTORY ${folder} DESTINATION share/railhead MESSAGE_NEVER)
