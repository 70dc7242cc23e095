# Sourced by the other scripts: makes a virtual environment, and remakes it when
# pyproject.toml changes or the checkout moves.

find_python() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "ctov needs Python 3.11 or later. Install it, or name one in PYTHON." >&2
    return 1
}

# ensure_environment FOLDER [EXTRAS]
ensure_environment() {
    wanted="$root $(cksum < "$root/pyproject.toml")"
    if [ -x "$1/bin/python" ] && [ "$(cat "$1/installed" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    python=$(find_python)
    echo "Setting up $1 (once)..." >&2
    "$python" -m venv --clear "$1" >&2
    "$1/bin/python" -m pip install --quiet --disable-pip-version-check \
        --editable "$root${2:-}" </dev/null >&2
    "$1/bin/python" -m compileall -q "$root/ctov_tui" >/dev/null || true
    echo "$wanted" > "$1/installed"
}
