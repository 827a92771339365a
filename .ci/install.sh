#!/usr/bin/env bash
# Installs the command from the packaged crates, with the oldest Rust that is promised, as
# FOLDER/bin/keymaze.
set -euo pipefail
source "$(dirname "$0")/common.sh"
folder=$(realpath "${1:?usage: install.sh FOLDER}")
cd "$root"

step 'package both crates'
cargo package -p keymaze-engine -p keymaze --locked --allow-dirty --no-verify --target-dir "$work"
for crate in "$work"/package/*.crate; do tar -xzf "$crate" -C "$work"; done
version=$(manifest "[package['version']]")

use_oldest_rust
step 'install from the packages'
# The engine's package stands in for the registry's.
cargo install --locked --path "$work/keymaze-$version" --root "$folder" \
    --config "patch.crates-io.keymaze-engine.path = '$work/keymaze-engine-$version'"
