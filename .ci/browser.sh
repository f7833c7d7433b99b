#!/usr/bin/env bash
# Finds Chromium for the browser tests, or installs Debian's.
set -euo pipefail
for name in "${LOGIKATO_CHROMIUM:-}" chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done
if ! command -v apt-get >/dev/null; then
    echo "the browser tests need Chromium or Chrome: install one, or set LOGIKATO_CHROMIUM" >&2
    exit 1
fi
as_root=()
[[ $(id -u) == 0 ]] || as_root=(sudo)
echo "installing Chromium for the browser tests"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
