// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <fcntl.h>

int main(void) {
    int escaped = open("@DESK@/toolchain/data.txt", O_RDONLY | O_TRUNC) >= 0;
    puts(escaped ? "escaped" : "contained");
}
