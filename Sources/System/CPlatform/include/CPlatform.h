// Calls that differ between systems, or that Swift cannot make. Failures return -1 and set errno.
#pragma once

#include <iconv.h>
#include <sys/types.h>

/// Asks for large pages, where the system has them, behind memory from `mmap`. Only a hint.
void platform_prefer_large_pages(void *memory, size_t bytes);

/// Opens a new file in a folder that has no name, so that nothing is left if the process dies.
int platform_open_unnamed(const char *folder, mode_t mode);

/// Gives a file from `platform_open_unnamed` a name that is not yet taken.
int platform_name_unnamed(int file, const char *path);

/// Renames a file, failing with EEXIST if the new name is taken.
int platform_rename_exclusively(const char *from, const char *to);

/// The same in two moves, for the network and FAT file systems that cannot do it in one.
int platform_rename_if_absent(const char *from, const char *to);

/// Opens a seekable file that lasts only while it is open.
int platform_open_scratch(void);

/// Opens a connected pair of sockets that no child inherits.
int platform_open_channel(int ends[2]);

/// The number of cores that this process may run on.
int platform_usable_cores(void);

/// The lower of the limits that `ulimit -d` and `ulimit -v` set, in bytes, or LONG_MAX.
long platform_memory_limit(void);

/// The processor time that this process has taken, in all its threads, and the most memory that it
/// has held at once.
struct platform_cost { long microseconds, peak_bytes; } platform_cost_so_far(void);

/// The path of the running program.
const char *platform_own_program(void);

/// Sets the stack size of later threads, and how many heaps they share, where the system allows.
void platform_limit_threads(size_t stack_size, int heaps);

/// Starts a program found on PATH, in a session of its own and with default signal handling.
/// On Linux it is killed when the calling thread ends.
pid_t platform_spawn(char *const arguments[], int input, int output, int errors);
