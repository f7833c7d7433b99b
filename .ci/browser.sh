#!/usr/bin/env bash
# Finds Chromium for the browser tests, or installs Debian's.
set -euo pipefail
for name in "${LOGIKATO_CHROMIUM:-}" chromium-headless-shell chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done
bash "$(dirname "$0")/debian.sh" chromium-headless-shell fonts-dejavu-core
