# Builds the standard packages in packages.txt, and all that they import, into ./pkg. Submissions are
# then compiled and linked against them directly, with no build cache to share. The argument is `go`.
set -eu
read -r packages <packages.txt
export GOCACHE="$TMPDIR/cache" GODEBUG=installgoroot=all GOMAXPROCS=4
"$1" install -pkgdir "$PWD/pkg" $("$1" list -deps $packages)
