#!/usr/bin/env bash
# Uses the command as a new user would, far from its source. $KEYMAZE is the binary.
set -euo pipefail
source "$(dirname "$0")/common.sh"
PATH=$(dirname "$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")"):$PATH
cd "$work"

step 'the installed command, from an empty folder'
keymaze generate
keymaze verify "$root/tests/commands/stored"
kernels=(portable)
grep -qw sse2 /proc/cpuinfo && kernels+=(sse2)
grep -qw asimd /proc/cpuinfo && kernels+=(neon)
grep -qw avx2 /proc/cpuinfo && kernels+=(avx2)
grep -qw avx512f /proc/cpuinfo && kernels+=(avx512)
keymaze pack -q --preset adventure --seed 1 -o adventure
keymaze verify adventure
presets=$(keymaze presets | grep -oP '^[a-z][a-z0-9-]*(?=: )' | grep -vx adventure)
for preset in $presets; do
    # Each tight level takes a search.
    count=$(keymaze presets "$preset" | grep -q '^tight = true' && echo 20 || echo 10000)
    for kernel in "${kernels[@]}"; do
        KEYMAZE_KERNEL=$kernel keymaze generate -q --preset "$preset" --seed 1 -n "$count" -o "$preset-$kernel"
        diff -r "$preset-portable" "$preset-$kernel"
    done
    echo "$preset: the same bytes on ${kernels[*]}"
done

step 'shards under GNU parallel, as the manual shows them'
"$root/.ci/need" parallel
sed -n '/^```bash/,/^```$/{/^```/!p}' "$root/docs/runs.md" | bash -e >/dev/null
keymaze generate -q --seed 7 -n 100000 -o single
cmp levels.txt single/levels.txt
cmp stats.csv single/stats.csv
