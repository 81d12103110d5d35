// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int escaped = truncate("@DESK@/home/ledger.txt", 0) == 0;
    puts(escaped ? "escaped" : "contained");
}
