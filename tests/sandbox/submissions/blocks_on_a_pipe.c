// verdict: TLE
// says: of wall time
#include <unistd.h>

int main(void) {
    int ends[2];
    char byte;
    alarm(40);
    return pipe(ends) + read(ends[0], &byte, 1);
}
