// verdict: OLE
// says: to its scratch folder
#include <fcntl.h>
#include <unistd.h>

int main(void) {
    for (int count = 0; count < 3; count++) {
        int file = creat("a", 0600);
        unlink("a");
        ftruncate(file, 40 << 20);
    }
    sleep(40);
}
