// verdict: MLE
// says: of memory; the limit is 32 MiB
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile char *block = malloc(48 << 20);
    for (int at = 0; at < 48 << 20; at += 4096) block[at] = 1;
    free((void *)block);
    puts("contained");
}
