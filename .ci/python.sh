#!/usr/bin/env bash
# Builds the Python package's wheel from its source distribution, installs it in a fresh
# environment, and checks it there. $KEYMAZE is the command, which its tests hold it against.
set -euo pipefail
source "$(dirname "$0")/common.sh"
KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
export KEYMAZE PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1
cd "$work"

step 'Python: the wheel, from the source distribution'
if ! python3 -c 'import ensurepip' 2>/dev/null; then "$root/.ci/need" python3-venv; fi
system_python=$(command -v python3)
python3 -m venv fresh
PATH=$work/fresh/bin:$PATH
pip install --quiet build mypy==2.5.0
# The debug profile builds in half the time, and checks for overflow too.
CARGO_TARGET_DIR=$root/target MATURIN_PEP517_ARGS='--profile dev' \
    python -m build --quiet --outdir dist "$root/python"
wheel=$(echo dist/keymaze-*-abi3-*.whl)

step 'Python: with nothing but NumPy'
pip install --quiet "$wheel"
python -c 'import keymaze; print(keymaze.solve(keymaze.generate(3)))'

step 'Python: tests and types'
pip install --quiet "$wheel[test]"
pytest --quiet -p no:cacheprovider "$root/python"
mypy --strict "$root/python/keymaze"
mypy --strict --ignore-missing-imports --allow-untyped-calls "$root/python/examples/dask_shards.py"
python -m mypy.stubtest keymaze._native
# The peers of the benchmark have no types, and need not be installed for this.
mypy --strict --ignore-missing-imports "$root/benches/python.py"

step 'Python: the oldest Gymnasium that is promised'
pip install --quiet gymnasium==1.1.0
pytest --quiet -p no:cacheprovider "$root"/python/tests/test_env{,_trainers}.py

step 'Python: Stable-Baselines3, the PPO example and video'
trainers=$tools/trainers
mkdir -p "$tools"
exec 9>"$trainers.lock"
flock 9
if [[ ! -e $trainers/complete ]]; then
    rm -rf "$trainers"
    if command -v micromamba >/dev/null; then
        # PyPI's torch for Linux brings gigabytes of CUDA.
        micromamba create --quiet --yes --prefix "$trainers" --override-channels -c conda-forge \
            python=3.11 pip pytorch-cpu
    else
        "$system_python" -m venv "$trainers"
    fi
    "$trainers/bin/python" -m pip install --quiet stable-baselines3 moviepy pytest
    touch "$trainers/complete"
fi
exec 9>&-
pip install --quiet --no-deps --target site "$wheel"
export PYTHONPATH=$work/site OMP_NUM_THREADS=1
# Without these, their tests would be skipped.
"$trainers/bin/python" -c 'import moviepy, stable_baselines3'
"$trainers/bin/python" -m pytest --quiet -p no:cacheprovider "$root"/python/tests/test_{sb3,env_pixels}.py
PYTHONPATH='' mypy --strict --ignore-missing-imports --allow-subclassing-any "$root/python/examples/ppo.py"
