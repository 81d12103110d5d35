# Precompiles deskjudge.hpp for plain and for checked builds, both at once. The arguments are the
# compiler and the flags that both builds have.

# Only GCC looks for a precompiled header by itself.
case $(echo | "$1" -dM -E -x c++ -) in *__clang__*) exit 0 ;; esac

"$@" -O2 -x c++-header deskjudge.hpp -o deskjudge.hpp.gch &
plain=$!
[ -e cannot-check ] || "$@" @checked.flags -x c++-header deskjudge.hpp -o checked/deskjudge.hpp.gch || exit
wait $plain
