import Epidemic

/// One part of the rule that `set` and a flag can change.
package struct Setting: Sendable {
  package let name: String
  /// What the settings panel calls it.
  package let label: String
  package let aliases: [String]
  package let placeholder: String
  package let words: [String]
  package let summary: String
  package private(set) var value: @Sendable (Rule) -> String
  /// The change that gives it the value it has in a rule.
  package private(set) var current: @Sendable (Rule) -> RuleChange
  /// The change to the next value up or down.
  package private(set) var nudge: @Sendable (Rule, _ up: Bool) -> RuleChange
  /// Where its value lies in its range, from 0 to 1.
  package let position: @Sendable (Rule) -> Double
  /// What else it needs if it is to act, in a run in which it has just been set.
  package let note: @Sendable (Status) -> String?
  private var path: (any PartialKeyPath<Rule> & Sendable)?
  /// What follows its value, if it is only for some: `for masked`.
  private let whom: String?
  private let parse: @Sendable (String) throws(Refusal) -> RuleChange

  /// One that is a property of the rule, as most are.
  init<Value: Hashable>(
    _ name: String, _ label: String, aliases: [String] = [],
    _ path: any WritableKeyPath<Rule, Value> & Sendable, _ format: ValueFormat<Value>,
    _ summary: String, note: @escaping @Sendable (Status) -> String? = { _ in nil }
  ) {
    self.init(
      name, label, aliases: aliases, reading: { $0[keyPath: path] }, { .assign(path, $0) }, format,
      summary, note: note)
    self.path = path
  }

  init<Value>(
    _ name: String, _ label: String, aliases: [String] = [], whom: String? = nil,
    reading read: @escaping @Sendable (Rule) -> Value,
    _ change: @escaping @Sendable (Value) -> RuleChange, _ format: ValueFormat<Value>,
    _ summary: String, note: @escaping @Sendable (Status) -> String? = { _ in nil }
  ) {
    self.name = whom.map { "\(name) \($0)" } ?? name
    self.label = label
    self.aliases = aliases
    self.whom = whom
    self.summary = summary
    self.note = note
    placeholder = format.placeholder
    words = format.words
    value = { format.text(read($0)) }
    current = { change(read($0)) }
    nudge = { change(format.nudged(read($0), up: $1)) }
    position = { format.position(of: read($0)) }
    parse = { text throws(Refusal) in change(try format.parse(text)) }
  }

  /// `capacity`, with whom it is for.
  var keepingWhomItIsFor: Setting {
    var whole = self
    whole.value = { [value] in value($0) + ($0.capacityFor.map { " for " + $0 } ?? "") }
    whole.current = { .capacity($0.capacity, for: $0.capacityFor) }
    whole.nudge = { [nudge] in
      let amount = nudge($0, $1).applied(to: $0).capacity
      return .capacity(amount, for: amount == nil ? nil : $0.capacityFor)
    }
    return whole
  }

  package var defaultValue: String { value(Rule()) }

  package func change(to text: String) throws(Refusal) -> RuleChange {
    if let scaled = try RuleChange(scaling: name, parsing: text) { return scaled }
    return try parse(text)
  }

  /// Whether it only stands for other settings.
  package var isShorthand: Bool { name == "mixing" || name == "disease" }

  /// The name and value, as `set` takes them.
  package func text(in rule: Rule) -> String {
    "\(name.prefix { $0 != " " }) \(value(rule))" + (whom.map { " " + $0 } ?? "")
  }

  package static func named(_ name: String) -> Setting? { byName[name.replacingSpaces] }

  /// A fit looks settings up for every trial, and a search of the table would copy each that it passes.
  private static let byName: [String: Setting] = Dictionary(
    all.flatMap { setting in ([setting.name] + setting.aliases).map { ($0, setting) } }
  ) { first, _ in first }
  /// Invariant: key paths never change.
  fileprivate nonisolated(unsafe) static let byPath: [AnyKeyPath?: Setting] = Dictionary(
    (all + [chanceMultiplier]).map { ($0.path, $0) }
  ) { first, _ in first }

  static func change(named name: String, to value: String) throws(Refusal) -> RuleChange {
    guard let setting = named(name) else {
      if name == "susceptibility" || name == "escape",
        let scaled = try RuleChange(scaling: name, parsing: value)
      {
        return scaled
      }
      let advice = Glossary.advice(insteadOf: name) ?? "'set' alone lists them."
      throw Refusal(name, isNot: "a setting", among: CommandEntry.settingNames, otherwise: advice)
    }
    return try setting.change(to: value)
  }

  /// The settings of one rule that another does not share.
  package static func differences(of rule: Rule, from other: Rule) -> [String] {
    differing(in: rule, from: other).map { $0.text(in: rule) }
  }

  /// The same as changes, in an order in which they can be made one at a time.
  package static func changes(from old: Rule, to new: Rule) -> [RuleChange] {
    let changes = differing(in: new, from: old).map { $0.current(new) }
    guard old.r0 != nil, new.r0 != old.r0 || changes.count > 1 else { return changes }
    return [.r0(nil)] + changes.filter { $0.name != "r0" }
      + (new.r0 == nil ? [] : [.r0(new.r0, isNominal: new.isR0Nominal)])
  }

  /// A chance that follows from `r0` is left to it.
  private static func differing(in rule: Rule, from other: Rule) -> [Setting] {
    guard rule != other else { return [] }
    return all(in: rule, other).filter {
      !$0.isShorthand && $0.current(rule) != $0.current(other)
        && ($0.name != "chance" || rule.chanceForR0 == nil)
    }
  }

  /// The what-if settings that differ from their defaults.
  package static func changed(in rule: Rule) -> [String] {
    differences(of: rule, from: RuleChange.defaults.applied(to: rule))
  }

  /// Every setting and its value, a line each.
  package static func listing(rule: Rule, period: Period) -> [String] {
    ["period \(period)"]
      + all(in: rule).filter { !$0.isShorthand }.map { setting in
        let isChanged = setting.value(rule) != setting.defaultValue
        return setting.text(in: rule) + (isChanged ? " (default \(setting.defaultValue))" : "")
      }
  }
}

extension RuleChange {
  package var name: String {
    if case .model(let line) = self { return line.subject }
    return setting?.name ?? (self == .defaults ? "defaults" : "meets")
  }

  /// The name and value as `set` takes them, such as `sick-for 5`.
  package var text: String { setting?.text(in: applied(to: Rule())) ?? name }

  /// Whether it sets something that an earlier change had set.
  package func overrides(_ earlier: RuleChange) -> Bool {
    guard self != .defaults else { return earlier.name != Setting.infectionFactor.name }
    return !Set(parts.map(\.subject)).isDisjoint(with: earlier.parts.map(\.subject))
  }

  /// `r0` and `chance` are two ways to set one thing.
  private var subject: String { if case .r0(.some, _) = self { "chance" } else { name } }

  /// Its row of the table, or one made for whom it is for. `defaults`, the `meets` table and the model have none.
  package var setting: Setting? {
    switch self {
    case .assignment: Setting.byPath[path]
    case .capacity: .named("capacity")
    case .r0: .named("r0")
    case .mixing: .named("mixing")
    case .disease: .named("disease")
    case .scaling(let scaling): Setting(scaling.trait, for: scaling.tag)
    case .pairScaling(let pair, _, let isBothWays): Setting(pair, isBothWays: isBothWays)
    case .escape(_, let variant, _): Setting(escapeFor: variant)
    case .routeScaling(let route, _): Setting(chanceOn: route)
    case .routeChance(let layer, _): Setting(ownChanceOn: layer)
    case .defaults, .model: nil
    }
  }
}
