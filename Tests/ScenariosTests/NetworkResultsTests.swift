import Commands
import Epidemic
import Runs
import Testing

/// Networks against what theory says of them.
struct NetworkResultsTests {
  private func infected(_ commands: String, among size: Int = 1_000_000) throws -> Double {
    let desk = Desk(size: size)
    try desk.type("set sick-for 5; \(commands); infect random 100; finish")
    return 100 * Double(desk.status.totalCases) / Double(size)
  }

  @Test(arguments: [
    ("random 10", 2.262, [85.57, 58.89, 40.53]), ("regular 10", 2.036, [88.37, 59.78, 59.78]),
    ("hubs", 13.2, [71.79, 49.03, 0]),
  ])
  func sizesAreThoseOfPercolation(kind: String, r0: Double, sizes: [Double]) throws {
    let start = "network \(kind); set chance 5%"
    for (edit, expected) in zip(["", "vaccinate random 20%", "vaccinate hubs 20%"], sizes) {
      #expect(try abs(infected(start + ";" + edit) - expected) < 0.4, "\(edit)")
    }
    let desk = Desk(size: 1_000_000)
    try desk.type(start + "; set sick-for 5")
    #expect(try abs(#require(desk.run.read(\.r0) as _?).value / r0 - 1) < 0.001)
  }

  @Test func aHouseholdFollowsReedAndFrost() throws {
    let desk = Desk(size: 90_000)
    let odd = stride(from: 1, to: 300, by: 2)
    try desk.type("network home households 4; set sick-for 5; set chance 6.885% on home")
    try desk.type("tag a " + odd.map { "row \($0)" }.joined(separator: " "))
    try desk.type("tag b " + odd.map { "col \($0)" }.joined(separator: " "))
    try desk.type("infect a in b; finish")
    let letters = Array(desk.letters)
    let sizes = odd.flatMap { row in
      odd.map { column in [0, 1, 300, 301].count { letters[300 * row + column - 301 + $0] == "r" } }
    }
    for (size, expected) in zip(1...4, [0.343, 0.2161, 0.2223, 0.2186]) {
      #expect(abs(Double(sizes.count { $0 == size }) / 22_500 - expected) < 0.01)
    }
  }

  @Test(arguments: [(0.4, 0), (0.6, 41.57), (0.8, 64.16), (1.2, 82.80)])
  func householdsAndMixingAreTwoLevels(r0: Double, expected: Double) throws {
    let start = """
      network home households 4; set chance 6.885% on home; set infection-factor 10; \
      set mixing well-mixed; set chance \(Int(r0 * 20 + 0.5))e-3
      """
    #expect(try abs(infected(start) - expected) < 0.8)
  }

  /// With rates, a link carries it with the chance 0.05 / (0.05 + 0.2), so R0 is 2.
  @Test func inContinuousTimeALinkHasARate() throws {
    let start = "network random 10; set time continuous; set durations random; set chance 5%"
    let desk = Desk(size: 100_000)
    try desk.type(start + "; set sick-for 5")
    #expect(try abs(#require(desk.run.read(\.r0) as _?).value - 2) < 0.001)
    // With Poisson links that is the final size of a well-mixed group at R0 2.
    #expect(try abs(infected(start, among: 100_000) - 79.68) < 0.8)
  }

  @Test(arguments: ["random 10", "hubs", "home households 4; network work regular 3"])
  func r0SetsTheChanceThatGivesIt(layers: String) throws {
    let desk = Desk(size: 100_000)
    try desk.type("network \(layers); set sick-for 5; set r0 1.7")
    #expect(try abs(#require(desk.run.read(\.r0) as _?).value - 1.7) < 0.001)
  }

  @Test(arguments: [
    ("regular 6", 1_000, "6.00 0.00"), ("small-world 10 rewire=0%", 1_000, "10.00 0.00 0.67"),
    ("households 4", 10_000, "3.00 0.00 1.00 - 4"),
    ("households 1=50% 3=50%", 40_000, "1.50 0.87 0.75 - 3"),
    ("random 10", 100_000, "10.0"),
  ])
  func theReportHasTheirKnownFigures(layer: String, size: Int, figures: String) throws {
    let row = try #require(try Desk(size: size).type("network a \(layer); network").dropLast().last)
    #expect(row.split(separator: " ").joined(separator: " ").hasPrefix("a " + figures))
  }
}
