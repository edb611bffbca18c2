import Foundation
import Testing

/// Under CI a missing program is a failure, not a reason to skip.
func needs(_ program: String) -> ConditionTrait {
  let folders = ProcessInfo.processInfo.environment["PATH", default: ""].split(separator: ":")
  let isPresent = folders.contains {
    FileManager.default.isExecutableFile(atPath: "\($0)/\(program)")
  }
  return .enabled(if: isPresent || getenv("CI") != nil, "\(program) is not installed")
}

/// Runs a command in a new home folder that holds `files`, and returns both of its outputs.
func output(of command: [String], files: [String: String]) throws -> String {
  let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  for (name, text) in files { try Data((text + "\n").utf8).write(to: folder.appending(path: name)) }

  let (process, pipe) = (Process(), Pipe())
  process.executableURL = URL(filePath: "/usr/bin/env")
  process.arguments = command
  process.currentDirectoryURL = folder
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
