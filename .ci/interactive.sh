#!/usr/bin/env bash
# Plays in a real terminal and real browsers. $KEYMAZE is the binary.
set -euo pipefail
source "$(dirname "$0")/common.sh"
KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
export KEYMAZE PATH=${KEYMAZE%/*}:$PATH
cd "$work"

step 'the terminal'
"$root/.ci/need" tmux chromium firefox-esr
python3 -B "$root/.ci/terminal.py"

step 'the pages in Chromium and Firefox'
use_node_tools
# One process for each browser runs all the test files, so that they share the browser.
printf 'import "%s";\n' "$root"/.ci/pages/*.test.mjs >all.mjs
printf '%s\n' chrome firefox |
    xargs -P2 -I{} env ONLY_BROWSER={} NODE_PATH="$node_modules" node --test-reporter=spec all.mjs
