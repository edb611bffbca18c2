/// Everything that decides how the infection spreads and runs its course.
package struct Rule: Hashable, Sendable {
  package enum Neighbours: CaseIterable, Sendable { case four, eight }
  package enum Contacts: CaseIterable, Sendable { case upTo, atLeastOne, exactly }
  package enum Targets: CaseIterable, Sendable { case healthy, anyone }
  package enum Durations: CaseIterable, Sendable { case fixed, random }
  package enum Mixing: CaseIterable, Sendable { case grid, wellMixed }
  package enum Time: CaseIterable, Sendable { case steps, continuous }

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
  package var time: Time = .steps
  /// Whether `time` stays continuous whatever is set, as it does in the equations.
  package var keepsTime: Bool = false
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
  /// The variants whose immunity takes the place of any earlier one.
  package var replacingVariants: Set<String> = []
  package internal(set) var model: OwnModel = OwnModel()
  /// What the layers depend on, if there are any.
  package internal(set) var groupSize: Int = Network.mostPeople
  /// By the name of a layer that has one of its own.
  package var routeChances: [String: Chance] = [:]
  /// In millionths, by the name of a stock or a layer. None multiplies by 1.
  package var routeScalings: [String: Int] = [:]
  /// What `chance` was worked out from, if it was.
  package var r0: Thousandths? = nil {
    didSet { if r0 == nil { isR0Nominal = false } }
  }
  /// Whether `r0` counts every contact that is drawn, even one for which there is no one to meet, and
  /// leaves births out.
  package var isR0Nominal: Bool = false
  /// The subgroups that have no one, through whom no outbreak passes.
  var emptySubgroups: Set<String> = []
  /// In order of tag and then of setting, with none that multiplies by 1.
  package private(set) var scalings: [Scaling] = []

  package init(infectionFactor: Int = 3) {
    self.infectionFactor = infectionFactor
  }

  package var layers: [Layer] { model.layers }

  /// Whether people can catch it again and again, so that an outbreak need never end.
  package var canGoOnForever: Bool { stateTable.canGoOnForever }

  /// Every tag, subgroup or variant that it names.
  package var names: Set<String> {
    Set(
      scalings.map(\.tag) + pairScalings.keys.flatMap(\.names) + escapes.keys
        + [capacityFor].compactMap { $0 })
  }

  /// Those who count against the capacity.
  package var patients: Metric {
    .people([capacityFor.map { .chain(.state(.sick), [.in(.tag($0))]) } ?? .state(.sick)])
  }

  /// The rule for a new world: with no `meets` table, and nothing about some subgroups that are gone.
  package func forgetting(_ gone: Set<String>) -> Rule {
    var rule: Rule = self
    rule.scalings.removeAll { gone.contains($0.tag) }
    rule.pairScalings = pairScalings.filter { gone.isDisjoint(with: $0.key.names) }
    if capacityFor.map(gone.contains) == true { (rule.capacity, rule.capacityFor) = (nil, nil) }
    return rule.with([.assign(\.meets, nil)])
  }

  /// Whether it is the same for everyone and in every step, and traces no one.
  var isPlain: Bool {
    seasons == .never && trace == .never && silent == .never
      && symptomsAfter == 0
      && escapes.isEmpty && !isScaled && !hasOtherRoutes && isOfSettingsInSteps
  }

  /// Whether it has no model of its own, and takes whole steps.
  package var isOfSettingsInSteps: Bool { time == .steps && model.isEmpty }

  /// Whether anything is multiplied, for some or for all.
  var isScaled: Bool {
    !scalings.isEmpty || !pairScalings.isEmpty || chanceMultiplier != Scaling.unit
      || !routeScalings.isEmpty
  }

  /// Whether who stands next to whom plays no part.
  var mixesEveryone: Bool { alwaysTravels && contacts != .atLeastOne && !hasOtherRoutes }

  /// Whether every contact travels, whoever makes it.
  package var alwaysTravels: Bool {
    travel == .always
      && !scalings.contains { $0.trait == .travel && $0.millionths < Scaling.unit }
  }

  /// Whether they differ in nothing that an outbreak follows.
  func spreads(like other: Rule) -> Bool {
    var same: Rule = self
    (same.r0, same.capacity, same.capacityFor) = (other.r0, other.capacity, other.capacityFor)
    same.isR0Nominal = other.isR0Nominal
    return same == other
  }

  var hasTravel: Bool { travel != .never }

  mutating func scale(by new: Scaling) {
    scalings.removeAll { $0.trait == new.trait && $0.tag == new.tag }
    if new.millionths != Scaling.unit { scalings.append(new) }
    scalings.sort { ($0.tag, $0.trait.rawValue) < ($1.tag, $1.trait.rawValue) }
  }
}
