import Commands
import Sweep

extension Estimate {
  /// `name=value` pairs for scripts.
  func line(names: [String]) -> String {
    pairs(names: names).map { "\($0)=" + ($1.contains(" ") ? "\"\($1)\"" : $1) }.joined(
      separator: " ")
  }

  /// The same with numbers as numbers, and a percentage as its share.
  func json(names: [String]) -> [(key: String, value: JSON)] {
    pairs(names: names).map { name, text in
      (
        name,
        Int(text).map { JSON($0) } ?? RangeNumber(text).map { .number($0.value) } ?? .string(text)
      )
    }
  }

  private func pairs(names: [String]) -> [(name: String, value: String)] {
    var pairs: [(name: String, value: String)] = []
    for (name, (value, bounds)) in zip(names, zip(values, bounds)) {
      pairs.append((name, value))
      if let bounds { pairs += [(name + "_low", bounds.low), (name + "_high", bounds.high)] }
    }
    return pairs + [("from", "\(from)"), ("rmse", error.rough), ("total_cases", "\(totalCases)")]
  }
}

extension Double {
  /// To one place, or to two if it is small.
  var rough: String {
    Int((min(self, 1e16) * (self < 10 ? 100 : 10)).rounded()).decimal(places: self < 10 ? 2 : 1)
  }
}
