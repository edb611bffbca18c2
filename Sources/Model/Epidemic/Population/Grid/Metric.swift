/// A number that a run has at each step: a row of the table, or the people of an area. Users call it
/// a count. `status`, conditions, charts, CSV, JSON and sweeps know none but through this.
package struct Metric: Sendable {
  /// What its number is, which decides how it is summed, drawn and compared.
  package enum Kind: Sendable {
    /// People: how many there are now, have been so far, and were added in this step.
    case level, total, new
    /// The most people so far.
    case peak
    case time
    case ratio
    /// 0 or 1.
    case flag
  }

  /// The table, in the order of `status`. Every run records these.
  package static let all: [Metric] =
    DisplayState.allCases.map { look in
      Metric(
        look.name, look == .dead ? .total : .level, of: look == .dead ? .deaths : nil,
        areas: [look == .isolated ? .isolated : .state(look.health)]
      ) { Double($0.census.count(of: look)) }
    } + [
      Metric("new_cases", .new, of: .cases, words: "new cases") { Double($0.newCases) },
      Metric("total_cases", .total, of: .cases, words: "cases so far", title: "Cases") {
        Double($0.totalCases)
      },
      Metric("onsets", .new, of: .onsets) { Double($0.newOnsets) },
      Metric("new_dead", .new, of: .deaths, words: "new deaths") { Double($0.newDead) },
      Metric("total_dead", .total, of: .deaths, words: "deaths so far", title: "Deaths") {
        Double($0.totalDead)
      },
      Metric("r", .ratio, words: "R") { $0.reproductionNumber },
      Metric("peak_sick", .peak, words: "most sick so far", title: "Sick at the peak") {
        Double($0.peak.sick)
      },
      Metric("peak_step", .time, words: "step of the peak", title: "Time of the peak") {
        Double($0.peak.step)
      },
      Metric("took_off", .flag, words: "took off", title: "Share that took off") {
        $0.tookOff ? 1 : 0
      },
    ]

  /// How long a run lasted. It is no row, since everything else is set against it.
  package static let steps: Metric = Metric("steps", .time, title: "Duration") { Double($0.step) }
  package static let newCases: Metric = row("new_cases")
  package static let totalCases: Metric = row("total_cases")
  package static let onsets: Metric = row("onsets")
  package static let newDead: Metric = row("new_dead")
  package static let totalDead: Metric = row("total_dead")
  package static let reproduction: Metric = row("r")

  /// `nil` for an area, which a run records only when asked.
  package let key: String?
  package let kind: Kind
  /// What it adds up, or counts the new ones of.
  package let flow: Flow?
  /// Those whom it counts, if they can be pointed at. None is random.
  package let areas: [Area]
  /// For a picture of its course, and of how runs ended, where its name will not do.
  package let ownWords: String?
  package let title: String?
  private let read: @Sendable (StepCounts) -> Double?

  private init(
    _ key: String?, _ kind: Kind, of flow: Flow? = nil, areas: [Area] = [], words: String? = nil,
    title: String? = nil, read: @escaping @Sendable (StepCounts) -> Double?
  ) {
    self.key = key
    self.kind = kind
    self.flow = flow
    self.areas = areas
    ownWords = words
    self.title = title
    self.read = read
  }

  package static func state(_ look: DisplayState) -> Metric { all[look.rawValue] }

  package static func people(_ areas: [Area]) -> Metric {
    all.first { !areas.isEmpty && $0.areas == areas }
      ?? Metric(nil, .level, areas: areas) { _ in nil }
  }

  /// The part of `new_cases` or `total_cases` that came along a layer. Its area is everyone by way of that
  /// layer, so it is checked and recorded as an area is.
  package func on(_ layer: String) -> Metric {
    Metric(nil, kind, of: flow, areas: [.within(0, of: .all, on: layer)]) { _ in nil }
  }

  package static func row(_ key: String) -> Metric {
    guard let row = all.first(where: { $0.key == key }) else { preconditionFailure("No \(key).") }
    return row
  }

  package static func tookOff(cases: Int, among size: Int) -> Bool {
    cases >= 10 && cases >= (size + 19) / 20
  }

  package var isArea: Bool { key == nil }
  package var layer: String? { flow == nil ? nil : areas.first?.layer }
  package var isNew: Bool { kind == .new }
  package var countsPeople: Bool { [.level, .total, .new, .peak].contains(kind) }
  /// The decimals of a level that it is compared with, which is in units of the last.
  package var places: Int { kind == .ratio ? 3 : 0 }
  package var unitsInOne: Double { kind == .ratio ? 1_000 : 1 }

  /// `nil` where there is no estimate, and for an area.
  package func value(in sample: StepCounts) -> Double? {
    guard let decimals = sample.decimals, !isArea else { return read(sample) }
    if let look = Self.all.firstIndex(of: self).flatMap(DisplayState.init) { return decimals[look] }
    if let flow { return isNew ? decimals[new: flow] : decimals[total: flow] }
    return kind == .peak ? decimals.peak.sick : read(sample)
  }
}

extension Metric: Hashable {
  package static func == (one: Metric, two: Metric) -> Bool {
    one.key == two.key && one.areas == two.areas && one.kind == two.kind
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(key)
    hasher.combine(areas)
  }
}

extension GridReader {
  /// In its units.
  package func value(of metric: Metric) -> Int { Int(number(of: metric) * metric.unitsInOne + 0.5) }

  /// It has decimals in the equations.
  package func number(of metric: Metric, monitor: WorkMonitor) throws(EpidemicError) -> Double? {
    guard metric.isArea else { return metric.value(in: sample) }
    if let layer = metric.layer { return Double(cases(on: layer, areNew: metric.isNew)) }
    if let people = decimals(of: metric.areas)?.people { return units(of: metric.areas) ?? people }
    return Double(try count(of: metric.areas, monitor: monitor))
  }

  package func number(of metric: Metric) -> Double {
    (try? number(of: metric, monitor: WorkMonitor())) ?? 0
  }
}
