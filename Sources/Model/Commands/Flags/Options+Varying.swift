import Epidemic

/// The flags that `--vary` can stand in for: the group's size and every setting.
extension Options {
  private static let groupSizeFlag: String = "group-size"

  package static var variableFlags: [String] { [groupSizeFlag] + Setting.all.map(\.name) }

  /// Whether a scenario may run otherwise under these than it does alone.
  package var changesTheOutbreak: Bool {
    seed != nil || groupSize != nil || engine != nil || subgroups != nil || meets != nil
      || !settings.isEmpty || !scenario.values.isEmpty
  }

  /// The flag that a name means, however it is spelt.
  package static func variableFlag(named name: String) -> String? {
    [groupSizeFlag, "groupsize"].contains(name.replacingSpaces)
      ? groupSizeFlag : Setting.named(name)?.name
  }

  /// Whether two flags set one thing, as `r0` and `chance` do.
  package static func clash(_ one: String, _ other: String) -> Bool {
    one == other || Set([one, other]) == ["r0", "chance"]
  }

  /// The flag among these that clashes with one.
  package func flag(clashingWith flag: String) -> String? {
    if flag == Self.groupSizeFlag { return groupSize == nil ? nil : flag }
    return settings.first { $0.name == flag || $0 != .r0(nil) && Self.clash($0.name, flag) }?.name
  }

  /// As if its flag had been given last.
  package mutating func vary(_ name: String, to value: String) throws(Refusal) {
    guard Self.variableFlag(named: name) != Self.groupSizeFlag else {
      groupSize = try Field.parseGroupSize(value)
      return
    }
    let change = try Setting.change(named: name, to: value)
    add(change)
    sweep.varied.append(change.name)
  }

  /// A shorthand goes before the plain settings, so that they refine it in any order.
  mutating func add(_ change: RuleChange) {
    let firstPlain: Int? = change.isShorthand ? settings.firstIndex { !$0.isShorthand } : nil
    settings.insert(change, at: firstPlain ?? settings.count)
  }
}
