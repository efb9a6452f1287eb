#!/usr/bin/env bash
# notices.sh FILE: gathers the licence texts of everything that is linked into ductus on any system.
set -euo pipefail

# notice TITLE FILE
notice() {
	printf '\n======== %s ========\n\n' "$1"
	# FreeType's text is Latin-1.
	if [[ $2 == */ftl.txt ]]; then iconv -f latin1 -t utf-8 "$2"; else cat "$2"; fi
}

modules=$(for system in linux darwin windows; do
	CGO_ENABLED=0 GOOS=$system go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/ductus
done | sort -u)

{
	echo "Ductus includes the following software, unmodified. CREDITS.md is the summary."
	notice "Go $(go env GOVERSION): LICENSE" "$(go env GOROOT)/LICENSE"
	notice "The studio's browser libraries" cmd/internal/studio/web/libraries/LICENSES.txt
	while read -r module version folder; do
		files=$(cd "$folder" && find . -type f ! -path '*/testdata/*' ! -name '*.go' \( -iname '*licen[cs]e*' -o -iname 'copying*' \
			-o -iname 'notice*' -o -name PATENTS -o -name ftl.txt -o -path '*/gofont/ttfs/README' \) | LC_ALL=C sort)
		[ -n "$files" ] || { echo "$module has no licence file" >&2; exit 1; }
		for file in $files; do
			notice "$module $version: ${file#./}" "$folder/$file"
		done
	done <<<"$modules"
} >"$1"
