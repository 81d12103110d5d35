/* Sample submission: a complete program, with a formula from a tutorial. */
#include <stdio.h>

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    puts(n % 3 != 0 ? "true" : "false");
    return 0;
}
