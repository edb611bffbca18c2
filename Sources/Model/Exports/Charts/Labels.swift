extension String {
  package func shortened(to length: Int) -> String {
    count <= length ? self : prefix(Swift.max(0, length - 3)) + "..."
  }

  /// A path's last part.
  package var withoutFolder: String { split(separator: "/").last.map(String.init) ?? self }

  /// A file's name as a title or a legend gives it: with no folder, and no `.txt` or `.csv`.
  package var asFigureName: String {
    let name = withoutFolder
    let hasEnding = name.count > 4 && [".txt", ".csv"].contains(name.suffix(4).lowercased())
    return String(name.dropLast(hasEnding ? 4 : 0))
  }
}

extension [String] {
  /// The same for several files, unless two would then be alike.
  package var asFigureNames: [String] {
    Set(map(\.asFigureName)).count == count ? map(\.asFigureName) : self
  }

  /// Labels cut to a length, keeping the parts in which they differ. Where that would leave two
  /// alike, they are left whole.
  func shortenedApart(to length: Int) -> [String] {
    let starts = map { $0.shortened(to: length) }
    let ends = map { $0.count <= length ? $0 : "..." + $0.suffix(Swift.max(1, length - 3)) }
    return [starts, ends].first { Set($0).count == Set(self).count } ?? self
  }
}
