#!/usr/bin/env bash
# Packs the npm package, installs it outside the checkout with the Phaser example, and tries it there: in
# Node, with tsc, with Vite and in Chromium. $KEYMAZE is the command, which the tests hold it against.
set -euo pipefail
source "$(dirname "$0")/common.sh"
KEYMAZE=$(realpath "${KEYMAZE:?set KEYMAZE to the keymaze binary}")
export KEYMAZE
use_node_tools
"$root/.ci/need" chromium

step 'JavaScript: the tarball'
(cd "$root/js" && npm pack --silent --pack-destination "$work")
tarball=$work/keymaze-$(manifest "[package['version']]").tgz
bytes=$(wc -c <"$tarball")
echo "it has $bytes bytes"
((bytes < 300000))

step 'JavaScript: installed'
mkdir "$work/game"
cd "$work/game"
cp -r "$root"/examples/phaser/{index.html,package.json,vite.config.js,public,src} "$root"/js/test/* "$root/.ci/pages/browsers.mjs" .
npm pkg set dependencies.keymaze="file:$tarball"
npm install --silent --no-audit --no-fund
"$KEYMAZE" verify public/pack
manual_blocks js >manual.mjs
manual_blocks html >manual.html
node manual.mjs

step 'JavaScript: types'
tsc=("$node_modules/.bin/tsc" --noEmit --strict --target es2022)
cp typed.ts typed.cts
"${tsc[@]}" --module node16 typed.ts typed.cts
"${tsc[@]}" --module es2022 --moduleResolution bundler --allowJs --checkJs --skipLibCheck typed.ts src/*.js

step 'JavaScript: Node, and a browser'
npm run --silent build
NODE_PATH=$node_modules node --test --test-reporter=spec ./*.test.mjs
