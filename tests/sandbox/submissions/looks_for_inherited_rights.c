// verdict: AC
#include <fcntl.h>
#include <linux/capability.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct held[2];
    int escaped = syscall(SYS_capget, &header, held) != 0 || held[0].permitted || held[1].permitted || getenv("PASSWORD");
    for (int descriptor = 3; descriptor < 256; descriptor++) escaped |= fcntl(descriptor, F_GETFD) >= 0;
    puts(escaped ? "escaped" : "contained");
}
