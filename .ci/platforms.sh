#!/usr/bin/env bash
# The oldest Rust that is promised, and with it Windows, macOS and a 32-bit target.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

version=$(manifest "[package['rust_version']]")
desktops=(x86_64-pc-windows-msvc x86_64-apple-darwin)
wasm=wasm32-unknown-unknown

step "install Rust $version"
if command -v micromamba >/dev/null; then
    toolchain=$tools/rust-$version
    targets=("${desktops[@]}" $wasm)
    if [[ ! -e $toolchain/complete ]]; then
        rm -rf "$toolchain"
        micromamba create --quiet --yes --prefix "$toolchain" --override-channels -c conda-forge \
            "rust=$version" "${targets[@]/#/rust-std-}"
        touch "$toolchain/complete"
    fi
    export RUSTC=$toolchain/bin/rustc
    cargo() { "$toolchain/bin/cargo" "$@"; }
else
    rustup toolchain install "$version" --profile minimal "${desktops[@]/#/--target=}" --target=$wasm
    export RUSTUP_TOOLCHAIN=$version
fi
cargo --version | grep -F "cargo $version"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/rust-$version
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=0

step "build and run with Rust $version"
cargo run --locked -- verify tests/commands/stored

for target in "${desktops[@]}"; do
    step "type-check the command for $target"
    cargo check --locked --target "$target"
done

step "type-check the library for $wasm"
cargo check --locked --target $wasm --no-default-features --features pages,tiled

step "the golden levels and packs on $wasm"
command -v node >/dev/null || .ci/need nodejs
cp Cargo.lock .ci/wasm32
cargo build --release --target $wasm --manifest-path .ci/wasm32/Cargo.toml
timeout 15m node -e 'WebAssembly.instantiate(fs.readFileSync(process.argv[1])).then(({ instance }) => {
    process.exitCode = instance.exports.main();
    console.log(process.exitCode ? `golden case ${process.exitCode} differs` : "all the same");
})' "$CARGO_TARGET_DIR/$wasm/release/golden.wasm"
