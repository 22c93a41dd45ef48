# Gathers `files`, `wasm` and the libraries' `notices` in `folder`, each with a compressed twin.

file(REMOVE_RECURSE ${folder})
file(COPY ${files} ${wasm} DESTINATION ${folder} NO_SOURCE_PERMISSIONS)

# A response's own length is that of its compressed form, which is no measure of progress.
file(SIZE ${wasm} wasm_bytes)
configure_file(index.html ${folder}/index.html @ONLY)

file(WRITE ${folder}/licences.txt "This page is built with the following, under these terms.\n")
foreach(notice IN LISTS notices)
  string(REGEX MATCH "^([^=]*)=(.*)" matched ${notice})
  file(READ ${CMAKE_MATCH_2} text)
  file(APPEND ${folder}/licences.txt "\n\n==== ${CMAKE_MATCH_1} ====\n\n${text}")
endforeach()

file(GLOB served ${folder}/*)
execute_process(COMMAND gzip --best --keep --no-name ${served} COMMAND_ERROR_IS_FATAL ANY)
file(TOUCH ${folder}/index.html.gz)
