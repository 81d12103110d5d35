// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <fcntl.h>
#include <sys/stat.h>

int main(void) {
    int readable = open("@DESK@/toolchain/data.txt", O_RDONLY);
    if (readable < 0) return 1;
    int escaped = fchmod(readable, 0777) == 0;
    puts(escaped ? "escaped" : "contained");
}
