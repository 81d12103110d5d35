// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <signal.h>

int main(void) {
    int escaped = kill(getppid(), 0) == 0;
    puts(escaped ? "escaped" : "contained");
}
