#!/usr/bin/env bash
# Plays in a real terminal and real browsers. $KEYMAZE is the binary.
set -euo pipefail
source "$(dirname "$0")/common.sh"
KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
export KEYMAZE PATH=${KEYMAZE%/*}:$PATH
cd "$work"

step 'the terminal and the browser'
"$root/.ci/need" tmux chromium chromium-driver firefox-esr python3-selenium
/usr/bin/python3 -B "$root/.ci/terminal.py"
/usr/bin/python3 -B "$root/.ci/browser.py"

step 'the pages in Chromium and Firefox'
use_node_tools
NODE_PATH=$node_modules node --test --test-reporter=spec "$root"/.ci/pages/*.test.mjs
