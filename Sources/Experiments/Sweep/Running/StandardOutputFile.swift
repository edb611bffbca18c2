import Platform

/// The file named `-`.
final class StandardOutputFile: FileWriter {
  static let path: String = "-"

  private let emit: (String) -> Void
  private var unpublished: [UInt8] = []

  init(emit: @escaping (String) -> Void) { self.emit = emit }

  func write(_ bytes: [UInt8]) { unpublished += bytes }

  func publish() {
    if !unpublished.isEmpty { emit(String(decoding: unpublished, as: UTF8.self)) }
    unpublished = []
  }
}
