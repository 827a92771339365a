#!/usr/bin/env bash
# Builds crates/wasm for the pages, and checks that the committed module and its bindings are the same,
# byte for byte. With --write, it replaces them. The bytes are those of a build on x86-64 Linux.
# With --package FOLDER, it builds the npm package's module and bindings there instead.
set -euo pipefail
source "$(dirname "$0")/common.sh"

case $#:${1-} in
0: | 1:--write) feature=pages profile=wasm out=$work ;;
2:--package) feature=package profile=wasm-package out=$(mkdir -p "$2" && cd "$2" && pwd) ;;
*) echo "usage: $0 [--write | --package FOLDER]" >&2 && exit 2 ;;
esac
cd "$root"
committed=src/view/html/modules
package=(--locked -p keymaze-wasm --target wasm32-unknown-unknown --no-default-features --features $feature)

# A compiler of a fixed version, and nothing of the caller's that would change what it makes.
use_oldest_rust
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS CARGO_INCREMENTAL "${!CARGO_PROFILE_@}"

step "build the engine for the $feature"
# Panic messages name source files, so the folders that differ between machines get fixed names.
# Listing the crates unpacks them.
cargo tree "${package[@]}" >/dev/null
rustc=${RUSTC:-rustc}
commit=$("$rustc" -vV | sed -n 's/^commit-hash: //p')
flags=(-Ctarget-feature=+simd128 "--remap-path-prefix=$(pwd -P)=")
flags+=("--remap-path-prefix=$("$rustc" --print sysroot)/lib/rustlib/src/rust=/rustc/$commit")
# At opt-level "z" alone so little is inlined that searches take nearly twice as long. More would cost bytes.
[[ $feature == pages ]] || flags+=(-Cllvm-args=-inline-threshold=30)
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    flags+=("--remap-path-prefix=$registry=/crates")
done
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo build "${package[@]}" --profile $profile

# The generator takes longer to build than the module, so it is kept with the other tools.
cargo run --locked --manifest-path .ci/bindgen/Cargo.toml --target-dir "$tools/bindgen" -- \
    "$CARGO_TARGET_DIR/wasm32-unknown-unknown/$profile/keymaze_wasm.wasm" "$out"
sed -i '1i // @ts-nocheck\n/* eslint-disable */\n// Generated from crates/wasm by .ci/wasm.sh.\n' "$out/bindings.js"
if grep -aoF -e "$(pwd -P)/crates/" -e /registry/src/ -e /rustlib/ "$out/bindings_bg.wasm"; then
    echo "the module names a folder of this machine" >&2
    exit 1
fi
[[ $feature == pages ]] || exit 0

for file in bindings.js bindings_bg.wasm; do
    if [[ $* == --write ]]; then
        cp "$work/$file" $committed
    elif ! cmp "$work/$file" $committed/$file; then
        echo "$committed/$file is out of date: run .ci/wasm.sh --write, and commit it" >&2
        exit 1
    fi
    wc -c $committed/$file
done
