/// The counts of the equations, which are not whole. A run's other figures have them rounded.
package struct Decimals: Equatable, Sendable {
  /// They are printed to thousandths, so this many people are no one.
  package static var least: Double { 0.0005 }

  /// In one piece, since every step of every run has room for them.
  private var numbers: [Double] = Array(repeating: 0, count: 15)

  /// The sick include the isolated.
  package subscript(look: DisplayState) -> Double {
    get { numbers[look.rawValue] }
    set { numbers[look.rawValue] = newValue }
  }

  package subscript(total flow: Flow) -> Double {
    get { numbers[7 + flow.rawValue] }
    set { numbers[7 + flow.rawValue] = newValue }
  }

  package subscript(new flow: Flow) -> Double {
    get { numbers[10 + flow.rawValue] }
    set { numbers[10 + flow.rawValue] = newValue }
  }

  /// The most who were sick at the end of a step or an edit.
  package var peak: (sick: Double, step: Int) {
    get { (numbers[13], Int(numbers[14])) }
    set {
      numbers[13] = newValue.sick
      numbers[14] = Double(newValue.step)
    }
  }

  package var people: Double { numbers.prefix(Health.allCases.count).reduce(0, +) }
}
