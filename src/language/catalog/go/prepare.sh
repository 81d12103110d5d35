# Builds the standard packages in packages.txt, and all that they import, into ./pkg. Submissions are
# then compiled and linked against them directly, with no build cache to share. The argument is `go`.
set -eu
read -r packages <packages.txt
# Rarer garbage collection and no debug information make it quicker.
export GOCACHE="$TMPDIR/cache" GODEBUG=installgoroot=all GOGC=400 GOMEMLIMIT=400MiB
"$1" install -p 2 -gcflags=all=-dwarf=false -pkgdir "$PWD/pkg" $("$1" list -deps $packages)
