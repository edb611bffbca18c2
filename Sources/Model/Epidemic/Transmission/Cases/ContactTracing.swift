/// The infections that could still be traced, oldest first. One goes once its source can no longer be found, or
/// its target is no longer ill.
struct ContactTracing {
  private struct Link {
    let source: TileSpot
    let target: TileSpot
    /// The time from which the target counts as traced, or 0 until the source is found.
    var due: Int = 0
    /// Whether the target has yet to spread.
    var isUnspread: Bool = true
  }

  static var bytesPerLink: Int { MemoryLayout<Link>.stride }

  private var links: [Link] = []
  /// Whether anyone has been traced and not yet found.
  private(set) var isWaiting: Bool = false

  var isEmpty: Bool { links.isEmpty }
  var byteCount: Int { links.capacity * Self.bytesPerLink }

  mutating func add(_ infections: [Infection]) {
    links += infections.lazy.map { Link(source: $0.source, target: $0.target) }
  }

  /// For the end of a step. A source's own link comes before those that it made, so one pass follows a whole chain.
  /// Returns how many it adds to `found` and `traced`: those who had begun to spread, and those who had not.
  mutating func follow(found: Selection, adding traced: Selection, in people: People) -> (Int, Int)
  {
    // Never 0, which a link keeps for a source that has not been found.
    let step = people.clock + 1
    let delay = people.moment.units(inSteps: people.rule.traceDelay, of: people.rule.time)
    let sick = people[.sick]
    let marks = found.people
    let draws: Draws = people.moment.draws(.trace)
    func isTraced(_ place: Place) -> Bool {
      guard let rule: ScaledRule = people.scaledRule else { return false }
      let chance = rule[people.personClass(at: place)][.trace]
      return Double(Draws.scale(draws[people.tiling.index(of: place)], to: Chance.scale)) < chance
    }
    var (kept, spreaders, unspread, isAnyDue): (Int, Int, Int, Bool) = (0, 0, 0, false)
    links.withUnsafeMutableBufferPointer { links in
      for var link in links {
        let isSick: Bool = sick.contains(link.target)
        guard people.isIll(link.target) else { continue }
        if link.due == 0, marks.contains(link.source) {
          guard isTraced(people.tiling.place(of: link.target)) else { continue }
          link.due = step + delay
        } else if link.due == 0, !people.isIll(link.source) {
          continue
        }
        if link.due > 0, link.due <= step, isSick {
          guard !people.isolated.contains(link.target) else { continue }
          found.insert(people.tiling.place(of: link.target))
          traced.insert(people.tiling.place(of: link.target))
          if link.isUnspread { unspread += 1 } else { spreaders += 1 }
          continue
        }
        (link.isUnspread, isAnyDue) = (!isSick, isAnyDue || link.due > 0)
        links[kept] = link
        kept += 1
      }
    }
    links.removeLast(links.count - kept)
    if links.capacity > 4 * kept + 1_024 { links = Array(links[...].lazy.map { $0 }) }
    isWaiting = isAnyDue
    return (spreaders, unspread)
  }

  /// After a cure or a move, since the same person may be infected again before the next step.
  mutating func dropCured(in people: People) {
    links.removeAll { !people.isIll($0.target) || $0.due == 0 && !people.isIll($0.source) }
  }
}

extension People {
  fileprivate func isIll(_ spot: TileSpot) -> Bool {
    self[.sick].contains(spot) || self[.exposed].contains(spot)
  }
}
