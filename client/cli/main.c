#include "cli/cli.h"
#include "cli/link.h"

#include <locale.h>
#include <stdio.h>

int main(int argc, char **argv) {
    // Only the character set: numbers must keep their decimal point.
    setlocale(LC_CTYPE, "");
    setvbuf(stdout, NULL, _IOLBF, 0);

    CliOptions options;
    Error error;
    if (!cli_options_parse(argc, argv, &options, &error)) {
        cli_complain("%s\nTry 'railhead-cli --help'.", error.message);
        return CLI_BAD_USAGE;
    }
    cli_catch_signals();
    const CliExit status = options.subcommand(&options);
    if (fflush(stdout) != 0 || (ferror(stdout) && !cli_reader_has_gone())) {
        cli_complain("cannot write to standard output");
        return CLI_FAILURE;
    }
    return (int)status;
}
