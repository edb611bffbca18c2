import Commands
import Foundation

// Usage: Fuzz TARGET FOLDER [LIBFUZZER FLAGS]. The folder keeps the corpus and any finds.
let arguments = CommandLine.arguments
guard arguments.count >= 3, let target = FuzzTarget.all.first(where: { $0.name == arguments[1] })
else {
  print("Usage: Fuzz \(FuzzTarget.all.map(\.name).joined(separator: "|")) FOLDER [FLAGS]")
  exit(64)
}
let flags = try target.prepare(in: URL(filePath: arguments[2]))
exit(LibFuzzer.run(target, arguments: [arguments[0]] + flags + arguments.dropFirst(3)))
