// verdict: RE
// says: SIGABRT (aborted
#include <stdlib.h>

int main(void) { abort(); }
