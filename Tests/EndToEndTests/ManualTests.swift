import Foundation
import Testing

/// Holds the README and the pages of docs/ to what they show.
///
/// A `text` block is all that the block just before it prints. Examples in `sh` are run here, in
/// order and in one folder for each page. Tests/Elsewhere/scripting.sh runs those in Python and R.
struct ManualTests {
  @Test(arguments: try Page.names())
  func examplesPrintWhatIsShown(name: String) async throws {
    let page = try Page(name)
    let sandbox = try Sandbox()
    for (index, block) in page.blocks.enumerated() {
      if let file = block.fileName { try sandbox.put(block.text, in: file) }
      guard block.language == "text" else { continue }
      let place: Comment = "\(name):\(block.line)"
      let found = page.example(shownBy: index)
      let example = try #require(found, "\(place) follows no example.")
      guard example.language == "sh" else {
        #expect(name == "docs/scripting.md", "Nothing runs the example of \(place).")
        continue
      }
      let outcome = try await sandbox.shell("set -e\n" + example.text)
      #expect(outcome == Outcome(status: 0, output: block.text, errors: ""), place)
    }
  }

  @Test func thereAreExamplesAndLinksToCheck() throws {
    let pages = try Page.names().map(Page.init)
    let examples = pages.flatMap { $0.blocks.indices.compactMap($0.example(shownBy:)) }
    #expect(examples.contains { $0.language == "sh" })
    #expect(pages.flatMap(\.links).contains { $0.contains("#") })
  }

  @Test(arguments: try Page.names())
  func linksLeadSomewhere(name: String) throws {
    let folder = name.hasPrefix("docs/") ? "docs/" : ""
    for link in try Page(name).links {
      let parts = link.components(separatedBy: "#")
      let target = parts[0].isEmpty ? name : folder + parts[0]
      if !FileManager.default.fileExists(atPath: Page.root + target) {
        Issue.record("\(name) links to \(link), and there is no such file.")
      } else if parts.count > 1, try !Page(target).anchors.contains(parts[1]) {
        Issue.record("\(name) links to \(link), and there is no such heading.")
      }
    }
  }
}

/// A Markdown file, as its fenced blocks and the prose between them.
private struct Page {
  struct Block {
    /// The prose since the block before.
    let introduction: String
    let language: String
    let line: Int
    var text: String = ""

    /// The name in "Save this as `NAME`".
    var fileName: String? {
      introduction.firstMatch(of: /[Ss]ave\sthis\sas\s`([^`]+)`/).map { String($0.1) }
    }
  }

  static let root: String =
    URL(filePath: #filePath).appending(path: "../../..").standardized.path + "/"

  private(set) var blocks: [Block] = []
  private var prose: String = ""

  /// The targets of its links and pictures, but for those on the web.
  var links: [String] {
    prose.matches(of: /\]\(([^)]+)\)/).map { String($0.1) }.filter { !$0.contains("://") }
  }

  /// Its headings, as GitHub names them in links.
  var anchors: [String] {
    prose.lines.compactMap { $0.wholeMatch(of: /#+ (.+)/) }.map {
      $0.1.lowercased().replacing(" ", with: "-").replacing(/[^\w-]/, with: "")
    }
  }

  static func names() throws -> [String] {
    let files = try FileManager.default.contentsOfDirectory(atPath: root + "docs")
    return ["README.md"] + files.filter { $0.hasSuffix(".md") }.sorted().map { "docs/" + $0 }
  }

  init(_ name: String) throws {
    let text = try String(contentsOfFile: Self.root + name, encoding: .utf8)
    var introduction = ""
    var isInBlock = false
    for (index, line) in text.components(separatedBy: "\n").enumerated() {
      if line.hasPrefix("```") {
        isInBlock.toggle()
        guard isInBlock else { continue }
        let language = String(line.dropFirst(3))
        blocks.append(Block(introduction: introduction, language: language, line: index + 1))
        introduction = ""
      } else if isInBlock {
        blocks[blocks.count - 1].text += line + "\n"
      } else {
        introduction += line + "\n"
        prose += line + "\n"
      }
    }
  }

  /// The example whose output is the block at this index.
  func example(shownBy index: Int) -> Block? {
    guard index > 0, blocks[index].language == "text",
      blocks[index].introduction.allSatisfy(\.isWhitespace),
      ["sh", "python", "r"].contains(blocks[index - 1].language)
    else { return nil }
    return blocks[index - 1]
  }
}
