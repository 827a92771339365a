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
for profile in wasm wasm-package; do
    RUSTFLAGS=-Ctarget-feature=+simd128 cargo build --profile $profile --target wasm32-unknown-unknown "${example[@]}"
    modules+=("$CARGO_TARGET_DIR/wasm32-unknown-unknown/$profile/examples/step_count.wasm")
done
node benches/wasm.mjs "$native" "${modules[@]}"
