// The few terminal calls that Swift cannot make, or cannot make safely in a signal handler.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <termios.h>

/// The columns that a scalar takes, whatever the process's locale; -1 if it is unknown.
int terminal_scalar_width(uint32_t scalar);

/// The window's size in cells and in pixels. What the terminal does not know is 0.
struct winsize terminal_window(int descriptor);

/// Changes `settings` to deliver every key at once, unechoed and in the order typed.
void terminal_make_raw(struct termios *settings);

/// Whether the process ignores a signal.
bool terminal_ignores_signal(int number);

/// Stops the process as an unhandled SIGTSTP would, and returns once it is continued.
/// Returns true if the signal had to go to the whole process, so that its watcher will hear of it.
bool terminal_stop_process(void);

/// Makes a crash end the process at once, with a backtrace only if SWIFT_BACKTRACE is set.
void terminal_handle_crashes(void);

/// Arranges for a crash or an early `exit` to restore `settings` and write `reset`.
/// Standard error is held back meanwhile.
void terminal_arm_rescue(const struct termios *settings, const char *reset);

/// Cancels `terminal_arm_rescue`, once the terminal has been restored in the ordinary way.
void terminal_disarm_rescue(void);

/// Whether the rescue has run. Other threads outlive a crash briefly and must stop drawing.
bool terminal_was_rescued(void);
