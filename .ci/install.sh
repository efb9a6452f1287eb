# Sourced by the CI scripts: installs a tool unless it is there already.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/ductus-ci

# need_conda NAME PACKAGE...: conda-forge packages, in $tools/NAME.
need_conda() {
	local prefix=$tools/$1
	shift
	[ "$(cat "$prefix/.packages" 2>/dev/null)" = "$*" ] && return
	rm -rf "$prefix"
	micromamba create -y -q -p "$prefix" -c conda-forge "$@"
	echo "$*" >"$prefix/.packages"
}

# need_debian COMMAND:PACKAGE...: the Debian package of each command that is missing.
need_debian() {
	local missing=() pair
	for pair in "$@"; do
		command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
	done
	[ ${#missing[@]} -eq 0 ] && return
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

# need_npm NAME PACKAGE@VERSION...: npm packages, in $tools/NAME.
need_npm() {
	local prefix=$tools/$1
	shift
	[ "$(cat "$prefix/.packages" 2>/dev/null)" = "$*" ] && return
	rm -rf "$prefix"
	npm install --prefix "$prefix" --silent --no-audit --no-fund --ignore-scripts "$@"
	echo "$*" >"$prefix/.packages"
}
