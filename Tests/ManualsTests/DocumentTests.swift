import Commands
import Testing

@testable import Manuals

struct DocumentTests {
  @Test(needs("groff")) func theManPageIsSetWithoutWarningsAndAsTyped() throws {
    let files = ["page": ManPage.lines.joined(separator: "\n")]
    let groff = ["groff", "-man", "-Tutf8", "-ww", "-P-cbou", "page"]
    #expect(try output(of: groff + ["-z"], files: files) == "")
    let page = try output(of: groff, files: files)
    let typed =
      Flag.all.map(\.usage) + CommandEntry.all.map(\.usage) + CommandEntry.all.compactMap(\.example)
    #expect(typed.filter { !page.contains($0) } == [])
  }

  @Test func barsInTheReferenceDoNotSplitCells() {
    #expect(Reference.lines.contains { $0.hasPrefix(#"| `zoom in\|out\|fit` | "#) })
  }
}
