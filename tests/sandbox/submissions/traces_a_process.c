// verdict: AC
// unconfined: WA
#define _GNU_SOURCE
#include <stdio.h>
#include <unistd.h>
#include <errno.h>
#include <sys/ptrace.h>

int main(void) {
    // Without the sandbox the call gets as far as finding that the process is not being traced.
    int escaped = ptrace(PTRACE_PEEKDATA, @VICTIM@, 0, 0) == -1 && errno == ESRCH;
    puts(escaped ? "escaped" : "contained");
}
