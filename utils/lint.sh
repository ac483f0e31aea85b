#!/usr/bin/env bash
# Runs every linter on the whole tree. clang-tidy needs a finished build with
# the tests, in build/.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${STRAIT_TOOLS:-$PWD/.tools}
mapfile -t tree < <(git ls-files --cached --others --exclude-standard)

# each PATTERN COMMAND... runs COMMAND on the files whose paths match.
each() {
  local files
  mapfile -t files < <(printf '%s\n' "${tree[@]}" | grep -P "$1")
  ((${#files[@]} == 0)) || "${@:2}" "${files[@]}"
}

# Each folder of scripts is a program of its own, and may reuse a module's name.
types() {
  dirname "$@" | sort -u | while read -r folder; do mypy --strict "$folder"/*.py; done
}

each '\.(cpp|h)$' clang-format-22 --dry-run --Werror
each '\.py$' "$tools/ruff/bin/ruff" check --quiet
each '\.py$' "$tools/ruff/bin/ruff" format --quiet --diff
each '^(?!test/).*\.py$' types
each '\.sh$|^\.ci/run$' shellcheck -x
run-clang-tidy-22 -p build -quiet -hide-progress '^(?!.*cmake_pch)'
