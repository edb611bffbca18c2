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
  private let parse: @Sendable (String) throws(Refusal) -> RuleChange

  init<Value>(
    _ name: String, _ label: String, aliases: [String] = [],
    _ path: any KeyPath<Rule, Value> & Sendable,
    _ change: @escaping @Sendable (Value) -> RuleChange, _ format: ValueFormat<Value>,
    _ summary: String
  ) {
    self.init(
      name, label, aliases: aliases, reading: { $0[keyPath: path] }, change, format, summary)
  }

  init<Value>(
    _ name: String, _ label: String, aliases: [String] = [],
    reading read: @escaping @Sendable (Rule) -> Value,
    _ change: @escaping @Sendable (Value) -> RuleChange, _ format: ValueFormat<Value>,
    _ summary: String
  ) {
    (self.name, self.label) = (name, label)
    position = { format.position(of: read($0)) }
    self.aliases = aliases
    self.summary = summary
    placeholder = format.placeholder
    words = format.words
    value = { format.text(read($0)) }
    current = { change(read($0)) }
    nudge = { change(format.nudged(read($0), up: $1)) }
    parse = { text throws(Refusal) in change(try format.parse(text)) }
  }

  /// `capacity`, with whom it is for.
  var keepingWhomItIsFor: Setting {
    var whole: Setting = self
    whole.value = { [value] in value($0) + ($0.capacityFor.map { " for " + $0 } ?? "") }
    whole.current = { .capacity($0.capacity, for: $0.capacityFor) }
    whole.nudge = { [nudge] in
      let amount: Amount? = nudge($0, $1).applied(to: $0).capacity
      return .capacity(amount, for: amount == nil ? nil : $0.capacityFor)
    }
    return whole
  }

  package var defaultValue: String { value(Rule()) }

  package func change(to text: String) throws(Refusal) -> RuleChange {
    if let scaled: RuleChange = try RuleChange(scaling: name, parsing: text) { return scaled }
    return try parse(text)
  }

  /// Whether it only stands for other settings.
  package var isShorthand: Bool { name == "mixing" || name == "disease" }

  /// The name and value, as `set` takes them.
  package func text(in rule: Rule) -> String {
    current(rule).scaledForm?.text ?? "\(name) \(value(rule))"
  }

  package static func named(_ name: String) -> Setting? {
    let name = name.replacingSpaces
    return all.first { $0.name == name || $0.aliases.contains(name) }
  }

  static func change(named name: String, to value: String) throws(Refusal) -> RuleChange {
    guard let setting = named(name) else {
      if name == "susceptibility" || name == "escape",
        let scaled: RuleChange = try RuleChange(scaling: name, parsing: value)
      {
        return scaled
      }
      let advice = Spelling.advice(
        for: name, among: CommandEntry.settingNames,
        otherwise: Glossary.advice(insteadOf: name) ?? "'set' alone lists them.")
      throw Refusal("\(name.quoted) is not a setting. \(advice)")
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
        && ($0.name != "chance" || rule.r0 == nil)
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
    if case .meets = self { "meets" } else { setting?.name ?? "defaults" }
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

  private var setting: Setting? {
    if let (setting, _) = scaledForm { return setting }
    if case .capacity = self { return Setting.named("capacity") }
    let rule = applied(to: Rule())
    return Setting.all.first { $0.current(rule) == self }
  }
}
