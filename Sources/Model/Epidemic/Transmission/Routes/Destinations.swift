/// Where a contact that travels goes: see docs/populations.md.
final class Destinations {
  /// The same as a plain value for hot loops, valid while its owner is.
  struct Chooser {
    fileprivate let boxes: ZeroedBuffer<Box>.Cells
    fileprivate let guide: ZeroedBuffer<UInt16>.Cells
    fileprivate let weights: ZeroedBuffer<Double>.Cells?
    fileprivate let away: DrawThreshold?
    fileprivate let count: Int
    fileprivate let groupSize: Int

    /// Whom a contact reaches that is not wasted.
    @inline(__always)
    func target(from home: Int, by draw: UInt64) -> (subgroup: Int, place: Place) {
      guard away != nil || weights != nil else { return person(by: draw) }
      let more: Draws = Draws(key: draw)
      var subgroup: Int = home
      if away?.happens(more[0]) ?? true { subgroup = other(than: home, by: more[1]) }
      let box = boxes[subgroup]
      return (subgroup, box.place(ofPerson: box.first &+ Draws.scale(draw, to: box.size)))
    }

    @inline(__always)
    private func person(by draw: UInt64) -> (subgroup: Int, place: Place) {
      let number: Int = Draws.scale(draw, to: groupSize)
      var subgroup: Int = Int(
        guide[Int(truncatingIfNeeded: draw &>> (64 - Destinations.guideBits))])
      while number >= boxes[subgroup].first &+ boxes[subgroup].size { subgroup &+= 1 }
      return (subgroup, boxes[subgroup].place(ofPerson: number))
    }

    private func other(than home: Int, by draw: UInt64) -> Int {
      guard let weights else {
        guard boxes[home].size < groupSize else { return home }
        var number = Draws.scale(draw, to: groupSize - boxes[home].size)
        if number >= boxes[home].first { number += boxes[home].size }
        return firstSubgroup { number < boxes[$0].first + boxes[$0].size }
      }
      let total = weights[home * count + count - 1]
      guard total > 0 else { return home }
      let point = min(PortableMath.uniform(draw) * total, total.nextDown)
      return firstSubgroup { point < weights[home * count + $0] }
    }

    private func firstSubgroup(where isPast: (Int) -> Bool) -> Int {
      var (low, high) = (0, count - 1)
      while low < high {
        let middle = (low + high) / 2
        if isPast(middle) { high = middle } else { low = middle + 1 }
      }
      return low
    }
  }

  fileprivate typealias Box = SubgroupBoxes.Box

  private static var guideBits: UInt64 { 13 }

  private let boxes: ZeroedBuffer<Box>
  /// For the first bits of a draw, the first subgroup that it could reach.
  private let guide: ZeroedBuffer<UInt16> = ZeroedBuffer(count: 1 << guideBits)
  /// Each row's running sums. Empty if others are chosen by their size.
  private let weights: ZeroedBuffer<Double>
  /// For each subgroup, the share of its contacts that are not wasted.
  private let usedShares: ZeroedBuffer<Double>
  private let away: Chance?
  private let groupSize: Int

  init(under rule: Rule, in layout: GroupLayout) {
    let all = layout.allBoxes
    let rows: [[Double]] = layout.boxes.map { Self.weights(under: rule, among: $0) } ?? []
    let most: Double = rows.map { $0.reduce(0, +) }.max() ?? 0
    var (sums, shares): ([Double], [Double]) = ([], all.map { _ in 1 })
    for (from, row) in rows.enumerated() {
      var sum: Double = 0
      for to in row.indices {
        if all[to].size > 0, to != from || rule.away == nil { sum += row[to] }
        sums.append(sum)
      }
      if rule.away == nil { shares[from] = most > 0 ? sum / most : 0 }
    }
    boxes = ZeroedBuffer(all)
    weights = ZeroedBuffer(sums)
    usedShares = ZeroedBuffer(shares)
    (away, groupSize) = (layout.boxes == nil ? nil : rule.away, layout.size)
    var subgroup: Int = 0
    for start in 0..<guide.count where all.count > 1 {
      let number: Int = Draws.scale(UInt64(start) << (64 - Self.guideBits), to: groupSize)
      while number >= all[subgroup].first + all[subgroup].size { subgroup += 1 }
      guide[start] = UInt16(subgroup)
    }
  }

  var chooser: Chooser {
    Chooser(
      boxes: boxes.cells, guide: guide.cells, weights: weights.count == 0 ? nil : weights.cells,
      away: away.map(DrawThreshold.init), count: boxes.count, groupSize: groupSize)
  }

  func size(of subgroup: Int) -> Int { boxes[subgroup].size }

  func usedShare(from home: Int) -> Double { usedShares[home] }

  /// The chance that a contact of one subgroup which travels reaches a given person of another.
  func chance(from home: Int, toOneOf other: Int) -> Double {
    guard away != nil || weights.count > 0 else { return 1 / Double(groupSize) }
    let row: Int = home * boxes.count
    let total: Double =
      weights.count > 0 ? weights[row + boxes.count - 1] : Double(groupSize - boxes[home].size)
    let weight: Double =
      weights.count > 0
      ? weights[row + other] - (other > 0 ? weights[row + other - 1] : 0)
      : other == home ? 0 : Double(boxes[other].size)
    let leaving: Double = total > 0 ? away?.value ?? 1 : 0
    let share: Double =
      (other == home ? 1 - leaving : 0) + (weight > 0 ? leaving * weight / total : 0)
    return usedShares[home] * share / Double(max(1, boxes[other].size))
  }

  /// The mean of some value over those whom a contact that travels may reach, with 0 for one that is wasted.
  /// `sums` has its sum over each subgroup's people, and `total` over everyone.
  func mean(of sums: [Double], total: Double, from home: Int) -> Double {
    guard weights.count == 0 else {
      return sums.indices.reduce(0) {
        sums[$1] > 0 ? $0 + sums[$1] * chance(from: home, toOneOf: $1) : $0
      }
    }
    guard let away, boxes[home].size < groupSize else { return total / Double(groupSize) }
    return (1 - away.value) * sums[home] / Double(boxes[home].size)
      + away.value * (total - sums[home]) / Double(groupSize - boxes[home].size)
  }

  private static func weights(under rule: Rule, among boxes: SubgroupBoxes) -> [[Double]] {
    let members: [Subgroups.Member] = boxes.subgroups.members
    if let meets: MeetsTable = rule.meets {
      return members.map { from in
        var row: [Double] = members.map { _ in 0 }
        for (name, value) in meets.rows[from.name] ?? [:] {
          if let to: Int = boxes.subgroups.index(of: name) { row[to] = value }
        }
        return row
      }
    }
    guard rule.away != nil, boxes.subgroups.hasPlaces else { return [] }
    let points: [SIMD3<Double>] = members.map { (member: Subgroups.Member) -> SIMD3<Double> in
      let north = (member.place?.y ?? 0) / 360
      let east = (member.place?.x ?? 0) / 360
      let radius: Double = PortableMath.cos(turns: north)
      return SIMD3(
        radius * PortableMath.cos(turns: east), radius * PortableMath.cos(turns: east - 0.25),
        PortableMath.cos(turns: north - 0.25))
    }
    // In a straight line through the Earth, and at least 64 metres.
    return points.map { from in
      zip(points, boxes.all).map { (to: SIMD3<Double>, box: SubgroupBoxes.Box) -> Double in
        let squares: SIMD3<Double> = (to - from) * (to - from)
        return Double(box.size) / max(1e-5, (squares.x + squares.y + squares.z).squareRoot())
      }
    }
  }
}
