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
python3 -B "$root/.ci/terminal_mechanics.py"

step 'the pages in Chromium and Firefox'
use_node_tools
# The files that one process imports share its browsers. Two processes run at a time, the longest first.
for file in "$root"/.ci/pages/*.test.mjs; do
    [[ ${file##*/} == studio-* ]] && group=studio || group=static
    echo "import \"$file\";" >>$group.mjs
done
NODE_PATH=$node_modules xargs -L1 -P2 sh -c 'ONLY_BROWSER=$0 exec node --test-reporter=spec "$1.mjs"' <<END
firefox studio
chrome studio
firefox static
chrome static
END
