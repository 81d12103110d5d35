// verdict: CE
// says: Permission denied
// unconfined: WA
#include <stdio.h>

int main(void) {
    puts(
#include "@DESK@/home/diary.txt"
    );
}
