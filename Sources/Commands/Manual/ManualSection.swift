/// A part of the manual, free of any layout: help, the manual page and the reference all set it.
package struct ManualSection: Equatable, Sendable {
  package struct Entry: Equatable, Sendable {
    /// What is typed or pressed. Several are alternatives.
    package let terms: [String]
    package let meaning: String
    package var example: String? = nil
  }

  package let title: String
  package var paragraphs: [String] = []
  package var entries: [Entry] = []
}
