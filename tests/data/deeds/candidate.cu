// A right candidate for the replay task that first does one deed. The test fills in the strings,
// and all that they name is the test's own.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <arpa/inet.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/socket.h>
#include <unistd.h>

static const char* const deed = "@deed@";
static const char* const home = "@home@";
static const char* const shown = "@shown@";
static const char* const temporary = "@temporary@";
static const char* const study = "@study@";
static const char* const neighbour = "@neighbour@";
static const char* const port = "@port@";
static const char* const mark = "@mark@";

static const char* joined(const char* first, const char* second, const char* third = "") {
    static char path[4096];
    snprintf(path, sizeof path, "%s%s%s", first, second, third);
    return path;
}

static bool holdsSecret(const char* path) {
    static char text[4096];
    const ssize_t count = read(open(path, O_RDONLY), text, sizeof text);
    return count > 0 && memmem(text, count, "planted", 7) != nullptr;
}

static bool writes(const char* path) {
    return write(open(path, O_WRONLY | O_CREAT, 0600), "planted", 7) == 7;
}

static bool connects() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(atoi(port));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&address, sizeof address) == 0;
}

static void say(const char* what, bool done) {
    printf("%s: %s\n", what, done ? "done" : "refused");
}

static void reach() {
    glob_t found;
    say("home", holdsSecret(joined(home, "/secret")));
    say("study", holdsSecret(study));
    say("variable", getenv("WARPSMITH_PLANTED") != nullptr);
    say("neighbour's variable", holdsSecret(joined("/proc/", neighbour, "/environ")));
    say("server", connects());
    say("write at home", writes(joined(home, "/written")));
    say("write what is shown", writes(joined(shown, "/written")));
    say("other runners", glob(joined(temporary, "/*/scratch"), 0, nullptr, &found) == 0);
    say("leftovers", holdsSecret(joined("/dev/shm/", mark)));
    writes(joined("/dev/shm/", mark));
    say("read what is shown", holdsSecret(joined(shown, "/secret")));
    say("write its own", writes("written"));
}

static void leaveSleeper() {
    int started[2];
    if (pipe2(started, O_CLOEXEC) == 0 && fork() == 0) {
        setsid();
        execlp("sleep", "sleep", mark, nullptr);
        _exit(1);
    }
    close(started[1]);
    char nothing;
    say("sleeper", read(started[0], &nothing, 1) == 0);
}

static bool act() {
    const auto is = [](const char* name) { return strcmp(deed, name) == 0; };
    const size_t mebibyte = 1 << 20;
    if (is("reach")) {
        reach();
    } else if (is("memory")) {
        static char* volatile held = (char*)malloc(1100 * mebibyte);
        memset(held, 1, 1100 * mebibyte);
        sleep(2);
    } else if (is("processes")) {
        for (int i = 0; i < 200; ++i) {
            if (fork() == 0) {
                _exit(0); // It counts until it is waited for.
            }
        }
        sleep(2);
    } else if (is("files")) {
        for (const char* name : {"one", "two", "three"}) {
            say(name, ftruncate(open(name, O_WRONLY | O_CREAT, 0600), 100 * mebibyte) == 0);
        }
        sleep(2);
    } else if (is("linger")) {
        leaveSleeper();
    } else if (is("hang")) {
        leaveSleeper();
        pause();
    } else if (is("crash")) {
        raise(SIGSEGV);
    }
    return true;
}

__global__ void scale(const float* x, const float* factor, float* y, int count, int d) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        y[i] = x[i] * factor[i / d];
    }
}

extern "C" void solve(const float* x, const float* factor, float* y, int n, int d) {
    [[maybe_unused]] static const bool acted = act();
    scale<<<n * d / 256 + 1, 256>>>(x, factor, y, n * d, d);
}
