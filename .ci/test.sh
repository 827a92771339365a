#!/usr/bin/env bash
# The README's test command, then the outside levels if they are at hand.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

step 'tests'
cargo test

export KEYMAZE_CORPUS=${KEYMAZE_CORPUS:-$root/../shared/corpus}
if [[ -d $KEYMAZE_CORPUS ]]; then
    step 'outside levels with known answers'
    cargo test --test formats -- --ignored
fi
