// verdict: RE
// says: segmentation fault
#include <stddef.h>

int main(void) {
    int *volatile nowhere = NULL;
    return *nowhere;
}
