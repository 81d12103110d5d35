#include <time.h>

double spin(int round) {
    clock_t began = clock();
    while (clock() - began < CLOCKS_PER_SEC / 5) {}
    return (clock() - began) * 1000.0 / CLOCKS_PER_SEC;
}
