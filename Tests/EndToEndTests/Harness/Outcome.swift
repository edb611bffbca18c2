/// What a finished process leaves.
struct Outcome: Equatable {
  /// As a shell reports it: 128 + n after signal n.
  let status: Int32
  let output: String
  let errors: String

  /// The pairs in the last line that `status` printed.
  var report: [String: String] { output.report }
}

extension String {
  var lines: [String] { split(separator: "\n").map(String.init) }
  var words: [String] { split(separator: " ").map(String.init) }

  /// The pairs in the last line that `status` printed.
  var report: [String: String] {
    let pairs = (lines.last { $0.hasPrefix("step=") } ?? "").words.map { $0.split(separator: "=") }
    return Dictionary(pairs.map { (String($0[0]), String($0[$0.count - 1])) }) { $1 }
  }
}
