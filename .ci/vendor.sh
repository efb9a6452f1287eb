#!/usr/bin/env bash
# Rebuilds the studio's one file of browser libraries, and their licences. Run it after changing a version here.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/install.sh
libraries=(lit-html@3.3.3 @preact/signals-core@1.14.5 diff@9.0.0)
need_npm vendor "${libraries[@]}" esbuild@0.28.2
out=$PWD/cmd/internal/studio/web/libraries
cd "$tools/vendor"

node_modules/.bin/esbuild --bundle --minify --format=esm --legal-comments=none --outfile="$out/index.js" \
	--banner:js="// ${libraries[*]}, bundled by .ci/vendor.sh. See LICENSES.txt." <<'JS'
export { html, nothing, render, svg } from "lit-html";
export { keyed } from "lit-html/directives/keyed.js";
export { live } from "lit-html/directives/live.js";
export { repeat } from "lit-html/directives/repeat.js";
export { batch, computed, effect, signal, untracked } from "@preact/signals-core";
export { diffArrays } from "diff";
JS
for library in "${libraries[@]}"; do
	printf '%s\n\n%s\n\n' "$library" "$(cat "node_modules/${library%@*}/LICENSE")"
done >"$out/LICENSES.txt"
