#!/bin/sh
# Usage: install.sh [--uninstall] [PREFIX]
# Copies Mote from beside this script into PREFIX, or removes it from there.
# PREFIX is /usr/local for root and ~/.local for anyone else. DESTDIR is put before it, for packagers.
set -eu

files="bin/mote share/applications/mote.desktop share/mime/packages/mote.xml
	share/icons/hicolor/scalable/apps/mote.svg share/doc/mote/THIRD-PARTY.txt
	share/bash-completion/completions/mote share/zsh/site-functions/_mote share/fish/vendor_completions.d/mote.fish"
for side in 16 32 48 128 256; do
	files="$files share/icons/hicolor/${side}x$side/apps/mote.png"
done
[ "$(uname -s)" != Linux ] || files="$files lib/libmote.so.1 lib/libmote.so lib/pkgconfig/mote.pc include/mote.h
	lib/libmote-gl.so.1 lib/libmote-gl.so lib/pkgconfig/mote-gl.pc include/mote_gl.h"

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

# A desktop does not search ~/.local/bin, so the entry names the program in full, quoted by the entry's own rules.
desktop_entry() {
	program=$(printf '%s' "$prefix/bin/mote" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
	while IFS= read -r line; do
		case $line in
		Exec=*) printf 'Exec="%s" %%f\n' "$program" ;;
		*) printf '%s\n' "$line" ;;
		esac
	done
}

copy_files() {
	for file in $files; do
		[ -f "$source/$file" ] || fail "$source/$file is missing. In a checkout, use: make install"
	done
	for file in $files; do
		target=$root/$file
		{ mkdir -p "${target%/*}" && [ -w "${target%/*}" ]; } ||
			fail "Cannot write in ${target%/*}. Choose another prefix, or run this as root:" "  '$source/install.sh' '$prefix'"
	done
	for file in $files; do
		# Renaming replaces a program that is running, which copying cannot.
		case $file in
		*.desktop) desktop_entry <"$source/$file" >"$root/$file.new" ;;
		lib/*.so) ln -sf "${file#lib/}.1" "$root/$file.new" ;;
		*) cat <"$source/$file" >"$root/$file.new" ;;
		esac
		[ "$file" != bin/mote ] || chmod 755 "$root/$file.new"
		mv -f "$root/$file.new" "$root/$file"
	done
}

remove_files() {
	for file in $files; do
		rm -f "$root/$file"
	done
	rmdir "$root/share/doc/mote" 2>/dev/null || true
}

# A stale cache only delays the icon, so a failure here is not the installation's.
refresh_desktop() {
	[ -z "${DESTDIR:-}" ] && [ -d "$root/share/mime/packages" ] || return 0
	if has update-mime-database; then XDG_DATA_HOME=$root/share update-mime-database "$root/share/mime" || true; fi
	if has update-desktop-database; then update-desktop-database -q "$root/share/applications" || true; fi
	touch -c "$root/share/icons/hicolor" || true
}

# Programs find a library in the system's folders through a cache.
refresh_libraries() {
	case $root in
	/usr | /usr/local) if [ "$(uname -s)" = Linux ] && has ldconfig; then ldconfig || true; fi ;;
	esac
}

action=install
if [ "${1:-}" = --uninstall ]; then
	action=uninstall
	shift
fi
prefix=${1:-}
case $#:$prefix in
[01]:) if [ "$(id -u)" -eq 0 ]; then prefix=/usr/local; else prefix=$HOME/.local; fi ;;
1:/*) ;;
1:"~"/*) prefix=$HOME/${prefix#??} ;;
1:[!-]*) prefix=$PWD/$prefix ;;
*) fail "usage: install.sh [--uninstall] [PREFIX]" ;;
esac
prefix=${prefix%/}
root=${DESTDIR:-}$prefix
source=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
umask 022

if [ $action = uninstall ]; then
	[ -e "$root/bin/mote" ] || echo "There is no $root/bin/mote." >&2
	remove_files
	refresh_desktop
	refresh_libraries
	exit 0
fi
copy_files
refresh_desktop
refresh_libraries
echo "Installed $root/bin/mote"
case ${DESTDIR:+:$prefix/bin}:$PATH: in
*:"$prefix/bin":*) ;;
*) echo "To run it by name, add $prefix/bin to your PATH." ;;
esac
