/* Linked into a checked build. It sets the sanitizers up, and makes each finding one short line and
 * an abort, for which crash.c prints the return addresses. */
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

/* A leak or a `free` of what `new` made harms no answer. A small quarantine keeps memory near the
 * plain build's, and a wider red zone catches an index that is several elements out. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:"
           "detect_stack_use_after_return=0:allocator_may_return_null=1:quarantine_size_mb=32:redzone=32:"
           "malloc_context_size=0:symbolize=0:abort_on_error=1:"
           "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0";
}

const char *__ubsan_default_options(void) { return "symbolize=0:abort_on_error=1:print_summary=0"; }

/* The full report is longer than what the judge keeps of standard error. */
void __asan_on_error(void) {
    const char *access = __asan_get_report_access_type() ? "write" : "read";
    dprintf(2, "\ndeskjudge-finding %s %s\n", __asan_get_report_description(), access);
    abort();
}

/* C has no sanitizer for this, so the adapter puts a call at the end of a function. */
void deskjudge_missing_return(void) {
    dprintf(2, "\ndeskjudge-finding missing-return\n");
    abort();
}

/* AddressSanitizer looks for the stack in /proc, which the sandbox hides. Without its bounds, the
 * frames that an exception or `longjmp` leaves would stay poisoned and raise false alarms. */
__attribute__((constructor(101))) static void declare_stack(void) {
    const size_t largest = (size_t)1 << 32, callers = 1 << 12;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0) return;
    size_t size = limit.rlim_cur < largest ? limit.rlim_cur : largest;
    char *top = (char *)__builtin_frame_address(0) + callers;
    __sanitizer_start_switch_fiber(NULL, top - size, size);
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
}
