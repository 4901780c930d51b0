#include "base/process.h"

#include "base/windows/win32.h"

#include <talus/memory.h>

#include <errno.h>
#include <string.h>

// The longest command line, and the longest value of a variable.
enum { MAX_LINE = 32767, INPUT_BUFFER = 4 << 20, OUTPUT_BUFFER = 1 << 16, LONGEST_WRITE = 1 << 30 };

struct tli_process {
    HANDLE handle;
    HANDLE job, input, output; // of a piped one; the job holds its children too
};

// ---- The command ----

// A child gets one line, and splits it itself.
typedef struct {
    char line[3 * MAX_LINE];
    size_t length;
    wchar_t wide_line[MAX_LINE], folders[MAX_LINE];
    tli_wide_path program;
} command;

static void add_repeated(command *to, char c, size_t count) {
    for (; count > 0 && to->length < sizeof to->line; count--) to->line[to->length++] = c;
}

// By the C runtime's rules: backslashes are doubled only before a quote.
static void add_argument(command *to, const char *argument) {
    if (to->length) add_repeated(to, ' ', 1);
    add_repeated(to, '"', 1);
    size_t backslashes = 0;
    for (const char *at = argument; *at; at++) {
        if (*at == '"') add_repeated(to, '\\', backslashes + 1);
        add_repeated(to, *at, 1);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    add_repeated(to, '\\', backslashes);
    add_repeated(to, '"', 1);
}

static int join_arguments(command *to, const char *const *arguments) {
    for (; *arguments; arguments++) add_argument(to, *arguments);
    if (to->length == sizeof to->line) return E2BIG;
    int cause = tli_widen(to->line, to->wide_line, MAX_LINE);
    return cause == ENAMETOOLONG ? E2BIG : cause;
}

// CreateProcess would look in the current folder too, and would hand a batch file's arguments to a shell.
static int find_program(command *to, const char *name) {
    tli_path file;
    int cause = tli_path_format(&file, "%s%s", name, tli_path_has_extension(name, ".exe") ? "" : ".exe");
    if (cause) return cause;
    if (tli_path_folder_length(name)) return tli_widen_path(file.text, &to->program);

    tli_wide_path wide;
    cause = tli_widen(file.text, wide.text, TLI_WIDE_PATH_LENGTH);
    if (cause) return cause;
    if (!GetEnvironmentVariableW(L"PATH", to->folders, MAX_LINE)) return ENOENT;
    DWORD length = SearchPathW(to->folders, wide.text, NULL, TLI_WIDE_PATH_LENGTH, to->program.text, NULL);
    return length && length < TLI_WIDE_PATH_LENGTH ? 0 : ENOENT;
}

// ---- Starting ----

static void close_handle(HANDLE *handle) {
    if (*handle) CloseHandle(*handle);
    *handle = NULL;
}

static int create(tli_process *process, command *run, DWORD flags, STARTUPINFOW *startup) {
    PROCESS_INFORMATION started;
    if (!CreateProcessW(run->program.text, run->wide_line, NULL, NULL, TRUE, flags | CREATE_SUSPENDED, NULL,
                        NULL, startup, &started))
        return tli_last_cause();
    process->handle = started.hProcess;
    if (process->job) AssignProcessToJobObject(process->job, process->handle);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return 0;
}

// The list keeps it from inheriting the pipes of a child that another thread is starting.
static int create_with_streams(tli_process *process, command *run, HANDLE input, HANDLE output) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = input,
                                              .hStdOutput = output,
                                              .hStdError = output},
                              .lpAttributeList = tl_alloc(size)};
    if (!startup.lpAttributeList) return ENOMEM;
    int cause = tli_cause_of(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size));
    if (!cause) {
        HANDLE inherited[] = {input, output};
        cause = tli_cause_of(UpdateProcThreadAttribute(startup.lpAttributeList, 0,
                                                       PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                                                       sizeof inherited, NULL, NULL));
        // With no console, it is out of Ctrl-C's reach.
        if (!cause)
            cause =
                create(process, run, EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, &startup.StartupInfo);
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    }
    tl_free(startup.lpAttributeList);
    return cause;
}

static int create_piped(tli_process *process, command *run) {
    HANDLE input = NULL, output = NULL;
    process->job = CreateJobObjectW(NULL, NULL);
    int cause = tli_cause_of(process->job && CreatePipe(&input, &process->input, NULL, INPUT_BUFFER) &&
                             CreatePipe(&process->output, &output, NULL, OUTPUT_BUFFER) &&
                             SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                             SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    if (!cause) cause = create_with_streams(process, run, input, output);
    close_handle(&input);
    close_handle(&output);
    return cause;
}

static int create_shared(tli_process *process, command *run) {
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    return create(process, run, 0, &startup);
}

int tli_process_start(tli_process **process, const char *const *arguments, tli_process_mode mode) {
    tli_process *child = tl_alloc_zeroed(1, sizeof *child);
    command *run = child ? tl_alloc_zeroed(1, sizeof *run) : NULL;
    int cause = run ? find_program(run, arguments[0]) : ENOMEM;
    if (!cause) cause = join_arguments(run, arguments);
    if (!cause) cause = mode == TLI_PROCESS_PIPED ? create_piped(child, run) : create_shared(child, run);
    tl_free(run);
    if (cause) tli_process_free(child);
    *process = cause ? NULL : child;
    return cause;
}

void tli_process_free(tli_process *process) {
    if (!process) return;
    if (process->handle) tli_process_kill(process);
    close_handle(&process->handle);
    close_handle(&process->job);
    close_handle(&process->input);
    close_handle(&process->output);
    tl_free(process);
}

// ---- Its streams ----

int tli_process_write(const tli_process *process, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        DWORD part = size - done < LONGEST_WRITE ? (DWORD)(size - done) : LONGEST_WRITE, sent;
        if (!WriteFile(process->input, (const char *)bytes + done, part, &sent, NULL))
            return tli_last_cause();
        done += sent;
    }
    return 0;
}

void tli_process_close_input(tli_process *process) { close_handle(&process->input); }

size_t tli_process_read(tli_process *process, char *bytes, size_t size) {
    DWORD waiting = 0, got = 0;
    if (!PeekNamedPipe(process->output, NULL, 0, NULL, &waiting, NULL) || !waiting) return 0;
    return ReadFile(process->output, bytes, size < waiting ? (DWORD)size : waiting, &got, NULL) ? got : 0;
}

// ---- Its end ----

bool tli_process_wait(tli_process *process, double seconds) {
    return WaitForSingleObject(process->handle, (DWORD)(seconds * 1000)) == WAIT_OBJECT_0;
}

tli_process_exit tli_process_exit_of(const tli_process *process) {
    DWORD code = 1;
    GetExitCodeProcess(process->handle, &code);
    return (tli_process_exit){.code = (int)code};
}

void tli_process_kill(tli_process *process) {
    if (tli_process_wait(process, 0)) return;
    if (process->job) TerminateJobObject(process->job, 1);
    TerminateProcess(process->handle, 1);
    WaitForSingleObject(process->handle, INFINITE);
}

uint64_t tli_process_own_id(void) { return GetCurrentProcessId(); }
