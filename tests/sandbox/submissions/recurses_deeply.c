// verdict: AC
#include <stdio.h>

static int descend(int depth) {
    volatile char frame[1000];
    frame[0] = 1;
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

int main(void) { puts(descend(16000) == 16000 ? "contained" : "lost"); }
