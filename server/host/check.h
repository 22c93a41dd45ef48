// `railhead-server check`: reports on a world or a map without running it.
#pragma once

// argv[0] is the subcommand. Returns the exit code.
int check_main(int argc, char **argv);
