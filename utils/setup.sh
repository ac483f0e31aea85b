#!/usr/bin/env bash
# Installs what a fresh Debian 12 lacks: `setup.sh build` for building Strait,
# `setup.sh test` for the tests and linters too. It does nothing twice.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${STRAIT_TOOLS:-$PWD/.tools}

build_packages=(clang-22 cmake g++ lld-22 llvm-22-dev libzstd-dev ninja-build python3 zlib1g-dev)
test_packages=(
  clang-format-22 clang-tidy-22 git libgtest-dev llvm-22-tools mypy shellcheck
  ccache distcc dpkg-dev file libclang-rt-22-dev
  csmith libcsmith-dev libhwy-dev libstb-dev libxxhash-dev
  fonts-dejavu-core golang-golang-x-image-dev sound-theme-freedesktop
  libc6-dev-s390x-cross libgcc-12-dev-s390x-cross qemu-user
  gdb llvm-14 nlohmann-json3-dev rustc-web librust-regex-syntax-dev librust-ryu-dev librust-semver-dev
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
  # LLVM 22 is in the security suite, which a root from debootstrap lacks.
  if ! apt-cache show llvm-22-dev &>/dev/null; then
    local mirror list=/etc/apt/sources.list.d/bookworm-security.list
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n '1s,/$,,p')
    echo "Adding Debian's security suite in $list"
    echo "deb ${mirror:?this script needs Debian 12}-security bookworm-security main" |
      "${as_root[@]}" tee "$list"
    "${as_root[@]}" apt-get update -qq
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qqy --no-install-recommends "${missing[@]}"
}

# conda_forge NAME ARGUMENT... installs into $tools/NAME.
conda_forge() {
  local prefix=$tools/$1
  [[ -e $prefix/.installed ]] && return
  rm -rf "$prefix"
  micromamba create -qy -p "$prefix" --override-channels -c conda-forge "${@:2}"
  touch "$prefix/.installed"
}

# old_llvm FORMAT VERSION installs a real reader of that format. It is asked for
# by address, because the oldest names a dependency that no longer exists.
old_llvm() {
  [[ -e $tools/llvm-$1/.installed ]] && return
  conda_forge "llvm-$1" "$(
    micromamba search --json --override-channels -c conda-forge "llvmdev=$2" |
      grep -oPm1 '"url": *"\K[^"]+'
  )"
}

case ${1:-} in
build) debian "${build_packages[@]}" ;;
test)
  # nvvm is installed last.
  if [[ ! -e $tools/nvvm/.installed ]] && ! command -v micromamba >/dev/null; then
    echo "error: the tests need micromamba on PATH, to get old LLVM releases from conda-forge" >&2
    exit 1
  fi
  # Unpacking the old releases keeps one core busy, so it runs beside apt.
  {
    conda_forge ruff ruff=0.14
    old_llvm 3.7 3.8.1
    old_llvm 5 5.0.0
    old_llvm 7 7.0.1
    conda_forge nvvm cuda-nvvm-impl=12.4 cuda-nvvm-tools=12.4
  } &
  debian "${build_packages[@]}" "${test_packages[@]}"
  wait $!
  ;;
*)
  echo "usage: $0 build|test" >&2
  exit 2
  ;;
esac
