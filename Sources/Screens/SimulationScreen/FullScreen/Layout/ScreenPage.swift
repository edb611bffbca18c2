import Commands
import Epidemic
import Exports
import Simulation
import Terminal
import Widgets

/// One arrangement of the whole screen. The page that was last drawn is the one that answers the
/// mouse, so a click hits what the user saw.
struct ScreenPage {
  let frame: SimulationFrame?
  let layout: ScreenLayout
  let buttons: ButtonRow<SimulationControl>
  let messageLines: Pager
  /// A long answer, if there is one. It lies over any menu.
  let answer: Pager?
  let answerFrame: Rect
  let menu: MenuSheet?
  /// `nil` while there is none in sight.
  let chart: ChartPanel?
  /// What a lesson offers next, if the messages have no room for it.
  var ways: StyledText? = nil

  let controls: SimulationControls
  private let theme: Theme

  init(
    frame: SimulationFrame?, controls: SimulationControls, messages: Messages,
    suggestions: [String], theme: Theme, size: Size,
    solve: (TextbookEquations.Request) -> TextbookEquations?
  ) {
    self.frame = frame
    self.controls = controls
    self.theme = theme
    let status = frame?.snapshot.status
    let layout = ScreenLayout(
      size: size, panes: controls.panes, group: status?.layout, cellPixels: theme.profile.cellPixels
    )
    self.layout = layout
    buttons = Toolbar.row(for: controls, status: status, in: layout.buttonRows, theme: theme)
    // An empty chart would only draw the eye away from the people.
    let isEmpty =
      status?.totalCases == 0 && controls.panes == .both && !controls.state.comparisons.hasCurves
    let charted = layout.chartPane.isEmpty || isEmpty || layout.showsTree ? nil : frame?.snapshot
    chart = charted.map(controls.chart).map {
      ChartPanel($0.chart(solvedBy: solve), about: $0.subject, layout: layout, theme: theme)
    }
    // Only the settings are about the map, and so leave it in sight.
    let menuFrame = controls.menu?.isAdjustable == true ? layout.sheet : layout.panes
    menu = controls.menu.map { MenuSheet($0, in: menuFrame) }

    // A progress bar may push the rest on to a second page, whose marks need room.
    let writer = MessageWriter(
      theme: theme,
      width: layout.messages.width - (controls.state.progress.isEmpty ? 0 : Pager.markWidth))
    let room = layout.messages.height
    let words = writer.lines(ofWords: suggestions)
    let isLong = words.count > room
    var lines = controls.state.progress.map { $0.line(theme: theme, width: writer.width) }
    lines += words.isEmpty || isLong ? writer.lines(of: messages, room: room) : words
    if let text = frame?.conclusion?.ways {
      let own = writer.lines(offering: text)
      let wide = MessageWriter(theme: theme, width: layout.prompt.width - 4)
      if lines.count + own.count <= room {
        lines += own
      } else {
        // The commands alone, if their words leave no room.
        let commands = SuggestedCommand.all(in: text, except: [])
        let bare = commands.map { "'\($0)'" }.joined(separator: " ")
        ways =
          [text, bare].map(wide.lines(offering:)).first { $0.count == 1 }?.first
          ?? wide.lines(offering: bare).last
      }
    } else if lines.count < room {
      let tips = writer.tips(for: status, isPaused: controls.state.isPaused)
      lines += tips.prefix(layout.isTall ? room - lines.count : 1)
    }
    messageLines = Pager(lines, in: layout.messages, page: messages.page)

    // A table cannot be wrapped, so a wide one takes all the panes.
    let longLines = messages.longAnswers.flatMap(\.lines)
    let isWide = longLines.contains { $0.count > layout.sheet.width - 4 && $0.contains("  ") }
    answerFrame = isWide ? layout.panes : layout.sheet
    let inside = answerFrame.inside.inset(by: 1)
    let sheetWriter = MessageWriter(theme: theme, width: inside.width)
    let long =
      isLong ? sheetWriter.lines(ofWords: suggestions) : sheetWriter.lines(of: messages.longAnswers)
    answer = long.isEmpty ? nil : Pager(long, in: inside, page: messages.answerPage)
  }

  func hasSheet(at point: Point) -> Bool {
    menu?.frame.contains(point) == true || answer != nil && answerFrame.contains(point)
  }

  func control(at point: Point) -> SimulationControl? {
    buttons.action(at: point) ?? (layout.space == nil ? nil : layout.zoomButtons.action(at: point))
  }

  /// The command suggested there.
  func link(at point: Point) -> String? {
    guard point.y == layout.prompt.y else { return messageLines.link(at: point) }
    return ways.flatMap {
      point.x < layout.prompt.maxX - $0.width
        ? nil : $0.link(at: point.x - layout.prompt.maxX + $0.width)
    }
  }

  var minimap: Minimap? { frame.flatMap { Minimap(frame: $0, layout: layout) } }

  var scrollBars: [ScrollBar] {
    guard let viewport = frame?.viewport, layout.space != nil else { return [] }
    return [true, false].compactMap { ScrollBar(vertical: $0, viewport: viewport, layout: layout) }
  }

  /// Draws all but the prompt.
  func draw(
    on canvas: inout Canvas, maps: FramePreparer.Prepared?, flashes: InfectionFlashes,
    diagrams: DiagramMemory, selection: Block?, pointed: SimulationControl?
  ) {
    if let frame {
      let status = frame.snapshot.status
      ScreenHeader(frame: frame, state: controls.state, theme: theme)
        .draw(on: &canvas, in: layout.header)
      let panel = GridPanel(frame: frame, layout: layout, theme: theme, controls: controls)
      if let map = maps?.map, layout.space != nil {
        panel.draw(map, flashes: flashes, selection: selection, on: &canvas)
        minimap?.draw(on: &canvas, theme: theme)
        for bar in scrollBars { bar.draw(on: &canvas, theme: theme) }
        layout.zoomButtons.drawQuietly(
          on: &canvas, theme: theme, background: .default, pointed: pointed)
      }
      if !layout.comparePane.isEmpty { panel.drawComparison(maps?.compared, on: &canvas) }
      drawModel(of: status, memory: diagrams, on: &canvas)
      if let chart {
        chart.draw(on: &canvas)
      } else if layout.showsTree {
        drawTree(of: controls.state.cases, at: status.step, on: &canvas)
      } else {
        drawPromise(in: layout.chartPane, on: &canvas)
      }
    }
    menu?.draw(on: &canvas, theme: theme)
    if let answer {
      let note = (answer.marks + ["Esc closes"]).joined(separator: " · ")
      canvas.fill(answerFrame)
      theme.drawPanel(answerFrame, note: StyledText(note, theme.dim), on: &canvas)
      answer.drawLines(on: &canvas)
    }
    messageLines.drawLines(on: &canvas)
    messageLines.drawMarks(on: &canvas, theme: theme)
    canvas.fill(layout.buttonRows, style: Style(background: theme.shade))
    buttons.drawQuietly(on: &canvas, theme: theme, background: theme.shade, pointed: pointed)
  }

  private func drawModel(of status: Status, memory: DiagramMemory, on canvas: inout Canvas) {
    guard let pane = layout.modelPane else { return }
    let note = status.rule.model.stateNames.isEmpty ? "" : "no one is in two boxes"
    layout.drawBorder(of: pane, title: "The model", note: note, theme: theme, on: &canvas)
    let area = layout.inside(pane)
    ModelDiagram(of: status).draw(in: [area.width, area.height], memory: memory) {
      text, cell, ink in
      canvas.write(
        text, at: Point(x: area.x + cell.x, y: area.y + cell.y), style: theme.style(of: ink))
    }
  }

  /// Who infected whom. A replay may be behind the run, and then says how far it has got.
  private func drawTree(of cases: KnownCases, at step: Int, on canvas: inout Canvas) {
    let area = layout.inside(layout.chartPane).inset(by: 1)
    guard let record = cases.record else {
      layout.drawBorder(of: layout.chartPane, title: "Who infected whom", theme: theme, on: &canvas)
      let style = cases.problem == nil ? theme.dim : theme.warning
      return canvas.write(cases.problem ?? "Working it out.", wrappedIn: area, style: style)
    }
    let tree = TextTree(
      of: record, width: area.width, height: area.height, isUnicode: theme.profile.isUnicode)
    let title = record.step < step ? "Cases to step \(record.step.grouped)" : tree.title
    layout.drawBorder(of: layout.chartPane, title: title, theme: theme, on: &canvas)
    theme.draw(tree.cells, at: area.origin, on: &canvas)
  }

  private func drawPromise(in pane: Rect, on canvas: inout Canvas) {
    let lines = "The curve starts here, with the first case.".wrapped(to: min(24, pane.width - 2))
    canvas.write(lines.map { StyledText($0, theme.dim) }, centredIn: pane)
  }
}
