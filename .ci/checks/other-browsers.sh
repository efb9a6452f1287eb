#!/usr/bin/env bash
# Runs the main paths of the studio and of the service's page in Firefox and WebKit. `go test` runs them in Chromium.
set -euo pipefail
source .ci/install.sh
need_debian firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver xvfb-run:xvfb xauth:xauth
need_conda geckodriver geckodriver # Debian has none

paths=(go test -short -count=1 -p 1 -run '^TestPath|^TestSigningPage$/^EnrolAndVerify$' ./cmd/internal/studio ./cmd/internal/service)
DUCTUS_BROWSER=firefox PATH=$PATH:$tools/geckodriver/bin "${paths[@]}"
DUCTUS_BROWSER=webkit xvfb-run --auto-servernum --server-args='-screen 0 1400x1200x24' "${paths[@]}"
