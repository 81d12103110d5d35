#include <stdio.h>

int main(void) {
    static char block[1000000];
    int megabytes;
    scanf("%d", &megabytes);
    for (int at = 0; at < 1000000; at++) block[at] = at % 50 == 49 ? '\n' : 'a' + at % 23;
    for (int count = 0; count < megabytes; count++) {
        block[0] = 'a' + count % 26;
        fwrite(block, 1, sizeof block, stdout);
    }
}
