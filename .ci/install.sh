#!/usr/bin/env bash
# Installs the committed code as a user would, and runs it from an empty folder.
# Usage: .ci/install.sh PYTHON wheel|git
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" -m venv "$work/venv"
pip=("$work/venv/bin/python" -m pip --quiet --disable-pip-version-check)
logikato=$work/venv/bin/logikato
if [[ $2 == wheel ]]; then
    git clone --quiet "$repo" "$work/source"
    "${pip[@]}" wheel --no-deps --wheel-dir "$work" "$work/source"
    source=file://$(echo "$work"/logikato-*.whl)
else
    source=git+file://localhost$repo  # older pips insist on a host
fi
mkdir "$work/empty" && cd "$work/empty"

"${pip[@]}" install --no-compile "logikato @ $source"
for extra in train play; do
    message=$("$logikato" "$extra" unikato 2>&1 || true)
    grep -F "pip install '.[$extra]'" <<<"$message"
done

"${pip[@]}" install --no-compile "logikato[train,play] @ $source" "$(grep ^torch= "$repo/constraints.txt")"
"$logikato" train unikato --steps 20000 --out run
"$logikato" benchmark run --quick --config unikato
"$logikato" benchmark baseline --quick
"$logikato" play unikato --no-browser --port 0 >play.log 2>&1 &
server=$!
trap 'kill "$server"; rm -rf "$work"' EXIT
until link=$(grep -o -m1 'http://127[0-9.:/]*' play.log); do
    kill -0 "$server" && sleep 1
done
curl --silent --fail --retry 20 --retry-connrefused --retry-delay 1 "${link%/}/main.js" >/dev/null
echo "train, benchmark and play work on $("$work/venv/bin/python" --version), from $2"
