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
    let figures: String? = status.map {
      "\($0.line(isPaused: true)) peak_sick=\($0.peak.sick) peak_step=\($0.peak.step)"
    }
    return "\(figures ?? "state=" + Self.failed) file=\(fileAsOneWord)"
  }

  /// Every object has every key, so that a list of them is a table.
  var json: JSON {
    func whole(_ figure: (Status) -> some BinaryInteger) -> JSON {
      status.map { JSON(figure($0)) } ?? .null
    }
    var pairs: [(key: String, value: JSON)] = [
      ("file", .string(file)),
      ("state", .string(status?.state(isPaused: true).rawValue ?? Self.failed)),
      ("step", whole(\.step)), ("seed", whole(\.seed)), ("group_size", whole(\.layout.size)),
    ]
    pairs += Health.allCases.map { health in (health.name, whole { $0.census[health] }) }
    pairs += [
      ("isolated", whole(\.census.isolated)), ("total_cases", whole(\.totalCases)),
      ("total_dead", whole(\.totalDead)),
      ("r", status?.reproductionNumber.map(JSON.number) ?? .null),
      ("peak_sick", whole(\.peak.sick)), ("peak_step", whole(\.peak.step)),
      ("output", .array(output.map(JSON.string))), ("warnings", .array(warnings.map(JSON.string))),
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
