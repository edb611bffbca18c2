import Commands
import Epidemic
import Runs

/// The settings of a script that cannot act. The prompt says so as they are typed.
struct IdleSettings {
  private var given: Set<String>
  private var scaled: Set<String>
  private var isolates: Bool
  private var traces: Bool

  /// `nil` if a line may bring names or settings that the script does not show.
  init?(in script: Script) {
    let rule: Rule = script.parameters.rule
    given = script.variantNames.union(script.parameters.subgroups?.names ?? [])
      .union([Variants.original])
    scaled = script.tagNames.union(rule.scalings.map(\.tag)).union(rule.escapes.keys)
    (isolates, traces) = (rule.isolate != .never, rule.trace != .never)
    for line in script.lines {
      switch line.command {
      case .load, .play, .run(.subgroups), .run(.rerun): return nil
      default: break
      }
      if let name: String = line.command.event?.edit?.treatment.tagName { given.insert(name) }
      if case .isolate(let chance) = line.command.event?.change, chance != .never {
        isolates = true
      }
      if case .trace(let chance) = line.command.event?.change, chance != .never { traces = true }
    }
  }

  var warnings: [String] {
    let unused: [String] = scaled.subtracting(given).sorted().prefix(3).map { (name: String) in
      "No one is ever \(name.quoted), so what is set for them changes nothing. "
        + Spelling.advice(
          for: name, among: given.sorted(), otherwise: "Name a subgroup, a tag or a variant.")
    }
    return unused
      + (traces && !isolates
        ? ["No one is found, so no one is traced. Add a line such as 'set isolate 30%'."] : [])
  }
}
