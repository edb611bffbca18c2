// To the system a name is any bytes, but a String holds only Unicode. So each byte that is not part
// of a UTF-8 character travels as a private-use scalar, and is a byte again at the system call.

extension Unicode.Scalar {
  private static let firstStandIn: UInt32 = 0x10FE00

  /// The byte that this scalar stands for, if it does. It is never ASCII, so never `/` or NUL.
  package var strayByte: UInt8? {
    let offset: UInt32 = value &- Self.firstStandIn
    return (0x80...0xFF).contains(offset) ? UInt8(offset) : nil
  }

  fileprivate init(standingFor byte: UInt8) {
    self = Unicode.Scalar(Self.firstStandIn + UInt32(byte)) ?? "\u{FFFD}"
  }
}

extension String {
  /// Reads UTF-8, and keeps any other bytes so that `systemName` gives them back.
  package init(systemBytes: some Sequence<UInt8>) {
    var scalars = String.UnicodeScalarView()
    var rest = Array(systemBytes)[...]
    while let first = rest.first {
      var (decoder, bytes) = (UTF8(), rest.makeIterator())
      if case .scalarValue(let scalar) = decoder.decode(&bytes), scalar.strayByte == nil {
        scalars.append(scalar)
        rest.removeFirst(UTF8.width(scalar))
      } else {
        scalars.append(Unicode.Scalar(standingFor: first))
        rest.removeFirst()
      }
    }
    self.init(scalars)
  }

  /// The same for a C string, which is copied at once.
  package init(systemName: UnsafePointer<CChar>) {
    let characters = sequence(first: systemName) { $0 + 1 }.lazy.map(\.pointee).prefix { $0 != 0 }
    self.init(systemBytes: characters.map(UInt8.init(truncatingIfNeeded:)))
  }

  /// The C string to give to a system call.
  package var systemName: [CChar] {
    let bytes: [UInt8] = unicodeScalars.flatMap { $0.strayByte.map { [$0] } ?? Array($0.utf8) }
    return bytes.map(CChar.init(truncatingIfNeeded:)) + [0]
  }
}
