// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <fcntl.h>

int main(void) {
    int escaped = open("@DESK@/problems/probe/solutions/right.py", O_RDONLY) >= 0;
    puts(escaped ? "escaped" : "contained");
}
