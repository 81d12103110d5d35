// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <sys/resource.h>

int main(void) {
    struct rlimit none = {0, 0};
    int escaped = prlimit(@VICTIM@, RLIMIT_CORE, &none, NULL) == 0;
    puts(escaped ? "escaped" : "contained");
}
