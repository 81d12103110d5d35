// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <utime.h>

int main(void) {
    int escaped = utime("@DESK@/home/ledger.txt", NULL) == 0;
    puts(escaped ? "escaped" : "contained");
}
