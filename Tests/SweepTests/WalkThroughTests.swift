import Foundation
import Testing

/// Runs the experiments of docs/experiments.md as they are written there, but smaller.
struct WalkThroughTests {
  private let blocks: [String]

  init() throws {
    let page = URL(fileURLWithPath: #filePath).appending(path: "../../../docs/experiments.md")
    blocks = try String(contentsOf: page.standardized, encoding: .utf8)
      .components(separatedBy: "```")
  }

  @Test func theVaccinationThresholdIsNearSitePercolation() throws {
    let scenario = try #require(blocks.first { $0.contains("${share=") })
    let command = try #require(blocks.first { $0.contains("contagion sweep threshold.txt") })
    let flags = command.split(whereSeparator: \.isWhitespace).drop { !$0.hasPrefix("--") }
      .prefix { $0 != "|" }

    let lab = try Laboratory(scenario)
    try lab.sweep(flags.joined(separator: " ") + "  --runs 20 --measure steps")
    let table = lab.lines.map { $0.split(separator: " ") }.filter { $0[0].hasSuffix("%") }
    #expect(table.count == 7)
    // An outbreak lasts longest at the threshold, where it only just finds a way across.
    let longest = table.max { Double($0[2]) ?? 0 < Double($1[2]) ?? 0 }
    #expect(["58%", "59%", "60%"].contains(longest?[0]))

    let rows = try lab.rows("threshold.csv")
    let column = try #require(rows[0].firstIndex(of: "total_cases"))
    func cases(at share: String) -> Int {
      rows.filter { $0[0] == share }.compactMap { Int($0[column]) }.reduce(0, +) / 20
    }
    #expect(cases(at: "57%") > 10_000)
    #expect(cases(at: "62%") < 4_000)
    #expect(try lab.folder.text("threshold.svg").contains(">60%</text>"))
  }
}
