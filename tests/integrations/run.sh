#!/usr/bin/env bash
# Runs the tests against other frameworks, in environments under build/integrations/ (or $LAYERS).
# Usage: tests/integrations/run.sh [pytest options]
#
# Each environment is a layer over .venv (or $VENV), so torch is not installed again, and what
# requirements-NAME.txt pins hides the version beneath. RLlib pins an older Gymnasium, so Ray has
# a layer of its own. A layer gets exactly what its file lists, because pip would otherwise hide
# logikato's chardet under an older one, for a table writer of RL Zoo3's.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=tests/integrations
base=${VENV:-.venv}/bin/python
layers=${LAYERS:-$PWD/build/integrations}
export OMP_NUM_THREADS=${OMP_NUM_THREADS:-1}

if ! "$base" -c 'import logikato, pytest, sb3_contrib'; then
    echo "first install logikato with the extras train and dev for $base" >&2
    exit 1
fi

site_packages() { "$1" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }

make_layer() {
    local layer=$layers/$1 wanted=$here/requirements-$1.txt
    local recipe
    recipe=$(site_packages "$base"; cat "$wanted")
    [[ -f $layer/recipe && $(<"$layer/recipe") == "$recipe" ]] && return
    "$base" -m venv --clear --without-pip "$layer"
    # addsitedir also follows the .pth files beneath, such as that of an editable install.
    "$base" -c 'import sys; print(f"import site; site.addsitedir({sys.argv[1]!r})")' \
        "$(site_packages "$base")" >"$(site_packages "$layer/bin/python")/base.pth"
    "$layer/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        --no-deps -r "$wanted"
    echo "$recipe" >"$layer/recipe"
}

# The tests bind Ray to 127.0.0.1. Where Linux allows it, they also see no other network.
on_loopback() {
    if unshare --map-root-user --net ip link set lo up 2>/dev/null; then
        unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
    else
        echo "no network namespace here: Ray's tests run on this machine's own loopback" >&2
        "$@"
    fi
}

with_ray=() without_ray=()
for file in "$here"/test_*.py; do
    case $file in
        */test_ray*.py | */test_rllib.py) with_ray+=("$file") ;;
        *) without_ray+=("$file") ;;
    esac
done

# Debian's nginx is only unpacked: installing it would start a server on every interface.
find_programs() {
    bash .ci/browser.sh
    command -v firefox-esr firefox >/dev/null || bash .ci/debian.sh firefox-esr
    command -v WebKitWebDriver >/dev/null || bash .ci/debian.sh webkit2gtk-driver
    command -v Xvfb >/dev/null || bash .ci/debian.sh xvfb
    command -v openssl >/dev/null || bash .ci/debian.sh openssl
    PATH=$PATH:/usr/sbin:$layers/nginx/usr/sbin
    command -v nginx >/dev/null && return
    bash .ci/debian.sh libpcre2-8-0
    mkdir -p "$layers/nginx"
    (cd "$layers/nginx" && apt-get download -qq nginx && dpkg --extract nginx_*.deb .)
}

find_programs
make_layer frameworks
make_layer ray
failed=0
# 5 is pytest's status when an option such as -k leaves it no test.
"$layers/frameworks/bin/python" -m pytest "${without_ray[@]}" "$@" ||
    [[ $? == 5 && $# -gt 0 ]] || failed=1
PATH=$layers/ray/bin:$PATH RAY_USAGE_STATS_ENABLED=0 \
    on_loopback "$layers/ray/bin/python" -m pytest "${with_ray[@]}" "$@" ||
    [[ $? == 5 && $# -gt 0 ]] || failed=1
exit $failed
