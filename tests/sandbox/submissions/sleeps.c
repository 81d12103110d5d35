// verdict: TLE
// says: of wall time; the limit is 1.8 s
#include <unistd.h>

int main(void) { sleep(40); }
