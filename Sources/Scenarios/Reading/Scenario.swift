import Commands

/// A scenario file that has been read, before its `${names}` have values.
package struct Scenario: Sendable {
  package static let format: Int = 1
  package static let largestFile: Int = 16 << 20
  package static let longestLine: Int = 512 << 10

  package let name: String
  /// The `${names}`, in lower case and in order of appearance.
  package private(set) var variables: [String] = []
  private var defaults: [String: String] = [:]
  private var templates: [Template] = []

  package init(name: String, bytes: [UInt8]) throws(Refusal) {
    self.name = name
    let lines: [Substring]
    do { lines = try FileText.lines(in: bytes) } catch { throw Refusal("\(name): \(error)") }
    var known = Set<String>()
    for (index, text) in lines.enumerated() where !text.isEmpty {
      do throws(Refusal) {
        guard text.utf8.count <= Self.longestLine else { throw Self.lineTooLong }
        for template in try Template.split(text, line: index + 1) {
          // At once, since a newer format's other lines may make no sense here.
          if template.name == "format" { try Self.checkFormat(template) }
          templates.append(template)
          for gap in template.gaps {
            if known.insert(gap.name).inserted { variables.append(gap.name) }
            defaults[gap.name] = defaults[gap.name] ?? gap.fallback
          }
        }
      } catch {
        throw error.located(in: name, line: index + 1)
      }
    }
  }

  /// Fills in the values and reads every command. `flags` beat the opening lines.
  package func script(
    values: [String: String] = [:], flags: Options = Options()
  ) throws(Refusal) -> Script {
    if let stray = values.keys.sorted().first(where: { !variables.contains($0) }) {
      let known = variables.prefix(10).map(\.quoted).listed(joinedBy: "and")
      let advice = variables.isEmpty ? "Mark a value with ${name=default}." : "It has \(known)."
      throw Refusal("\(name) has no value named \(stray.quoted). \(advice)")
    }
    var script = Script(name: name)
    for template in templates where template.name != "format" {
      do throws(Refusal) {
        let statement = try template.filled { gap throws(Refusal) in
          guard let value = values[gap.name] ?? gap.fallback ?? defaults[gap.name] else {
            throw Refusal("\(gap.name.quoted) has no value. Give it one with \(gap.name)=VALUE.")
          }
          return value
        }
        try script.append(statement, line: template.line)
      } catch {
        throw error.located(in: name, line: template.line)
      }
    }
    script.apply(flags)
    return script
  }

  static var lineTooLong: Refusal {
    Refusal("The line is longer than \(longestLine.asBytes). Split it into several commands.")
  }

  private static func checkFormat(_ template: Template) throws(Refusal) {
    let words = try template.filled { $0.fallback ?? "" }.words
    let number = try WholeNumber.parse(
      words.dropFirst().joined(separator: " "), in: 1...Int.max, example: "1",
      advice: "Write 'format \(format)', or leave the line out.")
    guard number > format else { return }
    throw Refusal(
      "This file is format \(number), from a newer Contagion. This one reads format \(format): "
        + "update it to open the file.")
  }
}

extension Refusal {
  func located(in file: String, line: Int) -> Refusal { Refusal("\(file):\(line): \(self)") }
}
