# What the scripts here share. `root` is the project, and `work` a folder that goes when they end.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Tools that are installed for the checks alone, and kept between runs.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/keymaze-ci

# Outside files with known answers. The checks that need them run only if they are there.
export KEYMAZE_CORPUS=${KEYMAZE_CORPUS:-$root/../shared/corpus}

step() { printf '\n== %s\n' "$*"; }

# Prints the lines that a Python expression makes of `package`, Cargo's description of keymaze.
manifest() {
    cargo metadata --no-deps --format-version 1 --manifest-path "$root/Cargo.toml" |
        python3 -c "import json, sys; package, = json.load(sys.stdin)['packages']; print(*$1, sep='\n')"
}
