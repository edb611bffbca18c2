import Epidemic
import Terminal
import Widgets

/// The buttons of the simulation screen. A label that changes keeps its width.
enum Toolbar {
  private static let fullWidth: Int = 78

  /// In a low window a second row would cost too much of the grid, so some buttons are left out.
  static func rows(for size: Size) -> Int { size.width < fullWidth && size.height >= 16 ? 2 : 1 }

  static func row(for controls: SimulationControls, status: Status?, in area: Rect, theme: Theme)
    -> ButtonRow<SimulationControl>
  {
    let brush = controls.viewOptions.brush
    let name = String(brush.rawValue.asLabel.prefix(9))
    let brushLabel =
      "\(brush.newState.map { theme.glyph(of: DisplayState($0)) } ?? "+") " + name
      + "".padded(to: 9 - name.count)
    let state: RunState? = status?.state(isPaused: controls.state.isPaused)
    let play: Button<SimulationControl> =
      state == .over
      ? Button("Replay", .replayButton)
      : Button(controls.state.isPaused ? "Resume" : "Pause ", .playButton, isMain: state == .paused)
    var shown: [Button<SimulationControl>] = [
      play,
      Button("Step", .stepButton),
      Button("Reset", .resetButton), Button("Rerun", .rerunButton),
      Button(brushLabel, .brushButton, startsGroup: true), Button("View", .viewButton),
      Button("Settings", .settingsButton, startsGroup: true), Button("Lessons", .lessonsButton),
      Button("Back", .backButton, startsGroup: true), Button("Help", .helpButton),
    ]
    let idle: [SimulationControl] =
      (state == .over || state == .waiting ? [.stepButton] : [])
      + (controls.state.canRerun ? [] : [.resetButton, .rerunButton])
      + (controls.menu?.isAdjustable == true ? [.viewButton] : [])
    for index in shown.indices { shown[index].isUseful = !idle.contains(shown[index].action) }
    let dispensable: [SimulationControl] = [
      .lessonsButton, .viewButton, .brushButton, .settingsButton, .rerunButton,
    ]
    let margin = area.width >= fullWidth + 2 ? 1 : 0
    func row() -> ButtonRow<SimulationControl> {
      ButtonRow(
        shown, at: Point(x: margin, y: area.y), width: area.width - 2 * margin,
        padding: area.width >= 120 ? 1 : 0, spacing: area.width >= 93 ? 1 : 0)
    }
    for control in dispensable where row().height > area.height {
      shown.removeAll { $0.action == control }
    }
    return row()
  }
}
