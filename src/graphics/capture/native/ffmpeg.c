#include "graphics/capture/native/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <talus/error.h>
#include <unistd.h>

// Sockets serve as the pipes: they take a larger buffer, and writing to a dead reader raises no signal.
static int open_channel(int ends[2]) {
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    const int bytes = 4 << 20;
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
    return 0;
}

static int spawn(pid_t *pid, const char *const *arguments, int input, int complaints) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
    // In a group of its own, it leaves the terminal's Ctrl-C to us.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int cause = posix_spawnp(pid, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

bool tli_ffmpeg_start(tli_ffmpeg *ffmpeg, const char *const *arguments) {
    int input[2] = {-1, -1}, complaints[2] = {-1, -1};
    pid_t pid = 0;
    int cause = open_channel(input);
    if (!cause) cause = open_channel(complaints);
    if (!cause) cause = spawn(&pid, arguments, input[1], complaints[1]);
    close(input[1]);
    close(complaints[1]);
    if (!cause) {
        *ffmpeg = (tli_ffmpeg){.pid = pid, .input = input[0], .complaints = complaints[0]};
        return true;
    }
    close(input[0]);
    close(complaints[0]);
    if (cause != ENOENT) return tl_fail(TL_ERROR_IO, "cannot start ffmpeg: %s", strerror(cause));
    return tl_fail(TL_ERROR_UNSUPPORTED,
                   "video needs ffmpeg, which is not on PATH; install it (sudo apt install "
                   "ffmpeg, or brew install ffmpeg), or record PNGs with --record %%05d.png");
}

int tli_ffmpeg_write(const tli_ffmpeg *ffmpeg, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(ffmpeg->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return errno;
        if (sent > 0) done += (size_t)sent;
    }
    return 0;
}

void tli_ffmpeg_close_input(tli_ffmpeg *ffmpeg) {
    close(ffmpeg->input);
    ffmpeg->input = -1;
}

// Reads all there is, or a talkative ffmpeg would block. Keeps what fits, as one line.
static void collect_complaints(tli_ffmpeg *ffmpeg) {
    char chunk[4096];
    for (ssize_t got; (got = recv(ffmpeg->complaints, chunk, sizeof chunk, MSG_DONTWAIT)) > 0;)
        for (ssize_t i = 0; i < got && ffmpeg->said_length + 1 < sizeof ffmpeg->said; i++)
            ffmpeg->said[ffmpeg->said_length++] = (char)((unsigned char)chunk[i] < ' ' ? ' ' : chunk[i]);
}

bool tli_ffmpeg_ended(tli_ffmpeg *ffmpeg, int milliseconds) {
    if (ffmpeg->ended) return true;
    poll(&(struct pollfd){.fd = ffmpeg->complaints, .events = POLLIN}, 1, milliseconds);
    ffmpeg->ended = waitpid(ffmpeg->pid, &ffmpeg->status, WNOHANG) != 0;
    collect_complaints(ffmpeg);
    return ffmpeg->ended;
}

bool tli_ffmpeg_fail(tli_ffmpeg *ffmpeg, const char *path) {
    if (WIFSIGNALED(ffmpeg->status))
        return tl_fail(TL_ERROR_IO, "cannot record '%s': ffmpeg was ended by signal %d (%s)", path,
                       WTERMSIG(ffmpeg->status), strsignal(WTERMSIG(ffmpeg->status)));
    return tl_fail(TL_ERROR_IO, "cannot record '%s': ffmpeg stopped with status %d: %s", path,
                   WEXITSTATUS(ffmpeg->status), ffmpeg->said_length ? ffmpeg->said : "it gave no reason");
}

void tli_ffmpeg_kill(tli_ffmpeg *ffmpeg) {
    if (!ffmpeg->pid || ffmpeg->ended) return;
    kill(-ffmpeg->pid, SIGKILL); // the group, since "ffmpeg" may be a script around the real one
    while (waitpid(ffmpeg->pid, &ffmpeg->status, 0) < 0 && errno == EINTR) {
    }
    ffmpeg->ended = true;
}

void tli_ffmpeg_release(tli_ffmpeg *ffmpeg) {
    if (!ffmpeg->pid) return;
    tli_ffmpeg_kill(ffmpeg);
    close(ffmpeg->input);
    close(ffmpeg->complaints);
    *ffmpeg = (tli_ffmpeg){0};
}
