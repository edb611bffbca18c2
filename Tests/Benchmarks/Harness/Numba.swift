import Foundation

/// The baselines in the Numba folder. Their times leave out imports and compiling.
enum Numba {
  static func seconds(_ script: String, _ arguments: any CustomStringConvertible...) throws
    -> Double
  {
    let folder = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    do {
      let path = folder.appending(path: "Numba/\(script).py").path
      return try Report(running: ["python3", "-B", path] + arguments.map(\.description))
        .figure("seconds")
    } catch {
      throw Skip(reason: "\(error) It needs python3 with numba and scipy.")
    }
  }
}
