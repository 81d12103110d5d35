// verdict: RE
// says: threads; the limit is 256
#include <pthread.h>
#include <unistd.h>

static void *rest(void *unused) {
    sleep(40);
    return unused;
}

int main(void) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 18);
    pthread_t thread;
    for (int count = 0; count < 300; count++) pthread_create(&thread, &small, rest, NULL);
    sleep(40);
}
