import Commands
import Epidemic
import Runs
import Widgets

/// The settings panel or the list of lessons. It turns what is done to its menu into commands.
struct Dialog {
  private(set) var menu: Menu = .lessons
  /// What is in force, and what is being made. `nil` for the list of lessons.
  private var values: (current: Parameters, draft: Parameters)?
  /// Whether it paused the run, and so starts it again.
  let wasPlaying: Bool

  /// With no settings it is the list of lessons.
  init(settingsOf current: Parameters?, wasPlaying: Bool) {
    self.wasPlaying = wasPlaying
    guard let current else { return }
    menu = Menu(
      "Settings", rows: [], buttons: ["Rerun", "Apply now", "Defaults"], isAdjustable: true)
    show(current, over: current)
  }

  /// Follows a setting that was typed while it is open.
  mutating func follow(_ now: Parameters) {
    guard case (let current, var draft)? = values, now != current else { return }
    draft.rule = now.rule.with(Setting.changes(from: current.rule, to: draft.rule))
    if now.period != current.period { draft.period = now.period }
    if now.subgroups != current.subgroups { draft.subgroups = now.subgroups }
    show(draft, over: now)
  }

  /// Returns the commands to send if that closes it. With no edits there is nothing to rerun.
  mutating func take(_ input: Menu.Input, hasEdits: Bool, seed: UInt64) -> [Command]? {
    let resume: [Command] = wasPlaying ? [.screen(.resume)] : []
    guard let action = menu.take(input) else { return nil }
    guard case (let current, var draft)? = values else {
      return action == .close ? resume : [.play(ScenarioRequest(name: menu.selectedRow.name))]
    }
    switch action {
    case .close: return resume
    case .adjust(let up):
      let settings = Setting.all(in: current.rule, draft.rule)
      if menu.selected == 0 {
        draft.period = draft.period.nudged(up: up)
      } else if menu.selected == menu.rows.count - 1 {
        let worlds: [Subgroups?] = Self.worlds(with: current.subgroups)
        let index = (worlds.firstIndex(of: draft.subgroups) ?? 0) + (up ? 1 : -1)
        draft.subgroups = worlds[index.clamped(to: 0...worlds.count - 1)]
      } else {
        let setting = settings[min(menu.selected, settings.count) - 1]
        draft.rule = setting.nudge(draft.rule, up).applied(to: draft.rule)
      }
    case .press(2):
      draft.rule = Rule(infectionFactor: draft.rule.infectionFactor)
      draft.subgroups = nil
    case .press(let button):
      let changes = Setting.changes(from: current.rule, to: draft.rule)
      let period: [Command] = draft.period == current.period ? [] : [.setPeriod(draft.period)]
      guard draft.subgroups == current.subgroups else {
        // The settings go first: new subgroups drop those that name the old ones.
        let start: [Command] = [.run(.reset(seed: seed))] + changes.map { .run(.set($0)) }
        return period + start + [.run(.subgroups(.given(draft.subgroups)))] + resume
      }
      guard button == 0, hasEdits else { return period + changes.map { .run(.set($0)) } + resume }
      return period + [.run(.rerun(Rerun(settings: changes)))] + resume
    }
    show(draft, over: current)
    return nil
  }

  private mutating func show(_ draft: Parameters, over current: Parameters) {
    values = (current, draft)
    let period = Menu.Row(
      name: "Time a step (T)", value: draft.period.description,
      meaning: "period: How fast the run plays. The outbreak stays the same.",
      isChanged: draft.period != current.period, position: draft.period.position)
    let worlds: [Subgroups?] = Self.worlds(with: current.subgroups)
    let subgroups = Menu.Row(
      name: "Subgroups",
      value: draft.subgroups.map { $0.kind == .world ? "world" : $0.members.count.grouped }
        ?? "off",
      meaning: "subgroups: Boxes of people, such as towns. A change resets the run.",
      isChanged: draft.subgroups != current.subgroups,
      position: Double(worlds.firstIndex(of: draft.subgroups) ?? 0) / Double(worlds.count - 1))
    let settings = Setting.all(in: current.rule, draft.rule).map { setting in
      Menu.Row(
        name: setting.label, value: setting.value(draft.rule),
        meaning: "\(setting.name): \(setting.summary)",
        isChanged: setting.current(draft.rule) != setting.current(current.rule),
        position: setting.position(draft.rule))
    }
    menu.rows = [period] + settings + [subgroups]
  }

  /// What the row for subgroups goes through.
  private static func worlds(with own: Subgroups?) -> [Subgroups?] {
    let usual: [Subgroups?] = [nil] + [2, 3, 4, 6, 9, 16].map(Subgroups.init) + [.world]
    return usual.contains(own) ? usual : usual + [own]
  }
}
