import Commands

struct Options {
  struct Misuse: Error, CustomStringConvertible {
    let problem: String

    var description: String {
      "\(problem) Usage: Benchmarks [--full] [--only NAME]"
    }
  }

  var isFull = false
  var only: String?
  /// Set when this program runs itself: see `Isolated`.
  var isolated: String?

  init(_ arguments: ArraySlice<String>, names: [String]) throws {
    var rest = arguments
    while let flag = rest.popFirst() {
      func value() throws -> String {
        guard let value = rest.popFirst() else { throw Misuse(problem: "\(flag) needs a value.") }
        return value
      }
      switch flag {
      // Once it named the Numba script, which is now part of the project.
      case "--baseline": _ = try value()
      case "--full": isFull = true
      case "--only": only = try value()
      case Isolated.flag: isolated = try value()
      default: throw Misuse(problem: "There is no option \(flag).")
      }
    }
    if let only, !names.contains(only) {
      throw Misuse(problem: "--only takes one of: \(names.joined(separator: ", ")).")
    }
  }
}
