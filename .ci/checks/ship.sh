#!/usr/bin/env bash
# The release configuration is valid, the credits are complete, and nothing stands in the way of go install.
set -euo pipefail
source .ci/install.sh
need_conda release goreleaser
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$tools/release/bin/goreleaser" check --quiet

bash .ci/notices.sh "$work/notices"
diff <(sed -n 's/^======== \([^ ]*\/[^ ]*\) v.*/\1/p' "$work/notices" | sort -u) \
	<(grep '^|' CREDITS.md | grep -o '`[^`]*`' | tr -d '`' | sort) ||
	{ echo "CREDITS.md must list the linked modules (<), and no others (>)" >&2; exit 1; }

if grep -E '^(replace|exclude)\b' go.mod; then
	echo "go install refuses a module with these directives" >&2
	exit 1
fi

# Compiling all six targets takes minutes, and the release does that. Here every target's imports must resolve,
# and the packages that have code for one processor must compile for the other.
for target in {linux,darwin,windows}/{amd64,arm64}; do
	CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go list -deps ./cmd/ductus >/dev/null
done
git ls-files '*_amd64.go' | sed 's|^|./|; s|/[^/]*$||' | sort -u |
	CGO_ENABLED=0 GOOS=windows GOARCH=arm64 xargs go build -trimpath
