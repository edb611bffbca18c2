import Commands
import Epidemic
import RunShorthand
import Runs
import ScreenDoubles
import Terminal
import Testing

@testable import SimulationScreen

/// The view with a real grid behind it. It stands in for the presenter and records what it is told.
@MainActor
final class Stage: SimulationViewDelegate {
  let run: Run
  let display: RecordingDisplay
  let editor = SimpleEditor()
  var viewport: Viewport
  var controls = SimulationControls()
  var pendingEdits = 0
  var summary: [String] = []
  var changedSettings: [String] = []
  var time = ContinuousClock.now
  private(set) var events: [SimulationInput] = []
  private(set) var canvas = Canvas(size: Size(width: 0, height: 0))
  private let animates: Bool

  private(set) lazy var view = FullScreenSimulationView(
    display: display, editor: editor, animates: animates, now: { [unowned self] in time })

  init(
    people: Int = 100, width: Int = 80, height: Int = 24, rule: Rule = Rule(),
    subgroups: Subgroups? = nil, profile: TerminalProfile = TerminalProfile(),
    animates: Bool = false
  ) {
    run = Run(
      Journal(GroupLayout(size: people, subgroups: subgroups), seed: 4217, startingRule: rule))
    display = RecordingDisplay(width: width, height: height)
    display.profile = profile
    viewport = Viewport(layout: run.status.layout)
    self.animates = animates
    view.delegate = self
    view.appear()
    refresh()
  }

  /// Sends frames until the view has the one that its layout asks for.
  func refresh() {
    var sent: Viewport
    repeat {
      sent = viewport
      view.show(controls)
      var snapshot = run.read {
        $0.snapshot(of: sent.windows, highlighting: controls.viewOptions.highlight)
      }
      snapshot.status.pendingEdits = pendingEdits
      view.show(
        SimulationFrame(
          snapshot: snapshot, viewport: sent, summary: summary,
          changedSettings: changedSettings))
      canvas = display.draw()
    } while sent != viewport
  }

  var lines: [String] { canvas.lines }
  var text: String { lines.joined(separator: "\n") }

  /// The screen's words, however they were wrapped.
  var prose: String { text.split(whereSeparator: \.isWhitespace).joined(separator: " ") }

  func find(_ label: String) throws -> Point {
    let y = try #require(lines.lastIndex { $0.contains(label) }, "No \(label) in\n\(text)")
    let range = try #require(lines[y].firstRange(of: label))
    return Point(x: lines[y][..<range.lowerBound].count, y: y)
  }

  func takeEvents() -> [SimulationInput] {
    defer { events = [] }
    return events
  }

  // MARK: The model

  func apply(_ treatment: Treatment, _ areas: Area...) throws {
    try run.apply(Edit(treatment, areas))
    refresh()
  }

  func step(_ count: Int) throws {
    try run.advance(to: run.step + count)
    refresh()
  }

  func move(_ moves: ViewMove...) {
    for move in moves { viewport.apply(move) }
    refresh()
  }

  func say(_ kind: Reply.Kind, _ lines: String...) {
    view.show(Reply(kind, lines: lines))
    refresh()
  }

  // MARK: The user

  func send(_ event: InputEvent) {
    view.handle(event)
    refresh()
  }

  func press(_ key: Key.Name) { send(.key(Key(key))) }

  func type(_ text: String) {
    for character in text { press(character == "\n" ? .enter : .character(character)) }
  }

  func mouse(
    _ action: MouseEvent.Action, _ point: Point, button: MouseEvent.Button = .left,
    holding modifiers: Modifiers = []
  ) {
    send(.mouse(MouseEvent(action: action, button: button, modifiers: modifiers, point: point)))
  }

  func click(_ point: Point) {
    mouse(.press, point)
    mouse(.release, point)
  }

  func hover(_ point: Point) { mouse(.hover, point, button: .none) }

  func resize(width: Int, height: Int) {
    display.size = Size(width: width, height: height)
    refresh()
  }

  // MARK: SimulationViewDelegate

  func handle(_ input: SimulationInput) {
    switch input {
    case .moved(let move): viewport.apply(move)
    case .pressed(.plus): viewport.apply(.zoom(.closer))
    case .pressed(.minus): viewport.apply(.zoom(.further))
    case .touched(.person(let place), _):
      events.append(input)
      viewport.apply(.follow(Block(place)))
    default: events.append(input)
    }
  }

  func suggestions(after text: String, word: String) -> Suggestions {
    text.isEmpty ? .words(["infect"]) : .fileNames
  }
}

extension ScreenLayout {
  func spot(at point: Point) -> Viewport.Spot { spot(of: MouseEvent(action: .press, point: point)) }
}

extension Viewport {
  var showsAll: Bool { vertical.showsAll && horizontal.showsAll }
}

/// A place as users write it, counted from 1.
func person(_ row: Int, _ column: Int) -> Place { Place(row: row - 1, column: column - 1) }
