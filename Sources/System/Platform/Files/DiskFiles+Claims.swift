import CPlatform
import Libc

extension DiskFiles {
  package func names(in folder: String) -> [String] {
    guard let stream = opendir(folder.systemName) else { return [] }
    defer { closedir(stream) }
    var found: [(changed: Int, nanoseconds: Int, name: String)] = []
    while let entry = readdir(stream) {
      // The name is a C string inside the entry, which lasts until the next call.
      let name: String = withUnsafePointer(to: &entry.pointee.d_name) {
        String(systemName: UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self))
      }
      var facts: stat = stat()
      guard name.first != ".", fstatat(dirfd(stream), name.systemName, &facts, 0) == 0 else {
        continue
      }
      #if canImport(Glibc)
        found.append((facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, name))
      #else
        found.append((facts.st_mtimespec.tv_sec, facts.st_mtimespec.tv_nsec, name))
      #endif
    }
    return found.sorted { $0 < $1 }.map(\.name)
  }

  package func move(_ path: String, to newPath: String) -> Bool {
    guard let old = try? ResolvedPath.expand(path), let new = try? ResolvedPath.expand(newPath)
    else { return false }
    return platform_rename_exclusively(old.systemName, new.systemName) == 0
  }

  package func remove(_ path: String) {
    if let file = try? ResolvedPath.expand(path) { unlink(file.systemName) }
  }

  package func isUnclaimed(_ path: String) -> Bool {
    guard let name: [CChar] = try? ResolvedPath.expand(path).systemName,
      let file: OpenFile = try? OpenFile(open(name, O_RDWR | O_CREAT | O_CLOEXEC, 0o600))
    else { return false }
    return withExtendedLifetime(file) { flock(file.number, LOCK_EX | LOCK_NB) == 0 }
  }

  package func claim(_ path: String) throws -> AnyObject? {
    let systemPath: [CChar] = try ResolvedPath.expand(path).systemName
    do throws(SystemError) {
      let file: OpenFile = try OpenFile(open(systemPath, O_RDWR | O_CREAT | O_CLOEXEC, 0o600))
      // A file system with no locks must not stop a run from being kept.
      return flock(file.number, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK ? nil : file
    } catch {
      throw FileProblem.unwritable(path, code: error.code)
    }
  }
}
