/* Wrong on 50 of the 100 inputs, n = 1 among them. See the statement. */
#include <stdio.h>

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    puts(n % 3 != 0 ? "true" : "false");
    return 0;
}
