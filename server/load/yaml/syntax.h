// Stands between libyaml and files as people write them.
#pragma once

#include "base/base.h"

#include <yaml.h>

// Rewrites the little of JSON that libyaml refuses: tabs outside the brackets, and characters
// escaped as surrogate pairs. Other text is left alone.
void syntax_adapt_json(Bytes *text);

// Words the parser's error for someone who has not read the YAML specification. The message begins
// with `line:column:`.
void syntax_explain(const yaml_parser_t *parser, const Bytes *text, Error *error);
