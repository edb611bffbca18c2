/// Tells what kind of person someone is: a bit for each tag that the rule scales. It is a plain
/// value for hot loops, valid until the rule or the tags next change.
struct PersonKinds {
  let sets: ZeroedBuffer<PeopleSet>.Cells
  let tagCount: Int

  @inline(__always)
  func kind(at place: Place) -> Int {
    var kind = 0
    for bit in 0..<tagCount { kind |= (sets[bit].contains(place) ? 1 : 0) &<< bit }
    return kind
  }

  /// Calls `body` with those of each kind among some people.
  func split(
    _ people: BitmapView, in tile: Tile, from bit: Int = 0, kind: Int = 0,
    _ body: (BitmapView, Int) -> Void
  ) {
    guard bit < tagCount else { return body(people, kind) }
    people.split(by: sets[bit], in: tile) { part, isIn in
      split(part, in: tile, from: bit + 1, kind: kind | (isIn ? 1 << bit : 0), body)
    }
  }
}

extension BitmapView {
  /// Calls `body` with those who are not in a set and with those who are, unless there are none.
  @inline(__always)
  func split(by set: PeopleSet, in tile: Tile, _ body: (BitmapView, _ isIn: Bool) -> Void) {
    guard set.isMixed(tile) else { return body(self, !set.isEmpty(in: tile)) }
    var (outside, inside): (Bitmap, Bitmap) = (copy, copy)
    outside.subtract(set.view(of: tile))
    inside.formIntersection(set.view(of: tile))
    outside.withView { if !$0.isEmpty { body($0, false) } }
    inside.withView { if !$0.isEmpty { body($0, true) } }
  }
}
