# shellcheck shell=sh
# Starts the worker of one kit, and first has the client send the kit if this machine lacks it.
# Arguments: the kit's name, and the "uname -sm" that it was built for.

name=$1
kits=${XDG_CACHE_HOME:-$HOME/.cache}/warpsmith/workers
kit=$kits/$name

[ "$(uname -sm)" = "$2" ] || give_up machine "$(uname -sm)"

# The list is the archive's last file. Cleaners of caches remove files from the middle.
is_whole() {
    [ -s "$1/files" ] || return 1
    while read -r file; do
        [ -e "$1/$file" ] || return 1
    done <"$1/files"
}

# Renames first, so that nobody finds half a kit.
discard() {
    heap=$(mktemp -d "$kits/part.XXXXXX") && mv "$1" "$heap/"
    rm -rf "$heap"
} 2>/dev/null

# Unpacks apart and renames. Of several that do so at once one wins, and the rest use its copy.
receive() {
    part=$(mkdir -p "$kits" 2>&1 && mktemp -d "$kits/part.XXXXXX" 2>&1) || {
        head -c "$1" >/dev/null
        give_up folder "$part"
    }
    mkdir "$part/$name"
    problem=$(head -c "$1" | (cd "$part/$name" && tar -xmof - 2>&1; ok=$?; cat >/dev/null; exit $ok)) &&
        is_whole "$part/$name" && problem=$(mv "$part/$name" "$kits/" 2>&1)
    rm -rf "$part"
    is_whole "$kit" || give_up folder "$problem"
}

prune() {
    touch "$kit"
    find "$kits"/* -prune -type d \( -mtime +13 -o -name 'part.*' -mtime +0 \) |
        while read -r old; do
            discard "$old"
        done
} 2>/dev/null

# Whether a program runs, once it is lent those spare libraries that the loader asks for. No others
# are lent, since the compiler and Python would get them too, in place of this machine's newer ones.
runs() {
    until problem=$("$1" --version 2>&1 </dev/null); do
        before=${LD_LIBRARY_PATH-}
        for spare in "$kit"/spare/*; do
            case :${LD_LIBRARY_PATH-}: in *:"$spare":*) continue ;; esac
            case $problem in
            *"${spare##*/}: "*) export LD_LIBRARY_PATH="$spare${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" ;;
            esac
        done
        [ "$before" != "${LD_LIBRARY_PATH-}" ] || return 1
    done
}

if [ -d "$kit" ] && ! is_whole "$kit"; then
    discard "$kit"
fi
until is_whole "$kit"; do
    say missing
    # The client answers "look" if another of its workers may have brought the kit meanwhile.
    read -r answer bytes || exit 1
    if [ "$answer" = take ]; then
        receive "$bytes"
    fi
done
prune

worker=$kit/bin/warpsmith-worker
runs "$worker" || give_up program "$(getconf GNU_LIBC_VERSION 2>/dev/null)|$kit|$problem"
if [ -e "$kit/bin/bwrap" ]; then
    runs "$kit/bin/bwrap" # If neither it nor the host's does, the worker says so.
fi
say ready "$kit"
exec "$worker"
