import Foundation
import TestSupport
import Testing

func needs(_ program: String) -> ConditionTrait {
  .enabled(if: shouldTest(with: program), "\(program) is not installed")
}

/// Runs a command in a new home folder that holds `files`, and returns both of its outputs.
func output(of command: [String], files: [String: String]) throws -> String {
  let folder = try ScratchFolder()
  defer { withExtendedLifetime(folder) {} }
  for (name, text) in files { try folder.put(text + "\n", in: name) }

  let (process, pipe) = (Process(), Pipe())
  process.executableURL = URL(filePath: "/usr/bin/env")
  process.arguments = command
  process.currentDirectoryURL = URL(filePath: folder.path)
  process.environment = [
    "PATH": ProcessInfo.processInfo.environment["PATH", default: ""], "HOME": folder.path,
    "TERM": "dumb",
  ]
  process.standardInput = FileHandle.nullDevice
  process.standardOutput = pipe
  process.standardError = pipe
  try process.run()
  let data = pipe.fileHandleForReading.readDataToEndOfFile()
  process.waitUntilExit()
  return String(decoding: data, as: UTF8.self)
}
