import Commands
import Epidemic
import Pictures
import Simulation
import Terminal
import Widgets

/// The counters, the clock, the bar and the settings, in rows whose number never changes.
struct ScreenHeader {
  /// The order of the bar, in which the healthy are what is left.
  private static let barOrder: [Health] = [.sick, .exposed, .recovered, .dead, .vaccinated]

  let frame: SimulationFrame
  let state: SimulationState
  let theme: Theme

  private var status: Status { frame.snapshot.status }

  func draw(on canvas: inout Canvas, in area: Rect) {
    guard area.height < 5 else { return drawNarrow(on: &canvas, in: area) }
    var rest = area
    let clock = clock(isTerse: area.width < 60)
    let counters = counters(width: area.width, spare: area.width - clock.width - 2)
    canvas.write(counters, in: rest.cutTop(1))

    var row = rest.cutTop(1)
    clock.draw(on: &canvas, at: row.cutRight(clock.width).origin, maxWidth: area.width)
    _ = row.cutRight(2)
    if counters.count > 1 {
      counters[1].draw(on: &canvas, at: row.cutLeft(counters[1].width + 1).origin)
    }
    drawBar(on: &canvas, in: row)
    if !rest.isEmpty { drawSettings(on: &canvas, in: rest) }
  }

  /// Beside a tall map, where each part has rows of its own.
  private func drawNarrow(on canvas: inout Canvas, in area: Rect) {
    var rest = area
    canvas.write(counters(width: area.width, spare: area.width), in: rest.cutTop(2))
    drawBar(on: &canvas, in: rest.cutTop(1))
    canvas.write([clock(isTerse: false, isPadded: false)], in: rest.cutTop(1))
    drawSettings(on: &canvas, in: rest)
  }

  /// The whole group. Any state with someone in it gets at least one cell, if the bar has one left.
  private func drawBar(on canvas: inout Canvas, in area: Rect) {
    var row = area
    if let figures = figures.first(where: { $0.width <= row.width }) {
      figures.draw(on: &canvas, at: row.cutRight(figures.width).origin)
    }
    guard row.width >= 6 else { return }
    let (census, length) = (status.census, row.width)
    var sum = 0
    for health in Self.barOrder where census[health] > 0 {
      sum += census[health]
      let end = area.x + sum * length / census.total
      let look = DisplayState(health)
      let isSolid = theme.profile.isUnicode && (theme.hasColour || health == .sick)
      let scalar = isSolid ? (theme.hasShades ? "▆" : "█") : theme.glyph(of: look)
      canvas.fill(row.cutLeft(max(1, end - row.x)), with: scalar, style: theme.style(of: look))
    }
    if theme.hasShades, theme.profile.isUnicode {
      canvas.fill(row, with: "▂", style: Style(foreground: theme.colour(of: .healthy)))
    } else {
      canvas.fill(row, with: "░", style: theme.faint)
    }
  }

  /// The fullest form that fits the first row and the spare part of the second. Padding each count
  /// to the longest that it can be keeps its neighbours still.
  private func counters(width: Int, spare: Int) -> [StyledText] {
    let longest = status.layout.size.grouped.count
    let forms: [(hasName: Bool, count: (Int) -> String)] = [
      (true, { $0.grouped + "".padded(to: longest - $0.grouped.count) }), (true, \.grouped),
      (true, \.abbreviated), (false, \.grouped), (false, \.abbreviated),
    ]
    let legend = status.legend
    // Where the model's own counts have no room, their number stands for them.
    let more = StyledText("+\(status.ownCounts.count) more", theme.dim)
    let legends = status.ownCounts.isEmpty ? [legend] : [legend, legend.filter { !$0.isOwn }]
    let choices = legends.flatMap { keys in
      forms.map { hasName, text in
        let parts = keys.map { key in
          let sign = StyledText("\(theme.glyph(of: key)) ", theme.style(of: key))
          let isVector = status.rule.model.stocks.contains {
            $0.name == key.name && $0.kind == .vector
          }
          let name =
            hasName || key.isOwn
            ? (isVector ? "Infectious " + key.name : key.name.asLabel) + " " : ""
          guard key.isPart else { return sign + StyledText(name + text(key.count), theme.strong) }
          let count = (text(key.count) + " ").replacing(" ", with: ")", maxReplacements: 1)
          return StyledText("(") + sign + StyledText(key.name + " " + count)
        }
        let end = keys.count < legend.count ? [more] : []
        return StyledText.flow(
          parts + end, separator: StyledText(width >= 100 ? "    " : "  "), width: width)
      }
    }
    return choices.first { $0.count == 1 || $0.count == 2 && $0[1].width <= spare }
      ?? Array(choices[choices.count - 1].prefix(1))
  }

  /// Padded to the longest that it may soon be.
  private func clock(isTerse: Bool, isPadded: Bool = true) -> StyledText {
    let now = status.state(isPaused: state.isPaused)
    let style: Style =
      switch now {
      case .running: theme.success
      case .paused: theme.warning
      case .waiting, .over: theme.accent
      }
    let step = status.step.grouped
    let pace = state.achievedPeriod.map(Self.rate) ?? "every \(state.period)"
    let running = isTerse ? "" : ", " + pace
    let period =
      state.isHurrying ? ", flat out" : now == .running ? running : ", T = \(state.period)"
    let text =
      StyledText("Step \(step)  ", theme.strong) + StyledText(now.rawValue, style)
      + StyledText(isTerse ? "" : period, theme.dim)
    let longest = "Step   running".count + max(3, step.count) + running.count
    return StyledText(spaces: isPadded ? longest - text.width : 0) + text
  }

  /// For steps that cannot keep up with T.
  private static func rate(_ period: Duration) -> String {
    let perSecond: Double = .seconds(1) / period
    guard perSecond >= 2 else {
      return "only every \(Int(period / .milliseconds(100)).decimal(places: 1)) s"
    }
    return "only \(Int(perSecond.rounded())) a second"
  }

  /// What follows the bar, the fullest form first.
  private var figures: [StyledText] {
    let share = status.census[.sick].percent(of: status.layout.size)
    let sick = StyledText(share.padded(to: 5), theme.strong) + StyledText(" sick", theme.dim)
    guard let number = status.reproductionNumber, let label = status.reproductionText else {
      return [sick]
    }
    let estimate = StyledText("  " + label, number > 1 ? theme.warning : theme.success)
    return [sick + estimate, estimate]
  }

  /// The seed gives way to the settings, and a count of any that are left out ends them.
  private func drawSettings(on canvas: inout Canvas, in area: Rect) {
    var row = area
    let factor = "InfectionFactor \(status.rule.infectionFactor.grouped)"
    let all =
      [factor + (status.rule.layers.isEmpty ? "" : " (travel only)")] + frame.changedSettings
    let pending = StyledText(
      status.pendingEdits > 0 ? "  \(status.pendingEdits.counting("edit")) pending" : "",
      theme.warning)
    var end = pending + StyledText("  seed \(status.seed)", theme.dim)
    if all.joined(separator: "  ").count + end.width > row.width { end = pending }
    end.draw(on: &canvas, at: row.cutRight(end.width).origin, maxWidth: area.width)
    let choices: [String] = all.indices.reversed().flatMap { (last: Int) -> [String] in
      let rest: [String] = last + 1 < all.count ? ["+\(all.count - last - 1) more"] : []
      return [" · ", "  "].map { (all[...last] + rest).joined(separator: $0) }
    }
    canvas.write(
      [StyledText(choices.first { $0.count <= row.width } ?? all[0], theme.dim)], in: row)
  }
}
