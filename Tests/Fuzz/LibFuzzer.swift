import Foundation
import Synchronization

/// Hands the process over to libFuzzer. Each input is copied at once, and the arguments are never
/// freed, so no pointer outlives its memory.
enum LibFuzzer {
  private static let current = Mutex<FuzzTarget?>(nil)

  static func run(_ target: FuzzTarget, arguments: [String]) -> Int32 {
    current.withLock { $0 = target }
    var count = Int32(arguments.count)
    var values = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>.allocate(
      capacity: arguments.count + 1)
    values.initialize(from: arguments.map { strdup($0) } + [nil], count: arguments.count + 1)
    return runDriver(&count, &values, testOneInput)
  }

  fileprivate static func check(_ bytes: [UInt8]) { current.withLock { $0 }?.check(bytes) }
}

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  LibFuzzer.check(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
  _ count: UnsafeMutablePointer<Int32>,
  _ values: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
  _ callback: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32
