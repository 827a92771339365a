#!/usr/bin/env bash
# Windows, macOS and a 32-bit target, with the oldest Rust that is promised.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

desktops=(x86_64-pc-windows-msvc x86_64-apple-darwin)
wasm=wasm32-unknown-unknown

use_oldest_rust

for target in "${desktops[@]}"; do
    step "type-check the command for $target"
    cargo check --locked --target "$target" -p keymaze
done

step "type-check the library for $wasm"
cargo check --locked --target $wasm -p keymaze --no-default-features --features pages,tiled

step "the golden levels and packs on $wasm, with its vector kernel"
command -v node >/dev/null || .ci/need nodejs
cp Cargo.lock .ci/wasm32
RUSTFLAGS=-Ctarget-feature=+simd128 cargo build --target $wasm --manifest-path .ci/wasm32/Cargo.toml
timeout 15m node -e 'WebAssembly.instantiate(fs.readFileSync(process.argv[1])).then(({ instance }) => {
    process.exitCode = instance.exports.main();
    console.log(process.exitCode ? `golden case ${process.exitCode} differs` : "all the same");
})' "$CARGO_TARGET_DIR/$wasm/debug/golden.wasm"
