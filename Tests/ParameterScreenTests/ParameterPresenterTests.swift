import Commands
import ParameterScreen
import Testing

@MainActor
private final class RecordingView: ParameterView {
  weak var delegate: (any ParameterViewDelegate)?
  var form: ParameterForm?
  var notices: [ParameterNotice] = []
  var drafts: [String] = []

  func appear() {}
  func show(_ form: ParameterForm) { self.form = form }
  func show(_ notice: ParameterNotice) { notices.append(notice) }
  func ask(draft: String) { drafts.append(draft) }
}

@MainActor
struct ParameterPresenterTests {
  private let screen = Screen(RecordingView())

  @Test(arguments: [
    (["", "", ""], start(100, 3, ms: 1_000)),
    (["\u{FEFF} 10K\r", "\t4\u{A0}", "250MS\r"], start(10_000, 4, ms: 250)),
    (["# my class", "400 # pupils", "2", "0.5"], start(400, 2, ms: 500)),
    (["400;;2;"], start(400, 3, ms: 2_000)),
    (["400; # size", "5; ", "2"], start(400, 5, ms: 2_000)),
    (["400", " START "], start(400, 3, ms: 1_000)),
    (["400", "back", "900", "2", "back", "", "3"], start(900, 2, ms: 3_000)),
    (["9;1;1;save 'a;b'", "quit"], start(9, 1, ms: 1_000, unread: ["save 'a;b'", "quit"])),
    (["Quit"], .quit), (["9", "exit", "9"], .quit), (["?"], .help), (["help infect"], .help),
  ])
  func linesLeadToAChoice(lines: [String], choice: ParameterChoice) {
    screen.presenter.handle(.entered(lines))
    #expect(screen.choices == [choice])
  }

  @Test func aWrongAnswerStaysAtItsFieldAndStopsThePaste() {
    screen.presenter.handle(.entered(["400", "three", "2", "1"]))
    let reason = "Use a whole number from 1 to 1,000, for example 3."
    #expect(screen.view.form?.rows.map(\.problem) == [nil, reason, nil])
    #expect(screen.view.drafts.last == "three")
    #expect(screen.view.notices.last == .remark("What followed it was skipped."))
    screen.presenter.handle(.entered(["5", ""]))
    #expect(screen.choices == [start(400, 5, ms: 1_000)])
  }

  @Test func answeredFieldsAreSkippedAndSettingsPassThrough() throws {
    let given = try parameters("-n", "9", "-t", "2", "--sick-for", "4")
    let screen = Screen(RecordingView(), parameters: given, answered: [.groupSize, .period])
    #expect(screen.view.form?.rows.map(\.isFilled) == [true, false, true])
    #expect(screen.view.form?.settings == ["sick-for 4"])
    screen.presenter.handle(.entered(["7"]))
    let expected = try parameters("-n", "9", "-t", "2", "--sick-for", "4", "-f", "7")
    #expect(screen.choices == [.start(expected, unread: [])])
  }

  @Test(arguments: [("7", "0%", "7"), ("9", "0%", "8"), ("9", "10%", "9")])
  func onlyTravelReachesMoreThanEightNeighbours(factor: String, travel: String, most: String) throws
  {
    let screen = Screen(
      RecordingView(), parameters: try parameters("-f", factor, "--travel", travel))
    #expect(screen.view.form?.rows[1].hint == "one infects up to \(most) a step")
  }

  @Test func randomFollowsTheSeedAndAlwaysChangesTheGroup() {
    func proposals(seed: UInt64) -> [[String]] {
      let screen = Screen(RecordingView(), seed: seed)
      return (0..<20).map { _ in
        screen.presenter.handle(.entered(["random"]))
        return screen.view.form?.rows.map(\.value) ?? []
      }
    }
    let series = proposals(seed: 0)
    #expect(series == proposals(seed: 0))
    #expect(series != proposals(seed: 1))
    #expect(zip(series, series.dropFirst()).allSatisfy { $0[0] != $1[0] })
  }

  @Test func linesAfterHelpWaitForIt() {
    screen.presenter.handle(.entered(["9", "help", "2", "1"]))
    #expect(screen.choices == [.help])
    screen.presenter.appear()
    #expect(screen.choices == [.help, start(9, 2, ms: 1_000)])
  }

  @Test func helpThatClosesAtOnceAsksOnlyOnceMore() {
    screen.closesHelpAtOnce = true
    screen.presenter.handle(.entered([String(repeating: "?;", count: 200)]))
    #expect(screen.choices.count == 200)
    #expect(screen.view.drafts.count == 2)
  }

  @Test func theHintFollowsTyping() {
    screen.presenter.handle(.edited("12"))
    #expect(screen.view.form?.rows[0].hint == "3 rows × 4 columns")
  }

  @Test func interruptClearsTheLineAndThenQuits() {
    screen.presenter.handle(.edited("12"))
    screen.presenter.handle(.interrupted)
    #expect(screen.choices.isEmpty)
    screen.presenter.handle(.interrupted)
    #expect(screen.choices == [.quit])
  }
}
