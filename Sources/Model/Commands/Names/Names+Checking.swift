import Epidemic
import Runs

/// Which names a run can take.
extension Names {
  /// Refuses a word that was read as a name, if it is none of these.
  package static func check(_ name: String, among known: Set<String>) throws(Refusal) {
    guard !known.contains(name) else { return }
    let advice =
      Glossary.advice(onCount: name)
      ?? Spelling.advice(
        for: name,
        among: known.sorted() + AreaParser.keywords
          + Metric.all.filter(\.areas.isEmpty).map(\.name),
        otherwise: AreaParser.forms)
    throw Refusal("\(name.quoted) is not an area\(known.isEmpty ? "" : " or a tag"). \(advice)")
  }

  package static func checkRoom(for tags: Set<String>) throws(Refusal) {
    guard tags.count > Scaling.mostTags else { return }
    throw Refusal(
      "A run has at most \(Scaling.mostTags) tags. Use one of them again, or 'undo' or 'reset'.")
  }

  /// For a name in an area. `later` has those that the scenario in hand brings in further on.
  package func check(_ name: String, alsoKnowing later: Set<String>) throws(Refusal) {
    guard role(of: name) == nil, !tags.contains(name) else { return }
    if let full = subgroups?.name(for: name) {
      throw Refusal("\(name.quoted) is the code of \(full). Use that name.")
    }
    try Self.check(name, among: all.subtracting([Variants.original]).union(orphans).union(later))
  }

  /// Refuses an event that would give a name a second role, or bring in one too many.
  package func check(_ event: Journal.Event, alsoKnowing later: Set<String>) throws(Refusal) {
    if let edit = event.edit { try check(edit) }
    if let change = event.change {
      try check(change.applied(to: Rule()), knowing: tags.union(variants).union(later))
    }
    switch event.change {
    case .escape(_, let name, _): try check(name, canBe: .variant)
    case .scaling(let scaling) where model.names.contains(scaling.tag):
      throw Self.notScaled(scaling.tag)
    case .routeScaling(let name, _) where !model.routeNames.contains(name):
      throw Refusal(
        name, isNot: "a pool, a vector or a layer", among: model.routeNames,
        otherwise: "Add one first.")
    case .routeChance(let name, _): try model.checkIsLayer(name)
    case .scaling(let scaling)
    where scaling.trait == .susceptibility && variants.contains(scaling.tag):
      throw Refusal(
        "The healthy have no variant. Use 'set chance' with \(scaling.tag), or 'set escape'.")
    default: break
    }
    if let name = event.ownTag, !isTaken(name) { try Self.checkRoom(for: tags.union([name])) }
  }

  private func check(_ edit: Edit) throws(Refusal) {
    if let name = edit.treatment.tagName { try check(name, canBe: .tag) }
    if let name = edit.variant, role(of: name) != .variant {
      try check(name, canBe: .variant)
      let others = variants.subtracting([Variants.original]).sorted()
      guard others.count < Variants.most else {
        throw Refusal(
          "A run has at most \(Variants.most) variants besides the original. "
            + "Use \(others.listed(joinedBy: "or")) again, or 'undo' or 'reset'.")
      }
    }
    if let name = edit.treatment.destination, !model.allStateNames.contains(name) {
      let advice = "Add it first: 'state \(name) is sick'."
      throw Refusal(name, isNot: "a state", among: model.allStateNames, otherwise: advice)
    }
    for name in edit.areas.flatMap(\.tagNames) { try checkIsNoStock(name) }
  }

  package func checkIsNoStock(_ name: String) throws(Refusal) {
    guard let role = role(of: name), role == .pool || role == .vector else { return }
    throw Refusal(
      "\(name.quoted) is a \(role), and not people. It is a count alone or in one subgroup, as in 'chart \(name)'."
    )
  }

  /// Refuses a model whose names have another role, or that lacks a state which people are moved to.
  package func checkModel() throws(Refusal) {
    for name in model.names {
      guard let role = role(of: name), [.tag, .variant, .subgroup].contains(role) else { continue }
      throw Refusal("\(name.quoted) is a \(role) in this run. Use another name for one of them.")
    }
    if let name = destinations.subtracting(model.allStateNames).min() {
      throw Refusal("This run moves people to \(name.quoted). Use 'reset' first.")
    }
  }

  private static func notScaled(_ name: String) -> Refusal {
    Refusal(
      "'for' takes a tag, a subgroup or a variant. For a state use 'state \(name): spreads x0.5', and for a pool or a vector 'set chance x0.5 on \(name)'."
    )
  }

  package func check(_ new: Subgroups) throws(Refusal) {
    for name in new.names { try check(name, canBe: .subgroup) }
  }

  /// Refuses a pair that is not of subgroups, and a capacity for no one. `known` has the tags and variants.
  package func check(_ rule: Rule, knowing known: Set<String>) throws(Refusal) {
    for name in SubgroupPair.inOrder(rule.pairScalings.keys).flatMap(\.names)
    where role(of: name) != .subgroup {
      throw subgroups?.unknown(name)
        ?? Refusal(
          "'from' and 'between' are for subgroups, and there are none. Make them first, or use 'for' with a tag."
        )
    }
    if let name = rule.scalings.map(\.tag).first(where: model.names.contains) {
      throw Self.notScaled(name)
    }
    if let name = rule.capacityFor, role(of: name) != .state {
      try Self.check(name, among: known.union(subgroups?.names ?? []))
    }
    for name in rule.escapes.keys.sorted() where role(of: name) == .subgroup {
      try check(name, canBe: .variant)
    }
  }

  private func check(_ name: String, canBe wanted: Role) throws(Refusal) {
    guard let role = role(of: name), role != wanted else { return }
    throw Refusal(
      "\(name.quoted) is a \(role), and so cannot be a \(wanted) too. Use another name"
        + (role == .state ? ", or 'move AREA to \(name)'." : "."))
  }
}
