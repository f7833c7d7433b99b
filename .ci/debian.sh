#!/usr/bin/env bash
# Installs Debian packages. Usage: .ci/debian.sh PACKAGE...
set -euo pipefail
if ! command -v apt-get >/dev/null; then
    echo "the tests need $1, and there is no apt-get to install it: see CONTRIBUTING.md" >&2
    exit 1
fi
as_root=()
[[ $(id -u) == 0 ]] || as_root=(sudo)
echo "installing $* for the tests"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@" >/dev/null
