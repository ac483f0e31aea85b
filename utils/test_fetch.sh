#!/usr/bin/env bash
# Builds a project that gets this checkout's last commit through FetchContent.
# That is a second build of Strait, which is why CI does not run it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
PATH=$(llvm-config-22 --bindir):$PATH bash "$root/test/install/Inputs/consume.sh" \
  "-DSTRAIT_GIT=file://$root" "-DSTRAIT_COMMIT=$(git -C "$root" rev-parse HEAD)" "$@"
