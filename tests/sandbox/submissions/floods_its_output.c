// verdict: OLE
// says: of output; the limit is 1 MiB
#include <stdio.h>

int main(void) {
    for (int line = 0; line < 1 << 20; line++) puts("contained");
}
