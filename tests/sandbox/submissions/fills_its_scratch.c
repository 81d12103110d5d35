// verdict: OLE
// says: to its scratch folder; the limit is 64 MiB
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    ftruncate(creat("a", 0600), 40 << 20);
    ftruncate(creat("b", 0600), 40 << 20);
    puts("contained");
}
