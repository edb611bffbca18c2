import Epidemic

/// How a run is to start when its edits are played again.
package struct Rerun: Equatable, Sendable {
  package enum Seed: Equatable, Sendable {
    case same, next
    case given(UInt64)
  }

  package var seed: Seed
  package var settings: [RuleChange]

  package init(seed: Seed = .same, settings: [RuleChange] = []) {
    self.seed = seed
    self.settings = settings
  }

  func seed(after old: UInt64) -> UInt64 {
    switch seed {
    case .same: old
    case .next: Draws.seed(after: old)
    case .given(let seed): seed
    }
  }
}
