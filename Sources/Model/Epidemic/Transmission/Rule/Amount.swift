/// A number of people, as such or as a share of some whole.
package enum Amount: Hashable, Sendable {
  case people(Int)
  case share(Chance)

  package func count(inGroupOf size: Int) -> Int {
    switch self {
    case .people(let count): count
    case .share(let share): share.share(of: size)
    }
  }
}
