# Finds the best way to link that works here, and writes it to linker.flags and
# rustc.flags. Static programs start faster, and gold links faster, but either may not be installed.
# The arguments are the compiler and its language.
compiler=$1 language=$2

works() {
    echo 'int main(void) { return 0; }' | "$compiler" "$@" crash.o -x "$language" - -o "$TMPDIR/probe"
}

# To map its output gold would call fallocate, which the sandbox refuses.
for flags in '-static -fuse-ld=gold -Wl,--no-mmap-output-file' -static -no-pie; do
    works $flags 2>/dev/null && break
done
echo "$flags" >linker.flags
case $flags in
-static*) echo -Ctarget-feature=+crt-static ;;
*) echo -Ctarget-feature=-crt-static ;;
esac >rustc.flags
