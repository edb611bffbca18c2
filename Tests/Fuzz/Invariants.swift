import Commands
import Foundation

/// Stops the process, so that libFuzzer keeps the input.
func require(_ holds: Bool, _ claim: @autoclosure () -> String) {
  guard !holds else { return }
  FileHandle.standardError.write(Data("Broken: \(claim())\n".utf8))
  abort()
}

/// What `read` gives, or `nil` if it refuses, which it must do in one short line of plain text.
func accepted<Value>(_ read: () throws -> Value) -> Value? {
  do {
    return try read()
  } catch {
    require(error is Refusal, "\(error) is a refusal")
    let scalars = String(describing: error).unicodeScalars
    let breaks: [Unicode.GeneralCategory] = [.control, .lineSeparator, .paragraphSeparator]
    require((1...1_000).contains(scalars.count), "\(error) is short")
    require(
      !scalars.contains { breaks.contains($0.properties.generalCategory) }, "\(error) is one line")
    return nil
  }
}
