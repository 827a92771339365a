#!/usr/bin/env bash
# The README's test command, then the tests that need outside levels.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

step 'tests'
cargo test

if [[ -d $KEYMAZE_CORPUS ]]; then
    step 'outside levels with known answers'
    cargo test --test formats -- --ignored
fi
