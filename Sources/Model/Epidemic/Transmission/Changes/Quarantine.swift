/// Quarantine is a tag that ends by itself. Its timers count whole steps.
extension People {
  /// `nil` if there are none. Until `quarantine` has been used, a tag of its name is like any other.
  var quarantined: PeopleSet? {
    guard quarantineTimers.hasDigits, let tag = tags[Treatment.quarantineTag] else { return nil }
    return tag.count > 0 ? tag.people : nil
  }

  /// For some who are about to be given the tag, or with no steps to lose it.
  func timeQuarantine(of some: BitmapView, for steps: Int, in tile: Tile) {
    quarantineTimers.makeRoom(for: steps)
    if quarantineTimers.areRunning(in: tile) {
      quarantineTimers.stop(some, in: tile, at: moment.step)
    }
    quarantineTimers.start(some, duration: steps, in: tile, at: moment.step)
    quarantineTimers.schedule(tile, at: quarantineTimers.nextVisit(to: tile, isBusy: false))
  }

  /// For the end of a step.
  func endQuarantines() {
    guard let members = quarantined else { return }
    for tile in tiling.distinct(quarantineTimers.tiles(dueAt: moment.step)) {
      var freed = quarantineTimers.countDown(tile, to: moment.step)
      quarantineTimers.schedule(tile, at: quarantineTimers.nextVisit(to: tile, isBusy: false))
      freed.withView {
        $0.withThose(in: members.view(of: tile)) { freed, count in
          members.remove(freed, count: count, in: tile)
          tags.absorb(-count, of: Treatment.quarantineTag, in: [])
        }
      }
    }
    quarantineTimers.forget(step: moment.step)
  }
}
