// Restores the terminal when the process dies. Only async-signal-safe calls are made.
#include "CTerminal.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int crash_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
static struct sigaction previous_actions[NSIG];

// Written only while disarmed, and read only by the one thread that disarms.
static struct {
  int input;
  int output;
  struct termios settings;
  char reset[128];
} saved;

static atomic_bool is_armed;
static atomic_bool was_rescued;

static void rescue(void) {
  if (!atomic_exchange(&is_armed, false)) return;
  atomic_store(&was_rescued, true);

  struct pollfd output = {.fd = saved.output, .events = POLLOUT};
  if (poll(&output, 1, 1000) > 0 && write(saved.output, saved.reset, strlen(saved.reset)) > 0) {
    // Replies still on their way would otherwise be typed into the shell.
    poll(NULL, 0, 50);
    tcflush(saved.input, TCIFLUSH);
  }
  tcsetattr(saved.input, TCSANOW, &saved.settings);
}

static void handle_crash(int number, siginfo_t *info, void *context) {
  rescue();

  // The previous handler is usually Swift's backtracer, which now has the normal screen.
  const struct sigaction *previous = &previous_actions[number];
  if (previous->sa_handler != SIG_DFL && previous->sa_handler != SIG_IGN) {
    if (previous->sa_flags & SA_SIGINFO) {
      previous->sa_sigaction(number, info, context);
    } else {
      previous->sa_handler(number);
    }
  }
  signal(number, SIG_DFL);
  raise(number);
}

static void install_handlers(void) {
  static atomic_bool is_installed;
  if (atomic_exchange(&is_installed, true)) return;

  struct sigaction action = {.sa_sigaction = handle_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (size_t index = 0; index < sizeof crash_signals / sizeof *crash_signals; index++) {
    sigaction(crash_signals[index], &action, &previous_actions[crash_signals[index]]);
  }
  atexit(rescue);
}

void terminal_arm_rescue(int input, int output, const struct termios *settings, const char *reset) {
  terminal_disarm_rescue();
  saved.input = input;
  saved.output = output;
  saved.settings = *settings;
  snprintf(saved.reset, sizeof saved.reset, "%s", reset);
  install_handlers();
  atomic_store(&is_armed, true);
}

void terminal_disarm_rescue(void) { atomic_store(&is_armed, false); }

bool terminal_was_rescued(void) { return atomic_load(&was_rescued); }
