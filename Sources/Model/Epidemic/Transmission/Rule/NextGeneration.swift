/// Some people whom the rule treats alike, counted as R needs them.
package struct ClassCount {
  let subgroup: Int
  let variant: Int
  let values: ClassRule.Values
  package var people: Double = 0
  package var exposed: Double = 0
  package var spreaders: Double = 0
  /// For each variant, how many could catch it, with the immune counted at its escape.
  package var open: SIMD4<Double> = .zero

  package init(subgroup: Int, variant: Int, values: ClassRule.Values) {
    self.subgroup = subgroup
    self.variant = variant
    self.values = values
  }
}

/// How many cases the people of each class cause, by the rule alone and with no luck.
struct NextGeneration {
  private let classes: [ClassCount]
  private let rule: ScaledRule
  private let sizes: [Int]

  init(among classes: [ClassCount], under rule: ScaledRule, in layout: GroupLayout) {
    self.classes = classes.filter { $0.people > 0 }
    self.rule = rule
    sizes = layout.boxes?.all.map(\.size) ?? [layout.size]
  }

  /// What someone who spreads is to cause in a step. With no one spreading, it is for those who would next.
  func casesPerSpreader(at step: Int) -> Double {
    let candidates = [classes.map(\.spreaders), classes.map(\.exposed)]
    let weights = candidates.first { $0.contains { $0 > 0 } } ?? classes.map(\.people)
    let sources = classes.indices.filter { weights[$0] > 0 }
    let caused = cases(from: sources, multiplier: rule.commonMultiplier(at: step)) {
      classes[$0].open[$1]
    }
    return zip(sources, caused).reduce(0) { $0 + weights[$1.0] * $1.1 } / weights.reduce(0, +)
  }

  /// The same for a typical case among healthy people, in an average season: the largest eigenvalue.
  /// No class may have a variant.
  var casesAmongHealthy: Double {
    let multiplier = Double(rule.rule.chanceMultiplier) / Double(Scaling.unit)
    var worth = classes.map { _ in 1.0 }
    var growth = 0.0
    for _ in 0..<min(500, 30 + 20_000_000 / (sizes.count * classes.count)) {
      let caused = cases(from: Array(classes.indices), multiplier: multiplier) { target, _ in
        classes[target].people * worth[target]
      }
      guard let most = caused.max(), most > 0 else { return 0 }
      // Half of the old stays, or two classes that meet only each other would take turns for ever.
      let next = zip(worth, caused).map { ($0 + $1 / most) / 2 }
      let scale = next.max() ?? 1
      let moved = zip(worth, next).reduce(0) { max($0, abs($1.0 - $1.1 / scale)) }
      worth = next.map { $0 / scale }
      growth = most
      if moved < 1e-7 { break }
    }
    return growth
  }

  /// For one person of each source in one step. `open` gives how many of a class could catch a variant.
  private func cases(
    from sources: [Int], multiplier: Double, open: (_ target: Int, _ variant: Int) -> Double
  ) -> [Double] {
    // Sources that are equally catching share their sums, unless pairs of subgroups are scaled.
    var known: [SIMD3<Double>: (sums: [Double], total: Double)] = [:]
    return sources.map { index in
      let source = classes[index]
      let home = source.subgroup
      let chance = source.values.chance * multiplier
      let key = SIMD3(
        chance, Double(source.variant), rule.rule.pairScalings.isEmpty ? 0 : Double(home))
      if known[key] == nil {
        var sums = sizes.map { _ in 0.0 }
        for (target, other) in classes.enumerated() {
          let scaled =
            chance * rule.multiplier(from: home, to: other.subgroup) * other.values.susceptibility
          sums[other.subgroup] += open(target, source.variant) * min(1, scaled)
        }
        known[key] = (sums, sums.reduce(0, +))
      }
      guard let (sums, total) = known[key] else { return 0 }
      let far = rule.rule.drawnContacts(factor: source.values.factor) * source.values.travel
      let near =
        rule.rule.contactsMade(factor: source.values.factor, travel: source.values.travel) - far
      return far * rule.destinations.mean(of: sums, total: total, from: home) + near * sums[home]
        / Double(sizes[home])
    }
  }
}

extension People {
  /// With `asAtFirst`, everyone counts as healthy. It costs time for each tile where anyone is tagged, or
  /// else is not healthy.
  func classCounts(under rule: ScaledRule, asAtFirst: Bool) -> [ClassCount] {
    var counts = (tiling.layout.boxes?.all.map(\.size) ?? [tiling.layout.size]).enumerated().map {
      subgroup, size in
      let who = PersonClass(subgroup: subgroup, tags: 0, variant: 0)
      var count = ClassCount(
        subgroup: subgroup, variant: 0, values: ClassRule.Values(of: who, under: rule))
      count.people = Double(size)
      count.open = SIMD4(repeating: count.people)
      return count
    }
    var positions: [PersonClass: Int] = [:]
    func position(of who: PersonClass) -> Int {
      guard who.tags != 0 || who.variant != 0 else { return who.subgroup }
      if let known = positions[who] { return known }
      positions[who] = counts.count
      counts.append(
        ClassCount(
          subgroup: who.subgroup, variant: who.variant,
          values: ClassRule.Values(of: who, under: rule)))
      return counts.count - 1
    }
    let changed = asAtFirst ? [] : pyramid.tiles { $0[Health.healthy.rawValue] < 0 }
    for tile in tiling.distinct(changed + tags.scaled(by: rule.rule).flatMap(\.tiles.sorted)) {
      let everyone = tiling.shapes[tile]
      forEachClass(of: everyone, in: tile) { members, who in
        let isWhole = members.isSame(as: everyone)
        func count(_ set: PeopleSet) -> Double {
          Double(isWhole ? set.count(in: tile) : set.count(among: members, in: tile))
        }
        let size = Double(isWhole ? tiling.shapes.population(of: tile) : members.count)
        let own = position(
          of: asAtFirst ? PersonClass(subgroup: who.subgroup, tags: who.tags, variant: 0) : who)
        counts[who.subgroup].people -= size
        counts[who.subgroup].open -= size
        counts[own].people += size
        guard !asAtFirst else { return }
        counts[own].exposed += count(self[.exposed])
        counts[own].spreaders += count(self[.sick]) - count(isolated)
        counts[own].open += count(self[.healthy])
        for variant in 0...variants.count where rule.escapes[variant] > 0 {
          var immune = variants.immune(to: variant, among: members, in: tile)
          let safe = immune.withView { self[.recovered].count(among: $0, in: tile) }
          let escaped = count(self[.vaccinated]) + count(self[.recovered]) - Double(safe)
          counts[own].open[variant] += rule.escapes[variant] * escaped
        }
      }
    }
    return counts
  }
}
