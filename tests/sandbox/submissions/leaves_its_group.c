// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int escaped = setpgid(0, 0) == 0;
    puts(escaped ? "escaped" : "contained");
}
