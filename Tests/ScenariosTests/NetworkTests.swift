import Commands
import Epidemic
import Runs
import Testing

@testable import Exports

struct NetworkTests {
  private static let kinds = [
    "random 5", "regular 3", "hubs least=1", "small-world 4 rewire=30%", "households 1=30% 5=70%",
  ]
  private static let everything = """
    subgroups a=30% b=70%; network home households 1=30% 4=70%; network work hubs least=2; \
    network small-world 4; state ward is sick: spreads x0.5, lasts 2; state sick: each 10% to ward; \
    set sick-for 5; set chance 8%; set chance 20% on home; set isolate 10%; set trace 50%; \
    set travel 10%; every 1: quarantine within 1 of isolated on home for 4; \
    at 3: vaccinate friends of random 5%; once sick > 5%: set chance x0.5 on work; infect random 30
    """

  @Test(arguments: kinds, [37, 6_001]) func everyLinkIsKnownAtBothEnds(kind: String, size: Int)
    throws
  {
    let desk = Desk(size: size)
    try desk.type("subgroups 3; network \(kind)")
    let network = try #require(desk.run.read(\.network) as _?)
    let layout = desk.status.layout
    for place in (0..<size).map(layout.place(ofPerson:)) {
      let partners = network.partners(at: place)
      #expect(partners.allSatisfy { $0 != place && network.partners(at: $0).contains(place) })
      #expect(size > 5_000 || Set(partners).count == partners.count)
    }
  }

  @Test func aSeedGivesOneOutbreakOnAnyThreads() throws {
    let desk = Desk(size: 120_000)
    try desk.type(Self.everything + "; step 12")
    let other = Run(desk.run.journal, lanes: Lanes(count: 4), memoryLimit: .max)
    try other.advance(to: 12, monitor: WorkMonitor())
    #expect(other.status.sample == desk.status.sample && desk.status.totalCases > 1_000)
  }

  @Test(arguments: ["steps", "continuous"], [900, 6_400])
  func savingGoingBackAndTheLineListAgree(time: String, size: Int) throws {
    let desk = Desk(size: size)
    try desk.type("set time \(time); \(Self.everything); step 10")
    let moment = desk.moment
    for way in ["rewind 6; step 6", "save a.txt; reset; load a.txt"] {
      try desk.type(way)
      #expect(desk.moment == moment)
    }
    let routes = try desk.export("a.csv what=cases").split(separator: "\n").dropFirst().map {
      $0.split(separator: ",", omittingEmptySubsequences: false)[9]
    }
    #expect(routes.count == desk.status.totalCases)
    #expect(Set(routes) == ["seeded", "travel", "home", "work", "small-world"])
    for layer in ["home", "work"] {
      #expect(try desk.count("total_cases on \(layer)") == routes.count { $0 == layer })
    }
  }

  @Test func areasFollowLinks() throws {
    let desk = Desk(size: 400)
    try desk.type("network home households 4; network work regular 3; infect 1,1")
    #expect(try desk.count("within 1 of sick on home") == 4)
    #expect(try desk.count("within 5 of sick on home") == 4)
    #expect(try desk.count("within 1 of sick on work") == 4)
    try desk.type("tag friend friends of sick")
    #expect(try desk.count("friend in within 1 of sick except sick") == 1)
  }

  @Test func hubsAreTheMostLinked() throws {
    let desk = Desk(size: 900)
    try desk.type("network hubs; vaccinate hubs 10%")
    let network = try #require(desk.run.read(\.network) as _?)
    let people = zip(desk.letters, 0...).map {
      (isHub: $0 == "v", links: network.partners(at: desk.status.layout.place(ofPerson: $1)).count)
    }
    #expect(people.count(where: \.isHub) == 90)
    let least = try #require(people.filter(\.isHub).map(\.links).min())
    #expect(people.allSatisfy { $0.isHub || $0.links <= least })
  }

  @Test(arguments: ["", "set mixing well-mixed", "network regular 4"], ["5,5", "all except 5,5"])
  func quarantineHoldsBothWaysUntilItEnds(start: String, area: String) throws {
    let desk = Desk()
    try desk.type("set contacts exactly; \(start); infect 5,5; quarantine \(area) for 3; step 2")
    #expect(try desk.count("quarantined") == desk.count(area))
    try desk.type("step")
    #expect(try desk.count("quarantined") == 0 && desk.status.totalCases == 1)
    try desk.type("step")
    #expect(desk.status.totalCases > 1)
  }

  @Test func untagEndsAQuarantineAndItsClock() throws {
    let desk = Desk()
    try desk.type("infect 5,5; quarantine 1,1 for 50; untag quarantined all; cure all; finish")
    #expect(desk.status.step == 0)
  }

  @Test func aLayerHasOneCurveAndNoSums() throws {
    let desk = Desk(size: 400)
    try desk.type("network a regular 3; network b regular 3; infect 1,1; step 8")
    let curve = try Metric(parsing: "new_cases on a")
    try Rewinder(desk.run).watch([curve])
    let chart = RunChart(
      desk.run.read { $0.snapshot(of: []) }, comparisons: desk.run.comparisons, names: RunNames(),
      curves: [curve], isLogarithmic: false
    ).chart
    let points = chart.panels.flatMap(\.series).flatMap(\.points)
    #expect(
      try points.count == desk.run.step + 1
        && Int(points.map(\.y).reduce(0, +)) == desk.count("total_cases on a"))
    #expect(throws: Refusal.self) { try desk.export("a.svg per=week \"only=new_cases on a\"") }
  }

  @Test func aChanceThatIsStillScaledSaysSo() throws {
    let said = try Desk().type("network a random 3; set chance x0 on a; set chance 5% on a")
    #expect(said.last?.contains("'set chance x1 on a'") == true)
  }

  @Test func quarantineLeavesTheHouseholdOpen() throws {
    let desk = Desk()
    try desk.type("network households 4; network regular 5; infect 1,1; quarantine all for 9")
    try desk.type("step 9")
    #expect(desk.status.totalCases == 4)
  }

  @Test(arguments: [
    ("network radnom 10", "Use random"), ("network random", "mean links"),
    ("network regular 100", "more people"), ("network small-world 5", "even number"),
    ("network households 1=50% 2=40%", "add up to 90%"), ("network hubs most=2", "4"),
    ("network work off", "not a layer"), ("vaccinate hubs 5%", "needs a network"),
    ("infect friends of sick", "needs a network"), ("quarantine all", "for STEPS"),
    ("infect within 1 of sick on home", "not a layer"),
  ])
  func whatCannotBeIsRefusedAndChangesNothing(line: String, cause: String) throws {
    let desk = Desk()
    try desk.type("infect 5,5; step 2")
    let before = desk.moment
    #expect(desk.refusal(of: line)?.contains(cause) == true, "\(desk.refusal(of: line) ?? "")")
    #expect(desk.moment == before)
  }

  @Test(arguments: ["network random 3", "quarantine sick for 3"])
  func countsRefuseWhatNeedsPeople(line: String) {
    let desk = Desk(file: "set mixing well-mixed; infect random 3; \(line); step 3")
    desk.flags.engine = .counts
    #expect(desk.refusal(of: "load a.txt")?.contains("--engine people") == true)
  }
}
