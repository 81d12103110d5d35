// verdict: RE
// says: exited with code 3
#include <stdio.h>

int main(void) {
    puts("contained");
    return 3;
}
