#!/usr/bin/env bash
# Builds keymaze, installs the browsers if they are missing, and times the studio in them.
set -euo pipefail
source "$(dirname "$0")/../.ci/common.sh"
cd "$root"

cargo build --release --locked
.ci/need chromium firefox-esr
use_node_tools
KEYMAZE=${CARGO_TARGET_DIR:-$root/target}/release/keymaze NODE_PATH=$node_modules node benches/studio.mjs
