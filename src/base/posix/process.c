#include "base/process.h"

#include "base/file.h"

#include <talus/memory.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

struct tli_process {
    pid_t id;
    tli_process_mode mode;
    int input, output; // our ends, or -1
    bool ended;
    tli_process_exit exit;
};

// ---- SIGCHLD ----

// Where it is ignored, which a program can inherit, the system throws exit statuses away. So it is not
// ignored while we have children.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int children;
static bool was_ignored;
static struct sigaction earlier;

static void keep_statuses(void) {
    pthread_mutex_lock(&lock);
    if (children++ == 0) {
        sigaction(SIGCHLD, NULL, &earlier);
        was_ignored = earlier.sa_handler == SIG_IGN || earlier.sa_flags & SA_NOCLDWAIT;
        struct sigaction keeping = earlier;
        keeping.sa_flags &= ~SA_NOCLDWAIT;
        if (keeping.sa_handler == SIG_IGN) keeping.sa_handler = SIG_DFL;
        if (was_ignored) sigaction(SIGCHLD, &keeping, NULL);
    }
    pthread_mutex_unlock(&lock);
}

static void stop_keeping_statuses(void) {
    pthread_mutex_lock(&lock);
    if (--children == 0 && was_ignored) {
        sigaction(SIGCHLD, &earlier, NULL);
        while (waitpid(-1, NULL, WNOHANG) > 0) continue; // the program's own, which it will never wait for
    }
    pthread_mutex_unlock(&lock);
}

// ---- Starting ----

// Sockets serve as the pipes: they take a larger buffer, and writing to a dead reader need raise no signal.
static int open_channel(int *ours, int *theirs) {
    int ends[2];
#if defined(__APPLE__)
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#else
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
#endif
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &(int){4 << 20}, sizeof(int));
    *ours = ends[0];
    *theirs = ends[1];
    return 0;
}

static void close_end(int *end) {
    if (*end >= 0) close(*end);
    *end = -1;
}

static int spawn(tli_process *process, const char *const *arguments, int input, int output) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    if (process->mode == TLI_PROCESS_PIPED) {
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP); // out of the terminal's reach
    }
    int cause =
        posix_spawnp(&process->id, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

int tli_process_start(tli_process **process, const char *const *arguments, tli_process_mode mode) {
    tli_process *child = *process = tl_alloc(sizeof *child);
    if (!child) return ENOMEM;
    *child = (tli_process){.mode = mode, .input = -1, .output = -1};
    tli_reserve_standard_streams();
    keep_statuses();

    int input = -1, output = -1, cause = 0;
    if (mode == TLI_PROCESS_PIPED) {
        cause = open_channel(&child->input, &input);
        if (!cause) cause = open_channel(&child->output, &output);
    }
    if (!cause) cause = spawn(child, arguments, input, output);
    close_end(&input);
    close_end(&output);
    if (!cause) return 0;

    child->ended = true;
    tli_process_free(child);
    *process = NULL;
    return cause;
}

void tli_process_free(tli_process *process) {
    if (!process) return;
    tli_process_kill(process);
    close_end(&process->input);
    close_end(&process->output);
    stop_keeping_statuses();
    tl_free(process);
}

// ---- Its streams ----

int tli_process_write(const tli_process *process, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(process->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return errno;
        if (sent > 0) done += (size_t)sent;
    }
    return 0;
}

void tli_process_close_input(tli_process *process) {
    if (process->input >= 0) shutdown(process->input, SHUT_WR); // a fork of ours may hold a copy
    close_end(&process->input);
}

size_t tli_process_read(tli_process *process, char *bytes, size_t size) {
    ssize_t got = recv(process->output, bytes, size, MSG_DONTWAIT);
    return got > 0 ? (size_t)got : 0;
}

// ---- Its end ----

static void reap(tli_process *process, int options) {
    int status = 0;
    pid_t found;
    do found = waitpid(process->id, &status, options);
    while (found < 0 && errno == EINTR);
    if (found == 0) return;
    process->ended = true;
    if (found < 0) process->exit = (tli_process_exit){.code = -1, .lost = true};
    else if (WIFSIGNALED(status)) process->exit = (tli_process_exit){.code = -1, .signal = WTERMSIG(status)};
    else process->exit = (tli_process_exit){.code = WEXITSTATUS(status)};
}

// Its output closes when it ends, which cuts the wait short.
bool tli_process_wait(tli_process *process, double seconds) {
    if (process->ended) return true;
    poll(&(struct pollfd){.fd = process->output, .events = POLLIN}, 1, (int)(seconds * 1000));
    reap(process, WNOHANG);
    return process->ended;
}

tli_process_exit tli_process_exit_of(const tli_process *process) { return process->exit; }

void tli_process_kill(tli_process *process) {
    if (tli_process_wait(process, 0)) return;
    kill(process->mode == TLI_PROCESS_PIPED ? -process->id : process->id, SIGKILL);
    reap(process, 0);
}

uint64_t tli_process_own_id(void) { return (uint64_t)getpid(); }
