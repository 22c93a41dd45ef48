#include "view/native/run.h"

#include <getopt.h>

static const char usage[] =
    "usage: railhead [HOST[:PORT]] [FLAG...]\n"
    "Opens a window on a Railhead server, or asks for one if none is named. F1 lists the keys.\n"
    "\n"
    "  --name NAME            by default your login name\n"
    "  --identity FILE        your key; by default it is kept in the XDG config folder\n"
    "  --view chase|cab|seat|free|map\n"
    "                         by default chase\n"
    "  --follow TRAIN         by default one that is moving\n"
    "  --screenshot FILE.png  save one settled frame and exit; needs no display\n"
    "  --size WIDTHxHEIGHT    by default 1280x720\n"
    "  --quality lowest|low|medium|high|auto\n"
    "                         by default auto, which follows the frame rate\n"
    "  --benchmark SECONDS    print the frame rate over that time as JSON and exit\n"
    "  --help, --version\n"
    "\n"
    "Passwords come from RAILHEAD_PASSWORD and RAILHEAD_ADMIN_PASSWORD, or from the files that\n"
    "RAILHEAD_PASSWORD_FILE and RAILHEAD_ADMIN_PASSWORD_FILE name.\n"
    "RAILHEAD_IDENTITY names your key, and RAILHEAD_FONT a font file.\n";

typedef enum {
    FLAG_HELP = 'h',
    FLAG_VERSION = 256,
    FLAG_NAME,
    FLAG_IDENTITY,
    FLAG_VIEW,
    FLAG_FOLLOW,
    FLAG_SCREENSHOT,
    FLAG_SIZE,
    FLAG_QUALITY,
    FLAG_BENCHMARK,
} Flag;

static const struct option flags[] = {
    {"help", no_argument, NULL, FLAG_HELP},
    {"version", no_argument, NULL, FLAG_VERSION},
    {"name", required_argument, NULL, FLAG_NAME},
    {"identity", required_argument, NULL, FLAG_IDENTITY},
    {"view", required_argument, NULL, FLAG_VIEW},
    {"follow", required_argument, NULL, FLAG_FOLLOW},
    {"screenshot", required_argument, NULL, FLAG_SCREENSHOT},
    {"size", required_argument, NULL, FLAG_SIZE},
    {"quality", required_argument, NULL, FLAG_QUALITY},
    {"benchmark", required_argument, NULL, FLAG_BENCHMARK},
    {0},
};

static bool parse_size(const char *text, Arguments *options, Error *error) {
    char *rest = NULL;
    const long width = strtol(text, &rest, 10);
    const long height = *rest == 'x' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest != '\0' || MINIMUM(width, height) < 240 || MAXIMUM(width, height) > 8192) {
        return FAIL(error, "bad_usage",
                    "--size takes WIDTHxHEIGHT, each from 240 to 8192, not '%s'", text);
    }
    options->width = (int32_t)width;
    options->height = (int32_t)height;
    return true;
}

static bool take_flag(int flag, const char *given, Arguments *options, Error *error) {
    switch (flag) {
    case FLAG_HELP:
        options->notice = usage;
        return true;
    case FLAG_VERSION:
        options->notice = "railhead " RAILHEAD_VERSION "\n";
        return true;
    case FLAG_NAME:
        options->visit.client.name = optarg;
        return true;
    case FLAG_IDENTITY:
        options->visit.client.identity_file = optarg;
        return true;
    case FLAG_FOLLOW:
        options->visit.follow = optarg;
        return true;
    case FLAG_SCREENSHOT:
        options->screenshot = optarg;
        return true;
    case FLAG_VIEW:
        return view_parse(optarg, "--view", &options->visit.view, error);
    case FLAG_QUALITY:
        return quality_parse(optarg, "--quality", &options->visit.quality, error);
    case FLAG_SIZE:
        return parse_size(optarg, options, error);
    case FLAG_BENCHMARK:
        return (text_to_real(optarg, &options->benchmark_s) && options->benchmark_s > 0) ||
               FAIL(error, "bad_usage", "--benchmark takes a number of seconds, not '%s'", optarg);
    case ':':
        return FAIL(error, "bad_usage", "%s needs a value", given);
    default:
        return optopt > 0 && optopt < FLAG_VERSION
                   ? FAIL(error, "bad_usage", "there is no flag -%c", optopt)
                   : FAIL(error, "bad_usage", "there is no flag %s", given);
    }
}

bool arguments_parse(int argc, char **argv, Arguments *options, Error *error) {
    *options = (Arguments){.visit.quality = QUALITY_COUNT, .width = 1280, .height = 720};
    for (int flag; (flag = getopt_long(argc, argv, ":h", flags, NULL)) != -1;) {
        if (!take_flag(flag, argv[optind - 1], options, error)) {
            return false;
        }
    }
    if (argc - optind > 1) {
        return FAIL(error, "bad_usage", "name one server, not both '%s' and '%s'", argv[optind],
                    argv[optind + 1]);
    }
    options->visit.client.server = argv[optind];
    return true;
}
