import RunShorthand
import Runs
import ScreenDoubles
import Terminal
import Testing

@testable import Epidemic
@testable import SimulationScreen

@MainActor
struct ScreenTests {
  private let block = Area.block(rows: 1..<4, columns: 2..<5)

  @Test func theUsualWindow() throws {
    let stage = Stage()
    try stage.apply(.infect, block)
    #expect(
      stage.text == """
         ○ Healthy 91   ● Sick 9
         ▆▆▆▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂   9% sick    Step 0  running, every 1 s
         InfectionFactor 3                                                    seed 4217
        ╭ 100 people ────────────── 10 × 10 ╮╭ Over time ──────────────────────────────╮
        │                                   ││ ━━ sick                                 │
        │                                   ││   │                                     │
        │     1  2  3  4  5  6  7  8  9 10  ││ 10┤                                     │
        │  1  ○  ○  ○  ○  ○  ○  ○  ○  ○  ○  ││   │⡄                                    │
        │  2  ○  ○  ●  ●  ●  ○  ○  ○  ○  ○  ││  8┤                                     │
        │  3  ○  ○  ●  ●  ●  ○  ○  ○  ○  ○  ││   │                                     │
        │  4  ○  ○  ●  ●  ●  ○  ○  ○  ○  ○  ││  6┤                                     │
        │  5  ○  ○  ○  ○  ○  ○  ○  ○  ○  ○  ││   │                                     │
        │  6  ○  ○  ○  ○  ○  ○  ○  ○  ○  ○  ││  4┤                                     │
        │  7  ○  ○  ○  ○  ○  ○  ○  ○  ○  ○  ││   │                                     │
        │  8  ○  ○  ○  ○  ○  ○  ○  ○  ○  ○  ││  2┤                                     │
        │  9  ○  ○  ○  ○  ○  ○  ○  ○  ○  ○  ││   │                                     │
        │ 10  ○  ○  ○  ○  ○  ○  ○  ○  ○  ○  ││  0┤                                     │
        │                                   ││   └┬──────┬──────┬──────┬──────┬──────┬ │
        │                                   ││step       2      4      6      8     10 │
        ╰──────────────────────── −  +  Fit ╯╰─────────────────────────────────────────╯
         Space pauses · + and - zoom · Ctrl/right-drag: box · help lists the commands

          Pause   Step  Reset  Rerun  ● Infect     View  Settings  Lessons  Back  Help
         >
        """)
  }

  @Test func theSmallestWindow() throws {
    let stage = Stage(width: 40, height: 12, profile: TerminalProfile(colourDepth: .none))
    try stage.apply(.infect, block)
    #expect(
      stage.text == """
         ○ Healthy 91   ● Sick 9
         █░░░░░░░░   9% sick    Step 0  running
           1 2 3 4 5 6 7 ┃ ━━ sick
         1 ○ ○ ○ ○ ○ ○ ○ ┃   │
         2 ○ ○ ● ● ● ○ ○ ┃ 10┤⡀
         3 ○ ○ ● ● ● ○ ○ ┃   │⠁
         4 ○ ○ ● ● ● ○ ○ │  0┤
         5 ○ ○ ○ ○ ○ ○ ○ │   └┬───────┬──────┬
         6 ○ ○ ○ ○ ○ ○ ○ │step        5     10
         Space pauses · + and - zoom
        [Pause ][Step][Reset][Rerun][Back][Help]
         >
        """)
  }

  @Test func theHeaderShowsTheStatesAndSettingsInPlay() throws {
    var rule = Rule()
    rule.sickFor = 2
    let stage = Stage(people: 10_000, rule: rule)
    stage.changedSettings = ["sick-for 2"]
    stage.pendingEdits = 3
    try stage.apply(.infect, .all)
    try stage.step(1)
    let header = stage.lines.prefix(3).joined(separator: "\n")
    for part in [
      "Healthy 0", "Sick 10,000", "Recovered 0", "3 edits pending", "R 0.00", "sick-for 2",
    ] {
      #expect(header.contains(part))
    }
    #expect(!stage.text.lowercased().contains("exposed"))
  }

  @Test(arguments: [(40, 12), (64, 18), (80, 24), (400, 120)])
  func theWidestFiguresFitEveryWindow(width: Int, height: Int) throws {
    var rule = Rule()
    (rule.incubation, rule.sickFor, rule.fatality) = (1, 1, Chance(percent: 5))
    let stage = Stage(people: 10_000_000_000, width: width, height: height, rule: rule)
    try stage.apply(.vaccinate, .center)
    // The narrowest window has only the symbols, and a low one has no row for the seed.
    let counts =
      width > 40
      ? ["Healthy 9,999,999,999", "Sick 0", "Vaccinated 1"] : ["○ 9,999,999,999", "● 0", "■ 1"]
    for part in counts + ["Step 0", "Reset"] + (height >= 20 ? ["seed 4217"] : []) {
      #expect(stage.text.contains(part))
    }
    #expect(stage.viewport.showsAll)
  }

  @Test(arguments: [true, false])
  func statesDifferWithoutColourAtEveryZoom(isUnicode: Bool) {
    let profile = TerminalProfile(colourDepth: .none, isUnicode: isUnicode)
    let stage = Stage(people: 10_000, profile: profile)
    for _ in stage.viewport.levels.all { stage.move(.zoom(.closer)) }
    for _ in stage.viewport.levels.all {
      let window = stage.viewport.windows[0]
      let screens = DisplayState.allCases.map { look in
        var snapshot = stage.run.read { $0.snapshot(of: []) }
        let patches = Array(repeating: PixelShares(look), count: window.width * window.height)
        snapshot.pictures = [Picture(window: window, patches: patches)]
        stage.view.show(
          SimulationFrame(
            snapshot: snapshot, viewport: stage.viewport, summary: [], changedSettings: []))
        return stage.display.draw().lines
      }
      #expect(Set(screens).count == DisplayState.allCases.count, "\(stage.viewport.zoom)")
      stage.move(.zoom(.further))
    }
  }

  @Test func thePreviousRunIsOnTheSameAxes() throws {
    let stage = Stage(people: 900)
    try stage.apply(.infect, .center)
    try stage.step(100)
    #expect(!stage.text.contains("previous run"))
    stage.run.reset()
    stage.controls.state.comparisons = stage.run.comparisons
    stage.refresh()
    #expect(stage.text.contains("── previous run"))
    #expect(stage.text.contains(/1[kK][┤│]|1,000┤/))
  }

  @Test func aChartNarrowerThanItsCurveKeepsThePeak() throws {
    let stage = Stage()
    try stage.apply(.infect, .center)
    var snapshot = stage.run.read { $0.snapshot(of: stage.viewport.windows) }
    snapshot.curve = (0...999).map {
      StepCounts(step: $0, census: Census([.sick: $0 == 437 ? 50 : 1]), totalCases: 50)
    }
    stage.view.show(
      SimulationFrame(
        snapshot: snapshot, viewport: stage.viewport, summary: [], changedSettings: []))
    let row = try #require(stage.display.draw().lines.first { $0.contains("50┤") })
    #expect(row.unicodeScalars.contains { (0x2801...0x28FF).contains($0.value) })
    #expect(stage.display.shows("peak 50"))
  }

  @Test func aNewCaseFlashesThenTheScreenGoesIdle() throws {
    let (animated, still) = (Stage(animates: true), Stage(animates: false))
    for stage in [animated, still] { try stage.apply(.infect, .center) }
    #expect(animated.canvas != still.canvas)
    #expect(animated.display.needsDisplay && !still.display.needsDisplay)

    animated.time += InfectionFlashes.duration
    #expect(animated.display.draw() == still.canvas)
    #expect(!animated.display.needsDisplay)
  }

  @Test func scrollingOntoOldCasesDoesNotFlash() throws {
    let stage = Stage(people: 10_000, animates: true)
    try stage.apply(.infect, .center)
    stage.move(.show(Block(person(51, 51))))
    #expect(!stage.display.needsDisplay)
  }
}
