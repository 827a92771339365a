#!/usr/bin/env bash
# The NEON kernel against the oracle, under an emulator. An ARM machine runs it with the other tests.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"
[[ $(uname -m) == x86_64 ]] || exit 0

target=aarch64-unknown-linux-gnu
.ci/need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
use_oldest_rust

step "the kernels on $target"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
cargo test --locked -p keymaze --no-default-features --target $target --test solver kernels
