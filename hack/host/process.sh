# Starting programs and waiting for them.

die() {
  echo "testhost: $*" >&2
  exit 1
}

need() {
  local program
  for program; do
    command -v "$program" >/dev/null || die "$program is not installed: see docs/contributing/testing.md"
  done
}

daemon() { # LOG-NAME COMMAND...
  local log=$logs/$1.log
  shift
  "$@" >"$log" 2>&1 &
}

# Retries a command for up to three minutes.
await() {
  local deadline=$((SECONDS + 180)) output
  until output=$("$@" 2>&1); do
    ((SECONDS < deadline)) || die "gave up on '$*': $output"
    sleep 0.3
  done
}
