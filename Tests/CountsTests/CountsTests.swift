import Commands
import Epidemic
import Exports
import Runs
import Scenarios
import Testing

struct CountsTests {
  private static let mixed: String =
    "set mixing well-mixed; set infection-factor 10; set sick-for 5; set r0 2\n"

  @Test func thePlanetHasTheKnownFinalSize() throws {
    let status: Status = try Bench("group-size 8.1B\n" + Self.mixed + "infect random 100; finish")
      .play().status
    #expect(abs(Double(status.everInfected) / 8.1e9 - 0.796_812) < 1e-4)
    #expect(status.census.total == 8_100_000_000 && !status.canChange)
  }

  /// Pinned, since a seed is to give one result on any machine.
  @Test func aSeedGivesOneOutbreakAndGoingBackRepeatsIt() throws {
    let start: String =
      "group-size 1M\n" + Self.mixed + "infect random 10; step 20; vaccinate random 30%; "
    let straight: Run = try Bench(start + "finish").play()
    #expect(straight.status.totalCases == 359_789)
    #expect(try Bench(start + "finish; goto 7; finish").play().status == straight.status)
    #expect(try Bench(start + "finish; rerun; finish").play().status == straight.status)
    #expect(try Bench(start + "reset").play().read { $0.costOfFreezing == nil })
  }

  @Test(arguments: [EngineKind.people, .counts])
  func aForkGoesOnWithItsOwnLuckAndLeavesItsRunAlone(engine: EngineKind) throws {
    let bench: Bench = try Bench(
      "group-size 5000\n" + Self.mixed + "infect random 50; once sick > 600: set r0 0; step 3")
    let (run, twin): (Run, Run) = (try bench.play(on: engine), try bench.play(on: engine))
    let fork: Run = run.fork(seed: 9)
    #expect(fork.status.census == run.status.census)
    for each in [fork, run, twin] { try each.advance() }
    #expect(run.status == twin.status && fork.status.totalCases != run.status.totalCases)
    #expect(fork.status.totalCases < 1_500)
  }

  @Test func runsSideBySideDifferUntilOneTakesAllPlaces() {
    let world: CountsWorld = CountsWorld(
      GroupLayout(size: 10_000), rule: Rule().with([.mixing(.wellMixed), .assign(\.sickFor, 2)]),
      runs: 3)
    _ = world.apply(Edit(.infect, [.random(.people(20))]), at: 0, draws: Draws(key: 1))
    for step in 1...4 { world.takeStep(step, draws: [Draws(key: 2).branch(step)]) }
    let (cases, sick): ([Double], [Double]) = (
      world.totals(of: .cases, in: .all), world.counts(of: .state(.sick))
    )
    #expect(Set(cases).count == 3)
    world.resample([2, 2, 0])
    #expect(world.totals(of: .cases, in: .all) == [cases[2], cases[2], cases[0]])
    #expect(world.counts(of: .state(.sick)) == [sick[2], sick[2], sick[0]])
  }

  @Test(arguments: [
    ("set travel 99%; infect random 1; finish", "s:2:", "on a grid"),
    ("infect random 1; step\nat 5: set mixing grid", "s:3:", "on a grid"),
    ("tag a random 5; set travel x0.5 for a; step", "s:2:", "on a grid"),
    ("infect 3,4", "s:2:", "'3,4' is a place"),
    ("step\nonce sick in row 1 > 2: say hi", "s:3:", "is a place"),
    ("every 2: vaccinate random 5 in within 1 of sick", "s:2:", "'within'"),
    ("set trace 5%\nfinish", "s:2:", "'trace'"),
    ("set contacts at-least-one", "s:2:", "neighbours"),
    ("save a.txt", "s:2:", "another outbreak"),
    ("export a.gif", "s:2:", "one by one"),
    (
      "subgroups 1000\ntag a all; tag b all\ntag c all", "s:4:",
      "8,000 kinds of people, and the limit is 4,096"
    ),
  ])
  func refuses(lines: String, place: String, reason: String) {
    let refusal: String =
      #expect(throws: Refusal.self) { try Bench(Self.mixed + lines) }?.description ?? ""
    #expect(
      refusal.hasPrefix(place) && refusal.contains(reason) && refusal.contains("--engine people"),
      "\(refusal)")
  }

  @Test(arguments: [
    ("", 1, false), ("", 200, true), ("--engine people", 200, false), ("--travel 50%", 200, false),
  ])
  func isSuggestedWhereItWouldSaveMuch(flags: String, runs: Int, isSuggested: Bool) throws {
    let script: Script = try Bench(
      "group-size 1M\n" + Self.mixed + "infect random 1; finish", flags: flags
    ).script
    var options: Options = Options()
    options.engine = flags.contains("engine") ? .people : nil
    #expect((script.countsAdvice(runs: runs, flags: options) != nil) == isSuggested)
  }

  private func textbook(of text: String, horizon: Int = 100) throws -> [StepCounts] {
    let snapshot: Snapshot = try Bench(text, flags: "").play(on: .people).read {
      $0.snapshot(of: [])
    }
    return TextbookEquations(
      .init(.mean, for: snapshot, from: snapshot.curve[0], horizon: horizon)
    ).samples
  }

  @Test func theTextbookStartsInTheSubgroupOfTheFirstCases() throws {
    let samples: [StepCounts] = try textbook(
      of: "group-size 100k; subgroups a=20% b=80%\n" + Self.mixed
        + "set away 0%; infect random 5 in a; step 2")
    #expect(abs(Double(samples.last?.totalCases ?? 0) / 20_000 - 0.7968) < 0.001)
  }

  @Test func theTextbookSettlesWhereBirthsBalanceIt() throws {
    let samples: [StepCounts] = try textbook(
      of: "group-size 1M\n" + Self.mixed
        + "set r0 3; set durations random; set lifespan 1000; infect random 5", horizon: 5_000)
    #expect(samples.count == 5_001)
    #expect(abs(Double(samples[5_000].census[.healthy]) / 1e6 - 0.335) < 0.002)
    #expect(abs(Double(samples[5_000].census[.sick]) / 1e6 - 0.0033) < 0.0002)
  }
}
