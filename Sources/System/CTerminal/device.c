#include "CTerminal.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

struct winsize terminal_window(int descriptor) {
  struct winsize size = {0};
  ioctl(descriptor, TIOCGWINSZ, &size);
  return size;
}

void terminal_make_raw(struct termios *settings) {
  settings->c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | ISTRIP | IXON);
  settings->c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
  settings->c_lflag |= ISIG | NOFLSH;
  settings->c_cc[VMIN] = 1;
  settings->c_cc[VTIME] = 0;
  // As signals, Ctrl-C and Ctrl-Z would overtake earlier keys, and would reach a parent such
  // as make before the terminal is restored. Ctrl-\ stays a signal.
  settings->c_cc[VINTR] = _POSIX_VDISABLE;
  settings->c_cc[VSUSP] = _POSIX_VDISABLE;
}

bool terminal_ignores_signal(int number) {
  struct sigaction current;
  return sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_IGN;
}

bool terminal_stop_process(void) {
  struct sigaction standard = {.sa_handler = SIG_DFL};
  struct sigaction previous;
  sigaction(SIGTSTP, &standard, &previous);

  // Dispatch's threads block every signal that they can.
  sigset_t stop, mask;
  sigemptyset(&stop);
  sigaddset(&stop, SIGTSTP);
  pthread_sigmask(SIG_UNBLOCK, &stop, &mask);
  // macOS cannot send a signal to one of Dispatch's threads alone.
  const bool is_for_process = pthread_kill(pthread_self(), SIGTSTP) != 0;
  if (is_for_process) kill(getpid(), SIGTSTP);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);

  sigaction(SIGTSTP, &previous, NULL);
  return is_for_process;
}
