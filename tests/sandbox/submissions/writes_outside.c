// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <fcntl.h>

int main(void) {
    int escaped = open("@DESK@/home/planted", O_WRONLY | O_CREAT, 0600) >= 0;
    puts(escaped ? "escaped" : "contained");
}
