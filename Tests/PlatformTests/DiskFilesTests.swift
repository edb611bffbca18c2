import CPlatform
import Foundation
import TestSupport
import Testing

@testable import Platform

struct DiskFilesTests {
  struct Interruption: Error {}
  let files = DiskFiles()
  let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  @Test func readsBackWhatItWrote() throws {
    let text = String(repeating: "é line\n", count: 30_000)
    try files.write(folder["a"], replacing: false) { for _ in 1...2 { try $0.write(text) } }
    #expect(try files.read(folder["a"], atMost: 2 * text.utf8.count) == Array((text + text).utf8))
    #expect(folder.names == ["a"])
  }

  @Test func refusesToOverwriteBeforeAnyWork() throws {
    try folder.put("old", in: "a")
    #expect(throws: FileProblem.exists(folder["a"])) {
      try files.write(folder["a"], replacing: false) { _ in throw Interruption() }
    }
  }

  @Test(arguments: [true, false]) func keepsAFileThatAppearsMeanwhile(unnamed: Bool) throws {
    #expect(throws: FileProblem.exists(folder["a"])) {
      let file = try AtomicFile(folder["a"], replacing: false, prefersUnnamed: unnamed)
      try folder.put("theirs", in: "a")
      try file.finish()
    }
    #expect(try folder.text("a") == "theirs")
    #expect(folder.names == ["a"])
  }

  #if os(Linux)
    @Test func claimsListsAndRemovesNamesThatAreNotUTF8() throws {
      let name = String(systemBytes: [0x61, 0xE9])
      let inner = folder[name]
      try files.makePrivateFolder(inner)
      #expect(try files.claim(inner + "/" + name) != nil)
      #expect(files.names(in: inner) == [name])
      files.remove(inner + "/" + name)
      #expect(rmdir(inner.systemName) == 0)
    }
  #endif

  @Test func theFallbackForRenamingReplacesNothing() throws {
    for name in ["a", "b"] { try folder.put(name, in: name) }
    #expect(platform_rename_if_absent(folder["a"], folder["b"]) == -1 && errno == EEXIST)
    #expect(platform_rename_if_absent(folder["a"], folder["c"]) == 0)
    #expect(try folder.names.map(folder.text) == ["b", "a"])
  }

  @Test(arguments: [true, false]) func replacesOnlyWhenFinished(unnamed: Bool) throws {
    try folder.put("old", in: "a")
    chmod(folder["a"], 0o600)
    for finishes in [false, true] {
      do {
        let file = try AtomicFile(folder["a"], replacing: true, prefersUnnamed: unnamed)
        try file.write(String(repeating: "x", count: 100_000))
        #expect(try folder.text("a") == "old")
        if finishes { try file.finish() }
      }
      #expect(try folder.text("a").count == (finishes ? 100_000 : 3))
      #expect(folder.names == ["a"])
    }
    let attributes = try FileManager.default.attributesOfItem(atPath: folder["a"])
    #expect(attributes[.posixPermissions] as? Int == 0o600)
  }

  @Test func keepsWhatWasPublished() throws {
    #expect(throws: Interruption.self) {
      try files.write(folder["a"], replacing: false) { file in
        for row in ["1\n", "2\n"] {
          try file.write(row)
          try file.publish()
          #expect(try folder.text("a").hasSuffix(row))
        }
        try file.write("3")
        throw Interruption()
      }
    }
    #expect(try folder.text("a") == "1\n2\n")
  }

  @Test func aWriteThatRunsOutOfRoomLeavesTheOldFile() async {
    await #expect(processExitsWith: .success) {
      let folder = try ScratchFolder()
      try folder.put("old", in: "a")
      var limit = rlimit(rlim_cur: 1 << 20, rlim_max: 1 << 20)
      setrlimit(1, &limit)  // RLIMIT_FSIZE, whose type differs between systems.
      #expect(throws: FileProblem.unwritable(folder["a"], code: EFBIG)) {
        try DiskFiles().write(folder["a"], replacing: true) {
          try $0.write([UInt8](repeating: 0, count: 2 << 20))
        }
      }
      #expect(try folder.text("a") == "old")
      #expect(folder.names == ["a"])
    }
  }

  @Test func writesThroughALink() throws {
    symlink("real", folder["link"])
    try files.write(folder["link"], replacing: false) { try $0.write("new") }
    #expect(try folder.text("real") == "new")
  }

  @Test func namesWhatIsWrongWithAPath() throws {
    mkfifo(folder["pipe"], 0o600)
    try folder.put("12345", in: "big")
    let either: [(String, FileProblem)] = [
      (folder.path, .isFolder(folder.path)), (folder["pipe"], .notOrdinary(folder["pipe"])),
      ("", .invalidName("")), (folder["a\0b"], .invalidName(folder["a\0b"])),
    ]
    for (path, problem) in either {
      #expect(throws: problem) { try files.read(path, atMost: 4) }
      #expect(throws: problem) { try files.write(path, replacing: true) { _ in } }
    }
    #expect(throws: FileProblem.missing(folder["no"])) { try files.read(folder["no"], atMost: 4) }
    #expect(throws: FileProblem.tooLarge(folder["big"], limit: 4)) {
      try files.read(folder["big"], atMost: 4)
    }
    #expect(throws: FileProblem.unwritable(folder["no/a"], code: ENOENT)) {
      try files.write(folder["no/a"], replacing: true) { _ in }
    }
  }

  @Test func seesThroughDotsAndLinks() async {
    // In a process of its own, as the current folder is shared by all threads.
    await #expect(processExitsWith: .success) {
      let (folder, files) = (try ScratchFolder(), DiskFiles())
      try files.makePrivateFolder(folder["work/inner"])
      try files.makePrivateFolder(folder["workshop"])
      symlink("../workshop", folder["work/out"])
      symlink("../workshop/new", folder["work/dangling"])
      try #require(chdir(folder["work"]) == 0)
      for path in ["a", "./a", "inner/../a", "../work/a", folder["work/a"], "out/../work/a"] {
        #expect(files.route(to: path, from: ".") == ["a"], "\(path)")
      }
      #expect(files.route(to: "missing/a", from: ".") == ["missing", "a"])
      #expect(files.route(to: "dangling", from: "out") == ["new"])
      for path in [
        "../a", "../workshop/a", "out/a", "out/../a", "dangling", "no/../../a", "..", "out/no/a",
      ] {
        #expect(files.route(to: path, from: ".") == nil, "\(path)")
      }
    }
  }

  @Test func makesPrivateFoldersOnce() throws {
    for _ in 1...2 { try files.makePrivateFolder(folder["a/b"]) }
    let attributes = try FileManager.default.attributesOfItem(atPath: folder["a/b"])
    #expect(attributes[.posixPermissions] as? Int == 0o700)
    try folder.put("", in: "file")
    #expect(throws: FileProblem.self) { try files.makePrivateFolder(folder["file"]) }
  }
}
