// `railhead-server import`: writes a map as a world file.
#pragma once

// argv[0] is the subcommand. Returns the exit code.
int import_main(int argc, char **argv);
