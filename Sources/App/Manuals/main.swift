import Commands
import Libc

// Prints one of the documents that are made from the command and flag tables.

let documents: [String: () -> [String]] = [
  "man": { ManPage.lines }, "reference": { Reference.lines }, "bash": { BashCompletion.lines },
  "zsh": { ZshCompletion.lines }, "fish": { FishCompletion.lines },
]

guard CommandLine.arguments.count == 2, let document = documents[CommandLine.arguments[1]] else {
  let usage = "Usage: Manuals \(documents.keys.sorted().joined(separator: "|"))\n"
  _ = write(STDERR_FILENO, usage, usage.utf8.count)
  exit(64)
}
print(document().joined(separator: "\n"))
