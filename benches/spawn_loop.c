// The floor for any judge: runs a command on each NNNN.in in a folder, two at a time, and compares
// the output with NNNN.ans. No sandbox, no limits.
//
// usage: spawn_loop FOLDER COUNT COMMAND...
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *folder;
static char **command;
static int count;
static atomic_int next, accepted;

static int run(int number) {
    char path[4096], printed[1 << 16], expected[1 << 16];
    int ends[2], status, same = 1;
    pid_t pid;
    posix_spawn_file_actions_t actions;
    if (pipe2(ends, O_CLOEXEC) != 0) return 0;
    snprintf(path, sizeof path, "%s/%04d.in", folder, number);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, path, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], 1);
    if (posix_spawn(&pid, command[0], &actions, NULL, command, environ) != 0) exit(2);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    snprintf(path, sizeof path, "%s/%04d.ans", folder, number);
    int answer = open(path, O_RDONLY | O_CLOEXEC);
    for (ssize_t size; (size = read(ends[0], printed, sizeof printed)) > 0;)
        same &= read(answer, expected, size) == size && memcmp(printed, expected, size) == 0;
    same &= read(answer, expected, 1) == 0;
    close(answer);
    close(ends[0]);
    return waitpid(pid, &status, 0) == pid && status == 0 && same;
}

static void *work(void *unused) {
    for (int number; (number = next++) < count;) accepted += run(number);
    return unused;
}

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    folder = argv[1], count = atoi(argv[2]), command = argv + 3;
    pthread_t other;
    pthread_create(&other, NULL, work, NULL);
    work(NULL);
    pthread_join(other, NULL);
    printf("%d accepted\n", accepted);
}
