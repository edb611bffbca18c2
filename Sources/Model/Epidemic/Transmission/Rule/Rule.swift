/// Everything that decides how the infection spreads and runs its course.
package struct Rule: Hashable, Sendable {
  package enum Neighbours: CaseIterable, Sendable { case four, eight }
  package enum Contacts: CaseIterable, Sendable { case upTo, atLeastOne, exactly }
  package enum Targets: CaseIterable, Sendable { case healthy, anyone }
  package enum Durations: CaseIterable, Sendable { case fixed, random }
  package enum Mixing: CaseIterable, Sendable { case grid, wellMixed }

  package static let infectionFactors: ClosedRange<Int> = 1...1_000
  package static let longestDuration: Thousandths = 10_000

  package var infectionFactor: Int
  package var neighbours: Neighbours = .eight
  package var contacts: Contacts = .upTo
  package var targets: Targets = .healthy
  package var chance: Chance = .always
  package var travel: Chance = .never
  package var incubation: Thousandths = 0
  /// `nil` is for ever, here and in `immuneFor`.
  package var sickFor: Thousandths? = nil
  package var fatality: Chance = .never
  package var immuneFor: Thousandths? = nil
  package var durations: Durations = .fixed
  package var isolate: Chance = .never
  package var capacity: Amount? = nil
  /// What `chance` was worked out from, if it was.
  package var r0: Thousandths? = nil
  /// In order of tag and then of setting, with none that multiplies by 1.
  package private(set) var scalings: [Scaling] = []

  package init(infectionFactor: Int = 3) {
    self.infectionFactor = infectionFactor
  }

  /// Whether people can catch it again and again, so that an outbreak need never end.
  package var canGoOnForever: Bool { sickFor != nil && immuneFor != nil && canBeSurvived }

  /// The states that the rule alone can put people in.
  package var states: Set<Health> {
    var states: Set<Health> = [.healthy, .sick, stateOnCatching]
    if sickFor != nil, canBeSurvived { states.insert(stateOnRecovering) }
    if sickFor != nil, fatality != .never { states.insert(.dead) }
    return states
  }

  /// How many contacts a sick person makes in a step, on average, if neighbours do not run out.
  package var meanContacts: Double { Double(twiceMeanContacts) / 2 }

  /// `nil` if there is no `r0`, or it cannot be had.
  package var chanceForR0: Chance? {
    guard let r0, let sickFor else { return nil }
    let exposure = twiceMeanContacts * sickFor.count
    guard 2 * r0.count <= exposure else { return nil }
    return Chance(billionths: (2 * r0.count * Chance.scale + exposure / 2) / exposure)
  }

  /// Whether they differ in nothing that an outbreak follows.
  func spreads(like other: Rule) -> Bool {
    var same: Rule = self
    (same.r0, same.capacity) = (other.r0, other.capacity)
    return same == other
  }

  var stateOnCatching: Health { incubation > 0 ? .exposed : .sick }
  var stateOnRecovering: Health { immuneFor == 0 ? .healthy : .recovered }
  var hasTravel: Bool { travel != .never }

  /// How long someone entering a state stays in it; `nil` is for ever.
  func stay(in health: Health) -> StateDuration? {
    let mean: Thousandths? =
      switch health {
      case .exposed: incubation
      case .sick: sickFor
      case .recovered: immuneFor
      case .healthy, .vaccinated, .dead: nil
      }
    return mean.map { StateDuration(mean: $0, isRandom: durations == .random) }
  }

  var stays: [StateDuration] { [.exposed, .sick, .recovered].compactMap(stay) }
  var longestTimer: Int { stays.map(\.longest).max() ?? 0 }

  /// Whether people who fall ill together can part ways.
  var sendsPeopleDifferentWays: Bool {
    stays.contains { $0.common == nil } || isolate != .never
      || fatality != .never && (fatality != .always || canBeSurvived)
  }

  mutating func scale(by new: Scaling) {
    scalings.removeAll(where: new.isSameSetting)
    if new.millionths != Scaling.unit { scalings.append(new) }
    scalings.sort { ($0.tag, $0.trait.rawValue) < ($1.tag, $1.trait.rawValue) }
  }

  private var canBeSurvived: Bool {
    fatality != .always
      || scalings.contains { $0.trait == .fatality && $0.millionths < Scaling.unit }
  }

  private var twiceMeanContacts: Int {
    switch contacts {
    case .upTo: infectionFactor
    case .atLeastOne: infectionFactor + 1
    case .exactly: 2 * infectionFactor
    }
  }
}
