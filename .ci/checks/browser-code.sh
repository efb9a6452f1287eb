#!/usr/bin/env bash
# Type-checks and lints all browser code. With --write, it formats that code too.
set -euo pipefail
source .ci/install.sh
need_npm browser-code typescript@7.1.2 @biomejs/biome@2.6.12
PATH=$tools/browser-code/node_modules/.bin:$PATH

tsc --project tsconfig.json
biome check --error-on-warnings "$@"
