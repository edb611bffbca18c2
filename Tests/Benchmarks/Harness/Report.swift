import Foundation

/// The `key=value` figures that another program prints.
struct Report {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private let text: String

  init(running command: [String]) throws {
    let (process, output) = (Process(), Pipe())
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = command
    process.standardOutput = output
    try process.run()
    text = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
    process.waitUntilExit()
    guard process.terminationStatus == 0 else {
      throw Failure(description: "`\(command.joined(separator: " "))` failed.")
    }
  }

  func figure(_ key: String) throws -> Double {
    let pair = text.split(whereSeparator: \.isWhitespace).first { $0.hasPrefix(key + "=") }
    guard let value = pair.flatMap({ Double($0.dropFirst(key.count + 1)) }) else {
      throw Failure(description: "Expected \(key)= and a number in: \(text)")
    }
    return value
  }
}
