#!/usr/bin/env bash
# Plays through a real Caddy: Chromium over HTTPS, a native client, a ban and another site's page.
# shellcheck source=tests/system/common.sh
source "$(dirname "$0")/common.sh"

borrow caddy caddy
/usr/bin/python3 -B "$root/tests/system/proxy.py" -v
