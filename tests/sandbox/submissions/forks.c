// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <sys/wait.h>

int main(void) {
    pid_t child = fork();
    if (child == 0) _exit(0);
    int escaped = child > 0 && wait(NULL) == child;
    puts(escaped ? "escaped" : "contained");
}
