/// Some people whom the rule treats alike, counted as R needs them.
package struct ClassCount {
  let subgroup: Int
  let variant: Int
  let values: ClassValues
  package var people: Double = 0
  package var exposed: Double = 0
  /// Those who spread, each counted at what their state spreads.
  private(set) var spreading: Double = 0
  /// For each variant, how many could catch it, with the immune counted at its escape.
  package var open: SIMD4<Double> = .zero

  /// Takes in some who are not isolated.
  package mutating func add(_ count: Double, whoCatch catches: Double, andSpread spreads: Double) {
    open += count * catches
    spreading += count * spreads
  }
}

/// How many cases the people of each class cause, by the rule alone and with no luck.
package struct NextGeneration {
  private let classes: [ClassCount]
  private let rule: ScaledRule
  private let sizes: [Int]
  private let routes: [any Route.Type]

  package init(among classes: [ClassCount], under rule: ScaledRule, in layout: GroupLayout) {
    self.classes = classes.filter { $0.people > 0 }
    self.rule = rule
    routes = rule.rule.routes
    sizes = layout.allBoxes.map(\.size)
  }

  /// What a case is to cause, at the rate of one step. With no one spreading, it is for those who would next.
  func cases(over course: CaseSteps, at step: Int) -> Double {
    let candidates = [classes.map(\.spreading), classes.map(\.exposed)]
    let weights = candidates.first { $0.contains { $0 > 0 } } ?? classes.map(\.people)
    let sources = classes.indices.filter { weights[$0] > 0 }
    let caused = cases(from: sources, over: course, season: rule.season(at: Moment(step: step))) {
      classes[$0].open[$1]
    }
    return zip(sources, caused).reduce(0) { $0 + weights[$1.0] * $1.1 }
      / weights.reduce(0, +)
  }

  /// The same for a typical case among healthy people, in an average season: the largest eigenvalue.
  /// No class may have a variant.
  func casesAmongHealthy(over course: CaseSteps) -> Double {
    var worth = classes.map { _ in 1.0 }
    var growth = 0.0
    for _ in 0..<min(500, 30 + 20_000_000 / (sizes.count * classes.count)) {
      let caused = cases(from: Array(classes.indices), over: course, season: 1) { target, _ in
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

  /// What the chance of a link is multiplied by on average, if links join people whatever their class.
  var meanScaling: Double {
    var passing = sizes.map { _ in 0.0 }
    var catching = passing
    for some in classes {
      passing[some.subgroup] +=
        some.people * rule.chanceScaling(of: some.values.who) * some.values.susceptibility
      catching[some.subgroup] += some.people
    }
    let size = catching.reduce(0, +)
    return rule.multiplierBeforeSeasons / (size * size)
      * sizes.indices.reduce(0) { sum, from in
        sizes.indices.reduce(sum) {
          $0 + passing[from] * catching[$1] * rule.multiplier(from: from, to: $1)
        }
      }
  }

  /// For one case of each source. `open` gives how many of a class could catch a variant.
  private func cases(
    from sources: [Int], over course: CaseSteps, season: Double,
    open: (_ target: Int, _ variant: Int) -> Double
  ) -> [Double] {
    // Sources that are equally catching share their sums, unless pairs of subgroups are scaled.
    var known: [SIMD3<Double>: (sums: [Double], total: Double)] = [:]
    let multiplier = rule.multiplierBeforeSeasons * season
    let cap = rule.rule.chanceCap
    let stocks = rule.rule.model.stocks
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
          sums[other.subgroup] += open(target, source.variant) * min(cap, scaled)
        }
        known[key] = (sums, sums.reduce(0, +))
      }
      guard let (sums, total) = known[key] else { return 0 }
      let own = Contacting(factor: source.values.factor, travel: source.values.share(.travel))
      let direct = routes.reduce(0) {
        $0 + $1.meanContacts(of: own, under: rule.rule)
          * $1.mean(of: sums, total: total, from: home, under: rule)
      }
      return stocks.indices.reduce(direct * course.weighted) { sum, stock in
        let part = StockLevels.Part(stock: stock, subgroup: home, variant: source.variant)
        let atRisk = classes.indices.filter { classes[$0].subgroup == home }.reduce(0) {
          $0 + open($1, source.variant) * classes[$1].values.susceptibility
        }
        let units = course.fed[stock] * stocks[stock].yield(under: rule.rule.durations)
        return sum + units * rule.cases(from: part) * season * atRisk / Double(sizes[home])
      }
    }
  }
}
