#!/usr/bin/env bash
# rustfmt, clippy and rustdoc. Clippy also refuses what is newer than `rust-version`.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

step 'format, lints and docs'
rustup component add rustfmt clippy >/dev/null 2>&1 || true
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings
cargo clippy --locked --all-targets --no-default-features -- -D warnings
cargo clippy --locked -p keymaze-wasm --no-default-features --features package -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps

# Without the tests, whose dependencies could switch on a feature that the library forgot.
features=$(manifest "package['features'].keys() - {'default'}")
for feature in '' $features; do
    step "features: ${feature:-none}"
    cargo clippy --locked -p keymaze --no-default-features --features "$feature" -- -D warnings
done

step 'the engine stays small'
crates=$(cargo tree --locked -p keymaze-engine --target all --edges no-dev --prefix none | cut -d' ' -f1,2 | sort -u | wc -l)
echo "it builds $crates crates, itself included"
((crates <= 20))

# With the same versions, what has been checked need not be checked again.
cp Cargo.lock fuzz
cp Cargo.lock .ci/wasm32
for package in benches/rivals fuzz python .ci/wasm32 .ci/bindgen; do
    step "$package"
    cargo fmt --check --manifest-path "$package/Cargo.toml"
    # Nothing is linked, so libFuzzer need not be compiled.
    CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a cargo clippy --all-targets \
        --manifest-path "$package/Cargo.toml" --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
done
