# What the scripts here share. `root` is the project, and `work` a folder that goes when they end.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Tools that are installed for the checks alone, and kept between runs.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/keymaze-ci

# Outside files with known answers. The checks that need them run only if they are there.
export KEYMAZE_CORPUS=${KEYMAZE_CORPUS:-$root/../shared/corpus}

step() { printf '\n== %s\n' "$*"; }

# Installs the packages that lint the pages' scripts and drive browsers, under $node_modules.
use_node_tools() {
    command -v npm >/dev/null || "$root/.ci/need" npm
    mkdir -p "$tools"
    flock "$tools/node.lock" npm install --silent --prefix "$tools/node" eslint@9 typescript@5 puppeteer-core@24
    node_modules=$tools/node/node_modules
}

# Prints the lines that a Python expression makes of `package`, Cargo's description of keymaze.
manifest() {
    cargo metadata --no-deps --format-version 1 --manifest-path "$root/Cargo.toml" |
        python3 -c "import json, sys
package, = (it for it in json.load(sys.stdin)['packages'] if it['name'] == 'keymaze')
print(*$1, sep='\n')"
}

# From here on, `cargo` is that of the oldest Rust that is promised, with every target that is checked.
use_oldest_rust() {
    local version targets=(x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-unknown-linux-gnu wasm32-unknown-unknown)
    version=$(manifest "[package['rust_version']]")
    step "install Rust $version"
    mkdir -p "$tools"
    exec 9>"$tools/rust.lock"
    flock 9
    if command -v micromamba >/dev/null; then
        toolchain=$tools/rust-$version
        if [[ ! -e $toolchain/complete ]]; then
            rm -rf "$toolchain"
            micromamba create --quiet --yes --prefix "$toolchain" --override-channels -c conda-forge \
                "rust=$version" "${targets[@]/#/rust-std-}"
            touch "$toolchain/complete"
        fi
        export RUSTC=$toolchain/bin/rustc
        cargo() { "$toolchain/bin/cargo" "$@"; }
    else
        rustup toolchain install "$version" --profile minimal "${targets[@]/#/--target=}"
        export RUSTUP_TOOLCHAIN=$version
    fi
    exec 9>&-
    cargo --version | grep -F "cargo $version"
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/rust-$version
}

# Prints the code blocks in one language of the manual's page for game makers.
manual_blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$root/docs/in-your-game.md"
}
