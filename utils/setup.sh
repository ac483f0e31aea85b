#!/usr/bin/env bash
# Installs what a fresh Debian 12 lacks: `setup.sh build` for building Strait,
# `setup.sh test` for the tests and linters too. It does nothing twice.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${STRAIT_TOOLS:-$PWD/.tools}

build_packages=(clang-22 cmake g++ lld-22 llvm-22-dev libzstd-dev ninja-build python3 zlib1g-dev)
test_packages=(
  clang-format-22 clang-tidy-22 git libgtest-dev llvm-22-tools mypy shellcheck
  csmith libcsmith-dev libstb-dev libxxhash-dev
)

debian() {
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qqy --no-install-recommends "${missing[@]}"
}

# conda_forge NAME ARGUMENT... installs into $tools/NAME.
conda_forge() {
  local prefix=$tools/$1
  [[ -e $prefix/.installed ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "error: the tests need micromamba on PATH, to install $1 from conda-forge" >&2
    exit 1
  fi
  rm -rf "$prefix"
  micromamba create -qy -p "$prefix" --override-channels -c conda-forge "${@:2}"
  touch "$prefix/.installed"
}

case ${1:-} in
build) debian "${build_packages[@]}" ;;
test)
  debian "${build_packages[@]}" "${test_packages[@]}"
  conda_forge ruff ruff=0.14
  ;;
*)
  echo "usage: $0 build|test" >&2
  exit 2
  ;;
esac
