# shellcheck shell=bash
# Opens pages in headless Chromium, as files.

# browse PAGE[#FRAGMENT] < SCRIPT: runs the script once the page has loaded, and
# prints what it says, and any error of the page's own. See probe.js.
browse() {
  local page=${1%%#*} options=(--headless --disable-gpu --disable-quic
    --no-first-run --disable-background-networking --disable-component-update
    --disable-sync "--user-data-dir=$(mktemp -d -p "$SCRATCH")")
  ((EUID != 0)) || options+=(--no-sandbox)

  {
    cat "$ROOT/test/end-to-end/html/probe.js"
    echo "probe(async () => { $(cat) });"
  } > "${page%/*}/probe.js"
  sed -i.plain '/<meta charset/a <script src="probe.js"></script>' "$page"
  chromium "${options[@]}" --window-size=1280,800 --virtual-time-budget=10000 \
    --dump-dom "file://$PWD/$1" 2> chromium.log |
    sed -n 's/.*data-said="\([^"]*\)".*/\1/p' | base64 -d
  mv "$page.plain" "$page"
}
