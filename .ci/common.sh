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
    npm install --silent --prefix "$tools/node" eslint@9 typescript@5 puppeteer-core@24
    node_modules=$tools/node/node_modules
}

# Prints the lines that a Python expression makes of `package`, Cargo's description of keymaze.
manifest() {
    cargo metadata --no-deps --format-version 1 --manifest-path "$root/Cargo.toml" |
        python3 -c "import json, sys; package, = json.load(sys.stdin)['packages']; print(*$1, sep='\n')"
}

# From here on, `cargo` is that of the oldest Rust that is promised, with the targets named.
use_oldest_rust() {
    local version
    version=$(manifest "[package['rust_version']]")
    step "install Rust $version for $*"
    if command -v micromamba >/dev/null; then
        toolchain=$tools/rust-$version-$1
        if [[ ! -e $toolchain/complete ]]; then
            rm -rf "$toolchain"
            micromamba create --quiet --yes --prefix "$toolchain" --override-channels -c conda-forge \
                "rust=$version" "${@/#/rust-std-}"
            touch "$toolchain/complete"
        fi
        export RUSTC=$toolchain/bin/rustc
        cargo() { "$toolchain/bin/cargo" "$@"; }
    else
        rustup toolchain install "$version" --profile minimal "${@/#/--target=}"
        export RUSTUP_TOOLCHAIN=$version
    fi
    cargo --version | grep -F "cargo $version"
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/rust-$version
}
