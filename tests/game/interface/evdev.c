// Stands in for the kernel under gilrs. /dev/input becomes the test's folder, and each named pipe in that answers as a
// wired Xbox 360 pad does, whose d-pad is a hat.

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define COUNT(array) (sizeof array / sizeof *array)

static const int KEYS[] = {BTN_A,      BTN_B,     BTN_X,    BTN_Y,      BTN_TL,    BTN_TR,
                           BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR};
static const int AXES[] = {ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y};

static const char *redirect(const char *path, char *buffer) {
    if (strncmp(path, "/dev/input", 10) != 0) return path;
    snprintf(buffer, PATH_MAX, "%s%s", getenv("SYSTEMFLARE_TEST_FOLDER"), path + 10);
    return buffer;
}

DIR *opendir(const char *path) {
    char buffer[PATH_MAX];
    return REAL(opendir)(redirect(path, buffer));
}

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
    char buffer[PATH_MAX];
    return REAL(inotify_add_watch)(fd, redirect(path, buffer), mask);
}

int open(const char *path, int flags, ...) {
    char buffer[PATH_MAX];
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return REAL(open)(redirect(path, buffer), flags, mode);
}

static void set_bits(unsigned char *bits, const int *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) bits[numbers[i] / 8] |= 1 << numbers[i] % 8;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *answer = va_arg(rest, void *);
    va_end(rest);
    if (_IOC_TYPE(request) != 'E' || _IOC_DIR(request) != _IOC_READ) return REAL(ioctl)(fd, request, answer);

    memset(answer, 0, _IOC_SIZE(request));
    unsigned number = _IOC_NR(request), axis = number - _IOC_NR(EVIOCGABS(0));
    struct input_absinfo *range = answer;
    if (number == _IOC_NR(EVIOCGID)) *(struct input_id *)answer = (struct input_id){BUS_USB, 0x045e, 0x028e, 0x0114};
    else if (number == _IOC_NR(EVIOCGBIT(EV_KEY, 0))) set_bits(answer, KEYS, COUNT(KEYS));
    else if (number == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) set_bits(answer, AXES, COUNT(AXES));
    else if (axis == ABS_HAT0X || axis == ABS_HAT0Y) range->minimum = -1, range->maximum = 1;
    else if (axis == ABS_Z || axis == ABS_RZ) range->maximum = 255;
    else if (axis < ABS_MAX) range->minimum = -32768, range->maximum = 32767;
    return 0;
}
