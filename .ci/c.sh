#!/usr/bin/env bash
# The C library: that its header is current, C programs under valgrind, and the Unity scripts under
# Mono. $KEYMAZE is the binary. With --write, it only replaces the header.
set -euo pipefail
source "$(dirname "$0")/common.sh"
[[ $# == 0 || $* == --write ]] || { echo "usage: $0 [--write]" >&2 && exit 2; }
[[ $* == --write ]] || KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
cd "$root"

step 'C: the header'
header=crates/c/include/keymaze.h
cargo install --quiet --locked --debug --root "$tools/cbindgen" cbindgen@0.29.4
"$tools/cbindgen/bin/cbindgen" --quiet --config crates/c/cbindgen.toml crates/c/src/lib.rs --output "$work/keymaze.h"
[[ $* == --write ]] && cp "$work/keymaze.h" $header && exit
cmp "$work/keymaze.h" $header || { echo "$header is out of date: run .ci/c.sh --write, and commit it" >&2 && exit 1; }

step 'C: the library'
.ci/need gcc g++ valgrind mono-mcs python3-yaml
# Optimising would take longer than these programs do.
package=(--locked -p keymaze-c --config profile.dev.package.keymaze-engine.opt-level=0)
cargo test "${package[@]}"
cargo build "${package[@]}"
LD_LIBRARY_PATH=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
export LD_LIBRARY_PATH
cd "$work"

step 'C: the example, the manual and the contract'
manual_blocks c >manual.c
for source in "$root/examples/c/daily.c" manual.c "$root/.ci/c/contract.c"; do
    cc -std=c99 -Wall -Wextra -pedantic -Werror -pthread "$source" -I. -L"$LD_LIBRARY_PATH" -lkeymaze_c -o "$(basename "$source" .c)"
done
c++ -Wall -Wextra -pedantic -Werror -fsyntax-only keymaze.h
checked() { valgrind --quiet --error-exitcode=1 --leak-check=full "$@"; }
checked ./contract
./manual
checked ./daily dungeon 2026-12-25 keys 3 | tee daily.txt
"$KEYMAZE" generate --quiet --preset dungeon --seed 2026-12-25 --keys 3 --keep 1 -o - |
    grep -Ev '^(steps|difficulty|route): ' | diff - <(sed '/^$/q' daily.txt)

step 'C#: exported packs under Mono'
"$KEYMAZE" pack --quiet --preset dungeon --terrain 10% --closed-door passable --objective cheapest \
    --seed 1 -n 3 --export unity -o plain
"$KEYMAZE" convert --quiet "$root/samples/mechanics.txt" "$root/.ci/c/rules.txt" --to unity -o mechanics
manual_blocks csharp >Manual.cs
# Each with one of Unity's two input systems.
for case in plain:ENABLE_LEGACY_INPUT_MANAGER mechanics:ENABLE_INPUT_SYSTEM; do
    folder=${case%:*}
    mcs -langversion:6 -warnaserror -define:"${case#*:}" -out:play.exe -recurse:"$folder/*.cs" "$root"/.ci/c/*.cs Manual.cs
    pack=$(grep -rl '^  levels:' --include='*.asset' "$folder")
    /usr/bin/python3 "$root/.ci/c/flatten_pack.py" "$folder" "$pack" | mono play.exe
done
