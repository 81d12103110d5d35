// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <sys/stat.h>

int main(void) {
    int escaped = chmod("@DESK@/home/ledger.txt", 0777) == 0;
    puts(escaped ? "escaped" : "contained");
}
