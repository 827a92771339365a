#!/usr/bin/env bash
# Gives keymaze's exports to the programs that they are meant for. $KEYMAZE is the binary.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
export KEYMAZE

"$here/need" python3-jsonschema python3-numpy python3-pandas python3-pil tiled mono-mcs chromium poppler-utils

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# Tiled needs no display, and keeps its settings out of the user's own.
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work
for checks in outside_readers tiled_maps paper; do
    /usr/bin/python3 -B "$here/formats/$checks.py"
done
