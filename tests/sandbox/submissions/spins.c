// verdict: TLE
// says: of CPU time; the limit is 0.4 s
#include <time.h>

int main(void) {
    while (clock() < 3 * CLOCKS_PER_SEC) {}
}
