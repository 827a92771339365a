#!/usr/bin/env bash
# Builds dist/. npm runs this before it packs.
set -euo pipefail
cd "$(dirname "$0")"
# What `npm pack` prints is the tarball's name, and nothing else.
exec >&2

rm -rf build dist
../.ci/wasm.sh --package build
# `npm pack --dry-run` would hand that option down.
npm install --ignore-scripts --no-package-lock --no-audit --no-fund --include=dev --dry-run=false
node bundle.mjs
