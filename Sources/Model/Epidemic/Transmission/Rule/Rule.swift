/// Everything that decides how the infection spreads and runs its course.
package struct Rule: Hashable, Sendable {
  package enum Neighbours: CaseIterable, Sendable { case four, eight }
  package enum Contacts: CaseIterable, Sendable { case upTo, atLeastOne, exactly }
  package enum Targets: CaseIterable, Sendable { case healthy, anyone }
  package enum Durations: CaseIterable, Sendable { case fixed, random }
  package enum Mixing: CaseIterable, Sendable { case grid, wellMixed }

  package static let infectionFactors: ClosedRange<Int> = 1...1_000
  package static let longestDuration: Thousandths = 10_000
  package static let longestLifespan: Int = 100_000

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
  /// The tag or subgroup whose sick alone count against it.
  package var capacityFor: String? = nil
  /// The chance that a contact which travels leaves its subgroup. `nil` is off.
  package var away: Chance? = nil
  package var meets: MeetsTable? = nil
  /// In millionths, here and in `pairScalings`: it scales everyone's chance, on top of `r0`.
  package var chanceMultiplier: Int = Scaling.unit
  /// None multiplies by 1.
  package var pairScalings: [SubgroupPair: Int] = [:]
  package var lifespan: Int? = nil
  package var seasons: Chance = .never
  package var year: Int = 365
  package var protectedFor: Thousandths? = nil
  package var symptomsAfter: Int = 0
  package var silent: Chance = .never
  package var trace: Chance = .never
  package var traceDelay: Int = 0
  /// By variant. None is 0%.
  package var escapes: [String: Chance] = [:]
  /// What `chance` was worked out from, if it was.
  package var r0: Thousandths? = nil
  /// In order of tag and then of setting, with none that multiplies by 1.
  package private(set) var scalings: [Scaling] = []

  package init(infectionFactor: Int = 3) {
    self.infectionFactor = infectionFactor
  }

  /// Whether people can catch it again and again, so that an outbreak need never end.
  package var canGoOnForever: Bool {
    sickFor != nil && (immuneFor != nil || !escapes.isEmpty) && canBeSurvived || lifespan != nil
      || protectedFor != nil
  }

  /// Every tag, subgroup or variant that it names.
  package var names: Set<String> {
    Set(
      scalings.map(\.tag) + pairScalings.keys.flatMap(\.names) + escapes.keys
        + [capacityFor].compactMap { $0 })
  }

  /// Those who count against the capacity.
  package var patients: Count {
    .people([capacityFor.map { .chain(.state(.sick), [.in(.tag($0))]) } ?? .state(.sick)])
  }

  /// The rule for a new world: with no `meets` table, and nothing about some subgroups that are gone.
  package func forgetting(_ gone: Set<String>) -> Rule {
    var rule: Rule = self
    rule.scalings.removeAll { gone.contains($0.tag) }
    rule.pairScalings = pairScalings.filter { gone.isDisjoint(with: $0.key.names) }
    if capacityFor.map(gone.contains) == true { (rule.capacity, rule.capacityFor) = (nil, nil) }
    return RuleChange.meets(nil).applied(to: rule)
  }

  /// Whether it is the same for everyone and in every step, and traces no one.
  var isPlain: Bool {
    seasons == .never && chanceMultiplier == Scaling.unit && trace == .never && silent == .never
      && symptomsAfter == 0
      && escapes.isEmpty && scalings.isEmpty
  }

  /// The states that the rule alone can put people in.
  package var states: Set<Health> {
    var states: Set<Health> = [.healthy, .sick, stateOnCatching]
    if sickFor != nil, canBeSurvived { states.insert(stateOnRecovering) }
    if sickFor != nil, fatality != .never { states.insert(.dead) }
    return states
  }

  /// How many contacts a sick person makes in a step, on average, if neighbours do not run out.
  package var meanContacts: Double { Double(twiceMeanContacts) / 2 }

  /// The share of contacts that a `meets` table leaves to carry an outbreak on.
  package var usedShare: Double {
    guard let meets, away == nil else { return 1 }
    return 1 - travel.value + travel.value * meets.usedShare
  }

  /// `nil` if there is no `r0`, or it cannot be had.
  package var chanceForR0: Chance? {
    guard let r0, let sickFor else { return nil }
    let exposure = twiceMeanContacts * sickFor.count
    if case let share:Double = usedShare, share < 1 {
      let chance: Double = Double(2 * r0.count) / (Double(exposure) * share)
      return chance <= 1 ? Chance(billionths: Int((chance * Double(Chance.scale)).rounded())) : nil
    }
    guard 2 * r0.count <= exposure else { return nil }
    return Chance(billionths: (2 * r0.count * Chance.scale + exposure / 2) / exposure)
  }

  /// Whether they differ in nothing that an outbreak follows.
  func spreads(like other: Rule) -> Bool {
    var same: Rule = self
    (same.r0, same.capacity, same.capacityFor) = (other.r0, other.capacity, other.capacityFor)
    return same == other
  }

  var stateOnCatching: Health { incubation > 0 ? .exposed : .sick }
  var stateOnRecovering: Health { immuneFor == 0 ? .healthy : .recovered }
  var hasTravel: Bool { travel != .never }
  var reachesBeyondHealthyNeighbours: Bool { hasTravel || !escapes.isEmpty }

  /// How long someone entering a state stays in it; `nil` is for ever.
  func stay(in health: Health) -> StateDuration? {
    let mean: Thousandths? =
      switch health {
      case .exposed: incubation
      case .sick: sickFor
      case .recovered: immuneFor
      case .vaccinated: protectedFor
      case .healthy, .dead: nil
      }
    return mean.map { StateDuration(mean: $0, isRandom: durations == .random) }
  }

  var stays: [StateDuration] { Health.allCases.compactMap(stay) }
  var longestTimer: Int { stays.map(\.longest).max() ?? 0 }

  /// Whether people who fall ill together can part ways.
  var sendsPeopleDifferentWays: Bool {
    stays.contains { $0.common == nil } || isolate != .never || lifespan != nil || !isPlain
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
