// Restores the terminal when the process dies. Only async-signal-safe calls are made.
#include "CTerminal.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int crash_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
// These end a process too, unless it has made other plans for them.
static const int fatal_signals[] = {SIGALRM, SIGSYS, SIGUSR1, SIGUSR2, SIGXCPU};
static struct sigaction previous_actions[NSIG];

// Written only while disarmed, and read only by the one thread that disarms.
static struct {
  struct termios settings;
  char reset[256];
  // While standard error is held back: the real one, and the pipe that it collects in. Else -1.
  int errors;
  int held_errors;
} saved;

static atomic_bool is_armed;
static atomic_bool was_rescued;
static atomic_bool is_rescue_done;
static bool wants_backtrace;

// What is written to the alternate screen goes with it, and that would be a crash's message.
static void hold_errors(void) {
  int ends[2];
  saved.errors = -1;
  if (!isatty(STDERR_FILENO) || pipe(ends) != 0) return;
  for (int index = 0; index < 2; index++) {
    fcntl(ends[index], F_SETFD, FD_CLOEXEC);
    fcntl(ends[index], F_SETFL, O_NONBLOCK);
  }
  saved.held_errors = ends[0];
  saved.errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  if (saved.errors >= 0) {
    dup2(ends[1], STDERR_FILENO);
  } else {
    close(ends[0]);
  }
  close(ends[1]);
}

static void release_errors(void) {
  if (saved.errors < 0) return;
  dup2(saved.errors, STDERR_FILENO);
  char text[512];
  ssize_t count;
  while ((count = read(saved.held_errors, text, sizeof text)) > 0) {
    if (write(STDERR_FILENO, text, (size_t)count) < 0) break;
  }
  close(saved.errors);
  close(saved.held_errors);
}

static void rescue(void) {
  if (atomic_exchange(&was_rescued, true)) {
    // Lanes of work tend to crash together, and the second must not cut the first one short.
    for (int tries = 0; tries < 200 && !atomic_load(&is_rescue_done); tries++) poll(NULL, 0, 10);
    return;
  }
  if (atomic_exchange(&is_armed, false)) {
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 1000) > 0 && write(STDOUT_FILENO, saved.reset, strlen(saved.reset)) > 0) {
      // Replies still on their way would otherwise be typed into the shell.
      poll(NULL, 0, 50);
      tcflush(STDIN_FILENO, TCIFLUSH);
    }
    tcsetattr(STDIN_FILENO, TCSANOW, &saved.settings);
    release_errors();
  }
  atomic_store(&is_rescue_done, true);
}

static void handle_death(int number, siginfo_t *info, void *context) {
  rescue();

  // The previous handler is Swift's backtracer, which takes seconds and then waits for a key.
  const struct sigaction *previous = &previous_actions[number];
  if (wants_backtrace && previous->sa_handler != SIG_DFL && previous->sa_handler != SIG_IGN) {
    if (previous->sa_flags & SA_SIGINFO) {
      previous->sa_sigaction(number, info, context);
    } else {
      previous->sa_handler(number);
    }
  }
  signal(number, SIG_DFL);
  raise(number);
}

void terminal_handle_crashes(void) {
  static atomic_bool is_installed;
  if (atomic_exchange(&is_installed, true)) return;
  wants_backtrace = getenv("SWIFT_BACKTRACE") != NULL;

  struct sigaction action = {.sa_sigaction = handle_death, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t index = 0; index < sizeof crash_signals / sizeof *crash_signals; index++) {
    sigaction(crash_signals[index], &action, &previous_actions[crash_signals[index]]);
  }
  for (size_t index = 0; index < sizeof fatal_signals / sizeof *fatal_signals; index++) {
    struct sigaction current;
    sigaction(fatal_signals[index], NULL, &current);
    if (current.sa_handler == SIG_DFL) sigaction(fatal_signals[index], &action, NULL);
  }
  atexit(rescue);
}

void terminal_arm_rescue(const struct termios *settings, const char *reset) {
  terminal_disarm_rescue();
  saved.settings = *settings;
  snprintf(saved.reset, sizeof saved.reset, "%s", reset);
  hold_errors();
  terminal_handle_crashes();
  atomic_store(&is_armed, true);
}

void terminal_disarm_rescue(void) {
  if (atomic_exchange(&is_armed, false)) release_errors();
}

bool terminal_was_rescued(void) { return atomic_load(&was_rescued); }
