#!/usr/bin/env bash
# ruff and mypy for Python; ESLint and tsc for JavaScript.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

# These are left as they were written.
exempt=(.ci/{driving,terminal,formats/outside_readers}.py)
# The samples are levels as people write them, and no scripts.
scripts() {
    git ls-files --cached --others --exclude-standard "$@" "${exempt[@]/#/:!}" ':!tests/formats/'{samples,cases}
}

step 'Python'
mapfile -t python < <(scripts '*.py' '*.pyi')
if ! python3 -c 'import ensurepip' 2>/dev/null; then .ci/need python3-venv; fi
[[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
"$tools/python/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
"$tools/python/bin/ruff" format --no-cache --line-length 100 --check "${python[@]}"
"$tools/python/bin/ruff" check --no-cache --extend-select B,I,UP "${python[@]}"
# Those that import the package have their types checked where it is installed, in python.sh.
mapfile -t standalone < <(scripts '*.py' ':!python' ':!benches/python.py')
"$tools/python/bin/mypy" --strict --cache-dir "$work" "${standalone[@]}"

step 'JavaScript'
use_node_tools
mapfile -t javascript < <(scripts '*.js' '*.mjs')
rules='{eqeqeq: 2, no-var: 2, prefer-const: 2, no-unreachable: 2, no-unused-vars: 2}'
"$node_modules/.bin/eslint" --no-config-lookup --rule "$rules" "${javascript[@]}"
# tsc also finds unknown names, and knows a browser's own.
"$node_modules/.bin/tsc" --allowJs --checkJs --noEmit --strict --target es2022 --module es2022 \
    --moduleResolution bundler src/view/html/modules/*.js src/studio/page/*.js
