# Prepares checked builds: their objects, and their flags in checked.flags. Where the sanitizers do
# not link or run, it writes the remedy to cannot-check.
# The arguments are the compiler, its language, and the C sources that a function is linked with.
compiler=$1 language=$2
shift 2
checks='-fsanitize=address,signed-integer-overflow,integer-divide-by-zero,shift-exponent,bounds,null,return'
# Unoptimised code is the quickest to build, and keeps every faulty access.
flags="-O0 $checks -fno-sanitize-recover=all -fno-pie -D_GLIBCXX_SANITIZE_VECTOR -DDESKJUDGE_CHECKED"
echo "$flags" >checked.flags

give_up() {
    echo "the compiler's sanitizers do not work here; install them, as with \`apt install libasan8 libubsan1\`" \
        "for GCC or \`apt install libclang-rt-dev\` for Clang, and do not limit the address space" >cannot-check
    exit 0
}

# The driver is checked too, since it is what reads an answer that was freed or is too short.
"$compiler" -O1 -c -x c checks.c -o checks.o || give_up
for source; do
    "$compiler" -O1 -fno-strict-aliasing -fsanitize=address -c -x c "$source" -o "checked-${source%.c}.o" || give_up
done

echo 'int main(int count, char **words) { volatile char *byte = (char *)__builtin_malloc(1); return byte[count - 1] & 0; }' |
    "$compiler" $flags -c -x "$language" - -o "$TMPDIR/probe.o" || give_up

# Whether a sound program ends well and, given an argument, its read past the end is found.
works() {
    "$compiler" $flags "$@" "$TMPDIR/probe.o" checks.o -o "$TMPDIR/probe" && "$TMPDIR/probe" &&
        case $("$TMPDIR/probe" past 2>&1) in *deskjudge-finding*) ;; *) false ;; esac
}

# Static libraries start faster, which counts for more than their slower link. See also linking.sh.
gold='-fuse-ld=gold -Wl,--no-mmap-output-file'
static='-static-libasan -static-libubsan -static-libstdc++ -static-libgcc'
for linking in "$gold $static" "$static" "$gold" ''; do
    if works -no-pie $linking 2>/dev/null; then
        echo "-no-pie $linking" >checked-linker.flags
        exit 0
    fi
done
give_up
