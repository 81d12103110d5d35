# Builds the standard packages in packages.txt, and all that they import, into ./pkg. Submissions are
# then compiled and linked against them directly, with no build cache to share. The argument is `go`.
set -eu
read -r packages <packages.txt
# Rarer garbage collection and no debug information make it quicker.
export GOCACHE="$TMPDIR/cache" GODEBUG=installgoroot=all GOGC=400 GOMEMLIMIT=400MiB
"$1" install -p 2 -gcflags=all=-dwarf=false -pkgdir "$PWD/pkg" $("$1" list -deps $packages)

# LeetCode has the gods library. It is built where it is installed, and Go must work without it.
export GO111MODULE=off GOPATH="${DESKJUDGE_GOPATH:-/usr/share/gocode}"
if [ -d "$GOPATH/src/github.com/emirpasic/gods" ]; then
    cd "$GOPATH/src/github.com/emirpasic/gods"
    library=$("$1" list -e ./... | while read -r package; do case $package in */examples*) ;; *) echo "$package" ;; esac; done)
    "$1" install -p 2 -gcflags=all=-dwarf=false -pkgdir "$OLDPWD/pkg" $library || true
fi
