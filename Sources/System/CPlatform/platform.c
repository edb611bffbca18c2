// Every Linux-only call of the project, each beside what other systems do instead.
#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>

void platform_prefer_large_pages(void *memory, size_t bytes) {
  madvise(memory, bytes, MADV_HUGEPAGE);
}

int platform_open_unnamed(const char *folder, mode_t mode) {
  // Without /proc the file could never be given its name.
  if (access("/proc/self/fd", X_OK) != 0) return -1;
  return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}

int platform_rename_exclusively(const char *from, const char *to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
  return errno == EINVAL || errno == ENOSYS ? platform_rename_if_absent(from, to) : -1;
}

int platform_open_scratch(void) { return memfd_create("scratch", MFD_CLOEXEC); }

int platform_open_channel(int ends[2]) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
}

int platform_usable_cores(void) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

void platform_limit_threads(size_t stack_size, int heaps) {
  mallopt(M_ARENA_MAX, heaps);
  pthread_attr_t attributes;
  if (pthread_getattr_default_np(&attributes) != 0) return;
  pthread_attr_setstacksize(&attributes, stack_size);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

const char *platform_own_program(void) { return "/proc/self/exe"; }

enum { bytes_in_peak_unit = 1024 };

static void prepare_to_die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

// Unlike fork, it does not copy the page tables of a grid of many gigabytes.
#define split_process vfork

#else
#include <mach-o/dyld.h>

void platform_prefer_large_pages(void *memory, size_t bytes) {}

int platform_open_unnamed(const char *folder, mode_t mode) {
  errno = ENOTSUP;
  return -1;
}

int platform_rename_exclusively(const char *from, const char *to) {
  if (renamex_np(from, to, RENAME_EXCL) == 0) return 0;
  return errno == EINVAL || errno == ENOTSUP ? platform_rename_if_absent(from, to) : -1;
}

int platform_open_scratch(void) {
  FILE *stream = tmpfile();
  if (stream == NULL) return -1;
  int file = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
  fclose(stream);
  return file;
}

int platform_open_channel(int ends[2]) {
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return -1;
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  return fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

int platform_usable_cores(void) { return (int)sysconf(_SC_NPROCESSORS_ONLN); }

void platform_limit_threads(size_t stack_size, int heaps) {}

const char *platform_own_program(void) {
  static char path[PATH_MAX];
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return path;
}

enum { bytes_in_peak_unit = 1 };

// Here a child ends on reaching the end of its input.
static void prepare_to_die_with_parent(void) {}

#define split_process fork

#endif

int platform_name_unnamed(int file, const char *path) {
  char source[32];
  snprintf(source, sizeof source, "/proc/self/fd/%d", file);
  return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

int platform_rename_if_absent(const char *from, const char *to) {
  if (access(to, F_OK) != 0) return rename(from, to);
  errno = EEXIST;
  return -1;
}

long platform_memory_limit(void) {
  struct rlimit data, space;
  if (getrlimit(RLIMIT_DATA, &data) != 0 || getrlimit(RLIMIT_AS, &space) != 0) return LONG_MAX;
  rlim_t lower = data.rlim_cur < space.rlim_cur ? data.rlim_cur : space.rlim_cur;
  return lower < LONG_MAX ? (long)lower : LONG_MAX;
}

struct platform_cost platform_cost_so_far(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  const long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
  const long microseconds = seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
  return (struct platform_cost){microseconds, usage.ru_maxrss * bytes_in_peak_unit};
}

// Runs in the child, so it makes only async-signal-safe calls. It returns only on failure.
static void become(char *const arguments[], const int streams[3], pid_t parent) {
  prepare_to_die_with_parent();
  if (getppid() != parent) return;
  setsid();

  // By way of copies, as a stream has a number below 3 if the parent began with one closed.
  int copies[3];
  for (int index = 0; index < 3; index++) copies[index] = fcntl(streams[index], F_DUPFD_CLOEXEC, 3);
  for (int index = 0; index < 3; index++) {
    if (dup2(copies[index], index) < 0) return;
  }

  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  execvp(arguments[0], arguments);
}

pid_t platform_spawn(char *const arguments[], int input, int output, int errors) {
  // The child writes its errno here if it fails. Starting the program closes its end.
  int report[2];
  if (platform_open_channel(report) != 0) return -1;

  // None of the parent's handlers may run in the child.
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);

  const int streams[3] = {input, output, errors};
  const pid_t parent = getpid();
  const pid_t child = split_process();
  if (child == 0) {
    become(arguments, streams, parent);
    const int cause = errno;
    _exit(write(report[1], &cause, sizeof cause) > 0 ? 127 : 126);
  }

  int failure = child < 0 ? errno : 0;
  close(report[1]);
  if (child > 0 && read(report[0], &failure, sizeof failure) > 0) waitpid(child, NULL, 0);
  close(report[0]);
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  errno = failure;
  return failure == 0 ? child : -1;
}
