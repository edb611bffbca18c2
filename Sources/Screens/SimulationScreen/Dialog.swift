import Commands
import Epidemic
import Runs
import Widgets

/// The settings panel or the list of lessons. It turns what is done to its menu into commands.
struct Dialog {
  private struct Values: Equatable {
    var rule: Rule
    var period: Period
  }

  private enum Kind {
    /// What is in force, and what is being made.
    case settings(current: Values, draft: Values)
    case lessons
  }

  private(set) var menu: Menu
  private var kind: Kind
  /// Whether it paused the run, and so starts it again.
  let wasPlaying: Bool

  init(settingsOf rule: Rule, period: Period, wasPlaying: Bool) {
    let values: Values = Values(rule: rule, period: period)
    menu = Menu(
      "Settings", rows: Self.rows(of: values, from: values),
      buttons: ["Rerun", "Apply now", "Defaults"],
      isAdjustable: true)
    (kind, self.wasPlaying) = (.settings(current: values, draft: values), wasPlaying)
  }

  init(lessonsWhilePlaying wasPlaying: Bool) {
    (menu, kind, self.wasPlaying) = (.lessons, .lessons, wasPlaying)
  }

  /// Follows a setting that was typed while it is open.
  mutating func follow(_ rule: Rule, period: Period) {
    let now: Values = Values(rule: rule, period: period)
    guard case .settings(let current, let draft) = kind, now != current else { return }
    let changed: Rule = rule.with(Setting.changes(from: current.rule, to: draft.rule))
    show(Values(rule: changed, period: period == current.period ? draft.period : period), over: now)
  }

  /// Returns the commands to send if that closes it. With no edits there is nothing to rerun.
  mutating func take(_ input: Menu.Input, hasEdits: Bool) -> [Command]? {
    let resume: [Command] = wasPlaying ? [.resume] : []
    switch (menu.take(input), kind) {
    case (nil, _), (.adjust, .lessons): return nil
    case (.close, _): return resume
    case (.press, .lessons): return [.play(ScenarioRequest(name: menu.rows[menu.selected].name))]
    case (.adjust(let up), .settings(let current, var draft)):
      let settings: [Setting] = Setting.all(in: current.rule, draft.rule)
      if menu.selected == 0 {
        draft.period = draft.period.nudged(up: up)
      } else {
        let setting: Setting = settings[min(menu.selected, settings.count) - 1]
        draft.rule = setting.nudge(draft.rule, up).applied(to: draft.rule)
      }
      show(draft, over: current)
      return nil
    case (.press(2), .settings(let current, var draft)):
      draft.rule = Rule(infectionFactor: draft.rule.infectionFactor)
      show(draft, over: current)
      return nil
    case (.press(let button), .settings(let current, let draft)):
      let changes: [RuleChange] = Setting.changes(from: current.rule, to: draft.rule)
      let period: [Command] = draft.period == current.period ? [] : [.setPeriod(draft.period)]
      guard button == 0, hasEdits else { return period + changes.map { .run(.set($0)) } + resume }
      return period + [.run(.rerun(Rerun(settings: changes)))] + resume
    }
  }

  private mutating func show(_ draft: Values, over current: Values) {
    kind = .settings(current: current, draft: draft)
    menu.rows = Self.rows(of: draft, from: current)
  }

  private static func rows(of draft: Values, from current: Values) -> [Menu.Row] {
    let period: Menu.Row = Menu.Row(
      name: "Time a step (T)", value: draft.period.description,
      meaning: "period: How fast the run plays. The outbreak stays the same.",
      isChanged: draft.period != current.period, position: draft.period.position)
    return [period]
      + Setting.all(in: current.rule, draft.rule).map { (setting: Setting) -> Menu.Row in
        Menu.Row(
          name: setting.label, value: setting.value(draft.rule),
          meaning: "\(setting.name): \(setting.summary)",
          isChanged: setting.current(draft.rule) != setting.current(current.rule),
          position: setting.position(draft.rule))
      }
  }
}
