#!/usr/bin/env bash
# Installs the command from the packaged crate, as FOLDER/bin/keymaze.
set -euo pipefail
source "$(dirname "$0")/common.sh"
folder=$(realpath "${1:?usage: install.sh FOLDER}")
cd "$root"

step 'install from the package'
cargo package --locked --allow-dirty --no-verify --target-dir "$work"
tar -xzf "$work"/package/keymaze-*.crate -C "$work"
cargo install --locked --path "$work"/keymaze-* --root "$folder" --target-dir target
