#!/usr/bin/env bash
# Gives keymaze's exports to the programs that they are meant for. $KEYMAZE is the binary.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
export KEYMAZE

find_python() {
    for python in python3 /usr/bin/python3; do
        if "$python" -c 'import jsonschema, numpy, pandas, PIL' 2>/dev/null; then
            return 0
        fi
    done
    return 1
}

missing=()
find_python || missing+=(python3-jsonschema python3-numpy python3-pandas python3-pil)
command -v tmxrasterizer >/dev/null || missing+=(tiled)
command -v mcs >/dev/null || missing+=(mono-mcs)
if ((${#missing[@]})); then
    root=()
    ((EUID == 0)) || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"
    find_python
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# Tiled needs no display, and keeps its settings out of the user's own.
export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work
"$python" "$here/formats/outside_readers.py"
