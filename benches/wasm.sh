#!/usr/bin/env bash
# Times a step count in WebAssembly under Node, in each profile that ships, beside the native SSE2 kernel.
set -euo pipefail
source "$(dirname "$0")/../.ci/common.sh"
cd "$root"

example=(--locked -p keymaze-wasm --example step_count)
cargo build --release "${example[@]}"
native=${CARGO_TARGET_DIR:-target}/release/examples/step_count

use_oldest_rust
modules=()
build() {
    RUSTFLAGS="-Ctarget-feature=+simd128 ${2-}" cargo build --profile "$1" --target wasm32-unknown-unknown "${example[@]}"
    modules+=("$CARGO_TARGET_DIR/wasm32-unknown-unknown/$1/examples/step_count.wasm")
}
# As .ci/wasm.sh builds the modules of the pages and of the npm package.
build wasm
build wasm-package -Cllvm-args=-inline-threshold=30
node benches/wasm.mjs "$native" "${modules[@]}"
