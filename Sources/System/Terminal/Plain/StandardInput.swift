import Dispatch
import Platform

/// Reads lines from a pipe, a file or a terminal in its ordinary mode.
///
/// It blocks on a queue of its own, because a read source never fires on `/dev/null` and can
/// miss the end of a pipe.
/// Invariant: `splitter` is touched only on that queue, which is serial.
@MainActor
package final class StandardInput: LineSource {
  private let descriptor: Descriptor
  private let queue: DispatchQueue = DispatchQueue(label: "terminal.lines")
  private nonisolated(unsafe) var splitter: LineSplitter = LineSplitter()

  package init(descriptor: Descriptor = .standardInput) {
    self.descriptor = descriptor
  }

  package func next(
    idle: @escaping @MainActor () -> Void, deliver: @escaping @MainActor (Line) -> Void
  ) {
    queue.async { [self] in
      var hasIdled: Bool = false
      while true {
        if let line = splitter.next() { return DispatchQueue.main.async { deliver(line) } }
        if !hasIdled, !descriptor.isReadable() {
          hasIdled = true
          DispatchQueue.main.async { idle() }
        }
        splitter.supply(descriptor.readSome())
      }
    }
  }
}

/// Cuts a stream of bytes into lines, keeping no more than one line and one chunk.
struct LineSplitter {
  private var unread: ArraySlice<UInt8> = []
  private var line: [UInt8] = []
  private var length: Int = 0
  private var hasEnded: Bool = false

  /// Supplies more bytes, after `next()` has returned `nil`. No bytes means the end of input.
  mutating func supply(_ chunk: [UInt8]) {
    unread = chunk[...]
    hasEnded = chunk.isEmpty
  }

  /// The next line, or `nil` if it takes more bytes to tell.
  mutating func next() -> Line? {
    let piece: ArraySlice<UInt8> = unread.prefix { $0 != ASCII.newline }
    unread.removeFirst(piece.count)
    length += piece.count
    if length <= Line.lengthLimit { line += piece }

    if unread.popFirst() == nil {
      guard hasEnded else { return nil }
      guard length > 0 else { return .end }
    }
    defer {
      line = []
      length = 0
    }
    return length <= Line.lengthLimit ? .text(String(systemBytes: line)) : .tooLong
  }
}
