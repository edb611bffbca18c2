import Foundation
import Testing

/// Runs the fits of docs/data.md as they are written there, but with less effort.
struct WalkThroughTests {
  private let blocks: [String]

  init() throws {
    let page: URL = URL(fileURLWithPath: #filePath).appending(path: "../../../docs/data.md")
    blocks = try String(contentsOf: page.standardized, encoding: .utf8).components(
      separatedBy: "```")
  }

  private func desk(holding words: String, as name: String) throws -> (desk: Desk, command: String)
  {
    let desk: Desk = try Desk("")
    try desk.folder.put(#require(blocks.first { $0.contains(words) }), in: name)
    let command: String = try #require(blocks.first { $0.hasPrefix("sh\ncontagion fit \(name)") })
    let arguments = command.dropFirst("sh\ncontagion".count).prefix { $0 != "|" }
    return (desk, arguments.replacing("\\", with: "") + " --effort 60")
  }

  @Test func theSchoolIsFittedAsThePageSays() throws {
    let (desk, command): (Desk, String) = try desk(holding: "group-size 763", as: "school.txt")
    try desk.run(command)
    let shown: [[String]] = try #require(blocks.first { $0.hasPrefix("text\nr0=") })
      .split(whereSeparator: \.isWhitespace).dropFirst().map { $0.components(separatedBy: "=") }
    #expect(Set(shown.map { $0[0] }) == Set(desk.result.keys) && desk.warnings == [])
    for pair in shown where pair[0] != "from" {
      #expect(abs(desk[pair[0]] / (Double(pair[1]) ?? 0) - 1) < 0.25, "\(pair[0])")
    }
    // A dot for each day, and one in the legend.
    #expect(try desk.folder.text("school.svg").ranges(of: "<circle").count == 15)
    #expect(try desk.folder.text("fitted.txt").contains("\nset r0 \(desk.result["r0"] ?? "")\n"))
  }

  @Test func aCountrysLockdownIsFound() throws {
    let (desk, command): (Desk, String) = try desk(holding: "group-size 83M", as: "germany.txt")
    let curve = try desk.play(
      "germany.txt", flags: "--engine counts first=400 before=4 after=0.7 day=20"
    ).read(\.curve)
    let rows: [String] = (0..<30).map { row in
      let onsets: Int = curve[5 + row].totalOnsets - curve[4 + row].totalOnsets
      return "2020-03-\(row + 2),\(onsets * [110, 85, 100, 115, 90][row % 5] / 100),0\n"
    }
    try desk.folder.put("Datum,PS_COVID_Faelle,other\n" + rows.joined(), in: "nowcast.csv")
    try desk.run(command)
    #expect(desk.finds("before", 4, within: 0.8), "\(desk.result)")
    #expect(desk.finds("after", 0.7, within: 0.3), "\(desk.result)")
    #expect(desk.finds("first", 400, within: 300), "\(desk.result)")
    #expect(desk["day"] == 20 && desk["from"] == 5, "\(desk.result)")

    // The table is on the scenario's clock, and its forecast holds what the outbreak went on to do.
    let table = try desk.table("germany.csv")
    #expect(table.map { Int($0[0]) } == Array(5...48))
    for row in table {
      let step = Int(row[0])
      let onsets = Double(curve[step].totalOnsets - curve[step - 1].totalOnsets)
      #expect((row[3]...row[4]).contains(onsets) && abs(row[1] / onsets - 1) < 0.25, "\(row)")
    }
  }
}
