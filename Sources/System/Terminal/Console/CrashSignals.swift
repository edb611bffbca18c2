import CTerminal

package enum CrashSignals {
  /// In a terminal, Swift's backtracer would otherwise hold the user up for half a minute.
  /// Setting `SWIFT_BACKTRACE` brings it back.
  package static func endAtOnce() { terminal_handle_crashes() }
}
