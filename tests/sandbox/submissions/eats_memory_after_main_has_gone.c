// verdict: MLE
// says: of memory
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void *eat(void *unused) {
    usleep(20000);
    volatile char *block = malloc(48 << 20);
    for (int at = 0; at < 48 << 20; at += 4096) block[at] = 1;
    sleep(40);
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, eat, NULL);
    pthread_exit(NULL);
}
