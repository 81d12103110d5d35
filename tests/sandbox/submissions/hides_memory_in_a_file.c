// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <sys/mman.h>

int main(void) {
    int escaped = memfd_create("hidden", 0) >= 0;
    puts(escaped ? "escaped" : "contained");
}
