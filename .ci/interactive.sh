#!/usr/bin/env bash
# Plays in a real terminal and a real browser. $KEYMAZE is the binary.
set -euo pipefail
source "$(dirname "$0")/common.sh"
KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
export KEYMAZE PATH=${KEYMAZE%/*}:$PATH
cd "$work"

step 'the terminal and the browser'
"$root/.ci/need" tmux chromium chromium-driver python3-selenium
/usr/bin/python3 -B "$root/.ci/terminal.py"
/usr/bin/python3 -B "$root/.ci/browser.py"
