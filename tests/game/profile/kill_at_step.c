// Kills the process at one step of a save: the KILL_AT-th write to the profile, flush to the disk or rename, counted
// from the first such write. A write that is killed gets half-way.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int steps;

static int is_fatal_step(void) {
    return ++steps == atoi(getenv("KILL_AT"));
}

static int is_profile(int fd) {
    char link[64], path[4096] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, path, sizeof path - 1) > 0 && strstr(path, "profile.toml");
}

ssize_t write(int fd, const void *bytes, size_t count) {
    if (is_profile(fd) && is_fatal_step()) {
        REAL(write)(fd, bytes, count / 2);
        raise(SIGKILL);
    }
    return REAL(write)(fd, bytes, count);
}

int fsync(int fd) {
    if (steps && is_fatal_step()) raise(SIGKILL);
    return REAL(fsync)(fd);
}

int renameat(int from_dir, const char *from, int to_dir, const char *to) {
    if (steps && is_fatal_step()) raise(SIGKILL);
    return REAL(renameat)(from_dir, from, to_dir, to);
}
