import Commands
import Platform

/// Where runs are kept: `last.txt`, and in `live` a copy of each run that has not ended.
///
/// A live run holds a claim, which the system drops however its process ends. A copy with no claim
/// was cut off since `last.txt` was written, for writing that clears them away.
struct StateFolder: Sendable {
  let path: String
  let files: any Files

  var last: String { path + "/last.txt" }
  var live: String { path + "/live" }

  func copy(named name: String) -> String { "\(live)/\(name).txt" }
  func claim(named name: String) -> String { "\(live)/\(name).claim" }

  /// The runs that are known to have been cut off, oldest first. Without locks none is.
  var abandoned: [String] {
    files.names(in: live).filter { $0.hasSuffix(".txt") }.map { String($0.dropLast(4)) }
      .filter { files.isUnclaimed(claim(named: $0)) }
  }

  /// The file of the run that ended last.
  var latest: String { abandoned.last.map(copy) ?? last }

  func remove(named name: String) {
    files.remove(copy(named: name))
    files.remove(claim(named: name))
  }
}
