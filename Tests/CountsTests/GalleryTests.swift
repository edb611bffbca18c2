import Commands
import Epidemic
import Foundation
import Runs
import Testing

/// Holds each model in the gallery of docs/own-models.md to the results that the page gives.
struct GalleryTests {
  /// The gallery's prose and its blocks, in turn.
  private static func parts() throws -> [String] {
    let file = URL(filePath: #filePath).appending(path: "../../../docs/own-models.md").standardized
    let gallery = try String(contentsOf: file, encoding: .utf8).components(
      separatedBy: "## Gallery")
    return gallery[1].components(separatedBy: "```\n")
  }

  private static func models() throws -> [[String]] {
    let parts = try parts()
    return stride(from: 2, to: parts.count - 1, by: 2).map { [parts[$0], parts[$0 + 1]] }
  }

  @Test func thereAreAtLeastTwelve() throws {
    #expect(try Self.models().count >= 12)
  }

  @Test(arguments: try models()) func aModelGivesItsKnownResults(model: [String]) throws {
    let bench = try Bench(try Self.parts()[1] + model[1] + "infect random 1000; finish 3000")
    let run = try bench.play(on: EngineKind.allCases[EngineKind.allCases.count - 1])
    let r0 = try #require(model[0].firstMatch(of: /R0 ([\d.]+):/).flatMap { Double($0.1) })
    #expect(abs((run.read { $0.r0?.value } ?? 0) - r0) < 0.001)
    let claims = model[0].matches(of: /([\d.]+)% `(.+?)`/)
    #expect(!claims.isEmpty)
    for claim in claims {
      let count = try Metric(parsing: String(claim.2))
      let percent = Double(run.read { $0.value(of: count) }) / 1e6
      #expect(abs(percent - (Double(claim.1) ?? -1)) < 0.05, "\(claim.2)")
    }
  }
}
