import Commands

/// Writes figures that stand together alike: to a tenth, unless one of them is large.
struct FigureFormat {
  let largest: Double

  func text(_ value: Double?) -> String {
    guard let value else { return "-" }
    guard largest < 1_000 else { return Int(value.rounded()).grouped }
    let tenths: Int = Int((value * 10).rounded())
    return (tenths < 0 ? "-" : "") + "\(abs(tenths) / 10).\(abs(tenths) % 10)"
  }
}
