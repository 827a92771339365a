#!/usr/bin/env bash
# Runs each program in examples/, with only the features that it asks for.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

examples=$(manifest "(target['name'] + ' ' + ','.join(target.get('required-features', []))
    for target in package['targets'] if target['kind'] == ['example'])")
while read -r example features; do
    step "example: $example"
    # They are short, and optimising would take longer than they do.
    cargo run --locked --no-default-features --features "$features" --example "$example" \
        --config profile.dev.package.keymaze-engine.opt-level=0 </dev/null
done <<<"$examples"
