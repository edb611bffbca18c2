import Epidemic
import Runs

/// The settings that are no row of the table: those for a tag, a subgroup, a variant or a pair of subgroups.
extension Setting {
  /// Every setting that either rule gives a value: the table's, and these.
  package static func all(in rules: Rule...) -> [Setting] { all(in: rules) }

  package static func all(in rules: [Rule]) -> [Setting] {
    var seen: Set<String> = []
    let scalings = rules.flatMap(\.scalings).filter {
      seen.insert($0.trait.rawValue + " " + $0.tag).inserted
    }
    .map { Setting($0.trait, for: $0.tag) }
    var done: Set<SubgroupPair> = []
    let pairs = SubgroupPair.inOrder(Set(rules.flatMap(\.pairScalings.keys))).compactMap {
      (pair: SubgroupPair) -> Setting? in
      let isBothWays = rules.allSatisfy {
        $0.pairScalings[pair] == $0.pairScalings[pair.reversed]
      }
      done.insert(pair)
      return isBothWays && pair != pair.reversed && done.contains(pair.reversed)
        ? nil : Setting(pair, isBothWays: isBothWays)
    }
    return all + scalings
      + (rules.contains { $0.chanceMultiplier != Scaling.unit } ? [chanceMultiplier] : []) + pairs
      + Set(rules.flatMap(\.routeChances.keys)).sorted().map(Setting.init(ownChanceOn:))
      + Set(rules.flatMap(\.routeScalings.keys)).sorted().map(Setting.init(chanceOn:))
      + Set(rules.flatMap(\.escapes.keys)).sorted().map(Setting.init(escapeFor:))
  }

  init(_ trait: Scaling.Trait, for tag: String) {
    self.init(
      trait.rawValue, "\(tag): \(trait.rawValue)", whom: "for " + tag,
      reading: {
        $0.scalings.first { $0.trait == trait && $0.tag == tag }?.millionths ?? Scaling.unit
      }, { .scaling(Scaling(trait, millionths: $0, for: tag)) }, .multiplier,
      "Multiplies \(trait.meaning) for \(tag).")
  }

  init(_ pair: SubgroupPair, isBothWays: Bool) {
    let ends = "\(pair.from ?? "others") \(isBothWays ? "and" : "to") \(pair.to ?? "others")"
    let words = (isBothWays ? "between " : "from ") + ends
    self.init(
      "chance", ends, whom: words, reading: { $0.pairScalings[pair] ?? Scaling.unit },
      { .pairScaling(pair, millionths: $0, isBothWays: isBothWays) }, .multiplier,
      "Multiplies the chance of every contact \(words).")
  }

  init(chanceOn route: String) {
    self.init(
      "chance scaled", route + ": scaled", whom: "on " + route,
      reading: { $0.routeScalings[route] ?? Scaling.unit },
      { .routeScaling(route, millionths: $0) },
      .multiplier, "Multiplies the chance that \(route) infects someone.")
  }

  fileprivate static let layerChance: ValueFormat<Chance?> = ValueFormat.chance.or(
    "off", isHighest: false)

  init(ownChanceOn layer: String) {
    self.init(
      "chance", layer + ": chance", whom: "on " + layer, reading: { $0.routeChances[layer] },
      { .routeChance(layer, $0) }, Self.layerChance,
      "The chance that a link of \(layer) infects in a step.",
      note: {
        $0.rule.routeScalings[layer].map { _ in "It is still scaled: 'set chance x1 on \(layer)'." }
      })
  }

  fileprivate static let escape: ValueFormat<(Chance, Bool)> = ValueFormat.chance.perhapsFollowed(
    by: "replacing")

  init(escapeFor variant: String) {
    self.init(
      "escape", variant + ": escape", whom: "for " + variant,
      reading: { ($0.escapes[variant] ?? .never, $0.replacingVariants.contains(variant)) },
      { .escape($0.0, for: variant, isReplacing: $0.1) }, Self.escape,
      "The share of its chance with which \(variant) infects the vaccinated, and those of the recovered who have not had it.",
      note: { status in
        variant == Variants.original || status.variants.contains { $0.name == variant }
          ? nil : "No one has that variant yet: 'infect random 5 as \(variant)' starts it."
      })
  }

  static let chanceMultiplier: Setting = Setting(
    "chance for everyone", "Everyone: chance", \.chanceMultiplier, .multiplier,
    "Multiplies everyone's chance to infect, on top of r0.")
}

extension RuleChange {
  /// Reads `x0.5 for masked` and its like. `nil` if the text is no attempt at one.
  init?(scaling name: String, parsing text: String) throws(Refusal) {
    let words = text.cleaned.split(separator: " ").map(String.init)
    let rest = Array(words.drop { !["for", "from", "between", "on"].contains($0) })
    let amount = words.dropLast(rest.count).joined(separator: " ")
    let trait = Scaling.Trait(rawValue: name)
    let isMultiplier = words.first?.first.map(ValueFormat.timesSigns.contains) == true
    guard
      !rest.isEmpty && words != ["for", "ever"] || trait == .susceptibility || name == "escape"
        || isMultiplier && trait != nil
    else { return nil }
    let target = rest.count == 2 && rest[0] == "for" ? try Names.parse(rest[1]) : nil
    let multiplier = amount.filter { $0 != " " }
    if name == "escape" {
      guard let target else {
        throw Refusal("An escape is for one variant. Use 'set escape 40% for NAME'.")
      }
      let (chance, isReplacing) = try Setting.escape.parse(amount)
      self = .escape(chance, for: target, isReplacing: isReplacing)
    } else if name == "capacity", let target {
      self = .capacity(try ValueFormat<Amount?>.capacity.parse(amount), for: target)
    } else if rest.first == "on" {
      guard name == "chance", rest.count == 2 else {
        throw Refusal(
          "Use 'set chance x0.5 on water', or for a layer also 'set chance 7% on home'.")
      }
      let route = try Layer.parseName(rest[1])
      self =
        isMultiplier
        ? .routeScaling(route, millionths: try ValueFormat.multiplier.parse(multiplier))
        : .routeChance(route, try Setting.layerChance.parse(amount))
    } else if let trait {
      let millionths = try? ValueFormat.multiplier.parse(multiplier)
      self = try Self.scaling(trait, by: millionths, for: target, words: rest)
    } else {
      throw Refusal(
        "\(name.quoted) is the same for everyone. A tag can scale \(Scaling.Trait.words.listed(joinedBy: "and"))."
      )
    }
  }

  private static func scaling(
    _ trait: Scaling.Trait, by millionths: Int?, for target: String?, words: [String]
  ) throws(Refusal) -> RuleChange {
    if let millionths, let target {
      return .scaling(Scaling(trait, millionths: millionths, for: target))
    }
    if let millionths, trait == .chance, words.isEmpty {
      return .assign(\.chanceMultiplier, millionths)
    }
    let multiplier =
      millionths.map(ValueFormat.multiplier.text) ?? (trait == .fatality ? "x10" : "x0.5")
    guard let first = words.first, first != "for" else {
      throw Refusal(
        "A setting is scaled for one tag, by x0 to x1000. Use 'set \(trait.rawValue) \(multiplier) for \(words.dropFirst().first.flatMap { try? Names.parseTag($0) } ?? "NAME")'."
      )
    }
    guard let millionths, trait == .chance, words.count == 4,
      words[2] == (first == "from" ? "to" : "and")
    else {
      throw Refusal(
        "Use 'set chance \(multiplier) from A to B' or 'set chance \(multiplier) between A and B'. A and B are subgroups, or 'others'."
      )
    }
    let ends: [String?] = try [words[1], words[3]].map { (word: String) throws(Refusal) in
      word == "others" ? nil : try Names.parseSubgroup(word)
    }
    return .pairScaling(
      SubgroupPair(from: ends[0], to: ends[1]), millionths: millionths,
      isBothWays: first == "between")
  }
}

extension Scaling.Trait {
  var meaning: String {
    switch self {
    case .chance: "how likely their contacts are to infect others"
    case .susceptibility: "how likely a contact is to infect them"
    case .infectionFactor: "their contacts"
    case .travel: "how likely their contacts are to travel"
    case .isolate: "how likely they are to be found"
    case .fatality: "how likely their illness is to end in death"
    case .silent: "how likely their illness is to be silent"
    case .trace: "how likely they are to be traced"
    }
  }
}
