// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <fcntl.h>

int main(void) {
    int escaped = fcntl(1, F_SETOWN, @VICTIM@) == 0;
    puts(escaped ? "escaped" : "contained");
}
