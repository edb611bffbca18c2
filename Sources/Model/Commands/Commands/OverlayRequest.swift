import Runs

/// What `overlay` asks for.
package enum OverlayRequest: Equatable, Sendable {
  case off
  case solution(Overlays.Solution)
  case data(name: String, DataOptions, Reporting = Reporting())

  init(_ given: Arguments) throws(Refusal) {
    let name = try given.fileName()
    let solution = Overlays.Solution(rawValue: name.cleaned)
    if name.cleaned == "off" || solution != nil {
      guard given.words.count == 1 else {
        throw Refusal("'overlay \(name.cleaned)' takes no options. Those are for a file of counts.")
      }
      self = solution.map(Self.solution) ?? .off
      return
    }
    var reporting = Reporting()
    var rest = Array(given.words.dropFirst())
    for (word, value) in rest.compactMap(\.sides) {
      try Refusal.naming(word.cleaned.quoted) {
        _ = try Choice.index(of: word.cleaned, among: DataOptions.Name.words + Reporting.Name.words)
        if let option = Reporting.Name(rawValue: word.cleaned) {
          try reporting.set(option, to: value)
        }
      }
    }
    rest.removeAll { Reporting.Name.words.contains($0.sides?.name.cleaned ?? "") }
    self = .data(name: name, try DataOptions(pairs: rest), reporting)
  }
}
