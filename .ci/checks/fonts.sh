#!/usr/bin/env bash
# Gives the fonts of named, virtual and learned hands to the sanitiser of browsers and to fontTools.
set -euo pipefail
source .ci/install.sh
need_debian ots-sanitize:opentype-sanitizer ttx:fonttools
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/ductus" ./cmd/ductus
cd "$work"

mapfile -t hands < <(./ductus __complete write --hand '' 2>/dev/null | grep -o '^[a-z]\+')
[ ${#hands[@]} -ge 10 ]
for seed in $(seq 20); do hands+=("random:$seed"); done
for seed in $(seq 21 25); do
	./ductus prompts --words 40 | ./ductus write --hand "random:$seed" --each-line -o words.jsonl
	./ductus learn words.jsonl -o "$seed.hand" >/dev/null 2>&1
	hands+=("$seed.hand")
done

check() {
	./ductus font "$1" -o "$1.ttf" >/dev/null
	ots-sanitize "$1.ttf" /dev/null >/dev/null
	[ "$(stat -c %s "$1.ttf")" -lt 1000000 ]
	/usr/bin/python3 -W error -c 'import sys; from fontTools.ttLib import TTFont; TTFont(sys.argv[1], checkChecksums=2).ensureDecompiled()' "$1.ttf"
}
export -f check
printf '%s\n' "${hands[@]}" | xargs -P 2 -I {} bash -ec 'check {}'
echo "${#hands[@]} fonts are accepted"
