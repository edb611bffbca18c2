/// Turns the bytes from a terminal into events, however they are split up.
///
/// It reads no clock: its owner calls `pause()` when input has stopped for a moment.
package struct InputDecoder: Sendable {
  /// The longest paste that is delivered: 1 MiB.
  package static let pasteLimit: Int = 1 << 20

  private var sequence: PartialSequence?
  private var paste: PasteCollector?
  private var partialScalar: [UInt8] = []

  /// Whether the last byte was an ESC that ended a string, so that `\` is its other half.
  private var expectsStringEnd: Bool = false

  private var events: [InputEvent] = []

  package init() {}

  /// Whether `pause()` would tell the decoder anything.
  package var awaitsPause: Bool { sequence?.hasPaused == false }

  package mutating func decode(_ bytes: some Sequence<UInt8>) -> [InputEvent] {
    defer { events = [] }
    for byte in bytes { take(byte) }
    return events
  }

  /// Notes a gap in the input. A lone ESC becomes the Escape key, but may still start a sequence.
  package mutating func pause() -> [InputEvent] {
    guard awaitsPause else { return [] }
    sequence?.hasPaused = true
    guard sequence?.isLoneEscape == true, !expectsStringEnd else { return [] }
    sequence?.wasEscapeDelivered = true
    return [.key(Key(.escape))]
  }

  private mutating func take(_ byte: UInt8) {
    // Ctrl-C is the way out of a paste whose end mark was lost.
    if byte == ASCII.interrupt { paste = nil }

    if paste != nil {
      guard let event = paste?.take(byte) else { return }
      events.append(event)
      paste = nil
    } else if expectsStringEnd {
      expectsStringEnd = false
      sequence?.wasEscapeDelivered = true
      if byte == UInt8(ascii: "\\") { sequence = nil } else { take(byte) }
    } else if let verdict = sequence?.offer(byte) {
      guard verdict != .incomplete, let ended = sequence.take() else { return }
      switch verdict {
      case .complete: finish(ended, at: byte)
      case .typing: replay(ended, then: byte)
      case .broken, .incomplete: take(byte)
      }
    } else if byte >= 0x80 {
      takeUTF8(byte)
    } else {
      partialScalar = []
      if byte == ASCII.escape {
        sequence = PartialSequence()
      } else {
        events.append(.key(Key(byte: byte)))
      }
    }
  }

  /// Bytes that are not valid UTF-8 are dropped, and so are the controls beyond ASCII.
  private mutating func takeUTF8(_ byte: UInt8) {
    if !byte.isUTF8Continuation { partialScalar = [] }
    partialScalar.append(byte)
    guard partialScalar.count >= min(4, (~partialScalar[0]).leadingZeroBitCount) else { return }

    if let scalar = String(validating: partialScalar, as: UTF8.self)?.unicodeScalars.first,
      !scalar.isControl
    {
      events.append(.key(Key(name: .character(Character(scalar)), bytes: partialScalar)))
    }
    partialScalar = []
  }

  private mutating func finish(_ ended: PartialSequence, at byte: UInt8) {
    if ended.isString {
      let body: ArraySlice<UInt8> = ended.body.dropLast()
      events.append(
        .reply(
          ended.introducer == "_"
            ? TerminalReply(applicationCommand: body) : TerminalReply(operatingSystemCommand: body))
      )
      expectsStringEnd = byte == ASCII.escape
      if expectsStringEnd { sequence = PartialSequence() }
    } else if ended.isLegacyMouse {
      let fields: [Int] = ended.body.dropFirst().map { Int($0) - 32 }
      let mouse: MouseEvent? = MouseEvent(
        code: fields[0], column: fields[1], row: fields[2], isRelease: false)
      if let mouse { events.append(.mouse(mouse)) }
    } else if !ended.isTruncated {
      let control: ControlSequence = ControlSequence(bytes: ended.bytes)
      if control.startsPaste {
        paste = PasteCollector()
      } else if let event = control.event {
        events.append(event)
      }
    }
  }

  /// Delivers as keys what had looked like the start of a sequence.
  private mutating func replay(_ ended: PartialSequence, then byte: UInt8) {
    var typed: ArraySlice<UInt8> = ended.bytes.dropFirst() + [byte]
    if !ended.wasEscapeDelivered {
      let first: UInt8 = typed[typed.startIndex]
      let isAltKey: Bool = first < 0x80 && first != ASCII.escape && first != ASCII.interrupt
      events.append(
        .key(isAltKey ? Key(name: .other, bytes: [ASCII.escape, first]) : Key(.escape)))
      if isAltKey { typed.removeFirst() }
    }
    for byte in typed { take(byte) }
  }
}
