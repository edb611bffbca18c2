import Commands
import Epidemic
import Scripting

/// How one file of `contagion run` ended. Scripts rely on these keys.
struct RunResult {
  static let failed: String = "failed"

  let file: String
  /// It has one of these two.
  var status: Status? = nil
  var error: String? = nil
  var output: [String] = []
  var warnings: [String] = []

  var line: String {
    "\(status?.line(isPaused: true) ?? "state=" + Self.failed) file=\(fileAsOneWord)"
  }

  /// Every object has every key, so that a list of them is a table.
  var json: JSON {
    func whole(_ figure: (Status) -> some BinaryInteger) -> JSON {
      status.map { JSON(figure($0)) } ?? .null
    }
    var pairs: JSON.Members = [
      ("file", .string(file)),
      ("state", .string(status?.state(isPaused: true).rawValue ?? Self.failed)),
      ("step", whole(\.step)), ("seed", whole(\.seed)), ("group_size", whole(\.layout.size)),
    ]
    for metric in Metric.all {
      let value = status.flatMap { metric.value(in: $0.sample) }
      pairs.append(
        (metric.name, value.map { metric.places > 0 ? .number($0) : JSON(count: $0) } ?? .null))
    }
    pairs += status?.ownCounts.map { ($0.name, JSON(count: $0.number)) } ?? []
    pairs += [
      ("output", JSON(output)), ("warnings", JSON(warnings)),
      ("error", error.map(JSON.string) ?? .null),
    ]
    return .object(pairs)
  }

  /// Escaped as in a URL, so that the line still splits at its spaces and equals signs.
  private var fileAsOneWord: String {
    file.unicodeScalars.map { (scalar: Unicode.Scalar) -> String in
      guard scalar.properties.isWhitespace || scalar == "=" || scalar == "%" else {
        return String(scalar)
      }
      return scalar.utf8.map {
        "%" + String(Int($0) | 0x100, radix: 16, uppercase: true).dropFirst()
      }.joined()
    }.joined()
  }
}
