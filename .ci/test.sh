#!/usr/bin/env bash
# The README's test command, then the tests that need node or outside levels.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

step 'tests'
cargo test

step "the page's script against the solver"
command -v node >/dev/null || .ci/need nodejs
cargo test --test solver page -- --ignored

if [[ -d $KEYMAZE_CORPUS ]]; then
    step 'outside levels with known answers'
    cargo test --test formats -- --ignored
fi
