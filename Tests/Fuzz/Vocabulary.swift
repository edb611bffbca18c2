import Commands

/// Words for the dictionaries, taken from the program's own tables where there is one.
enum Vocabulary {
  static let numbers = [
    "10,000", "10 000", "10_000", "1e6", "1e-3", "2.5M", "8.1B", "10k", "0,5", ".5", "250ms", "2 s",
    "1min", "1 hour", "30%", "100%", "512MiB", "1000000000", "18446744073709551615",
    "9223372036854775807",
  ]
  static let marks = [
    "\u{A0}", "\u{FEFF}", "\u{200B}", "\u{301}", "\u{2028}", "“", "”", "’", "–", "…", "..", " to ",
  ]
  static let settings = Setting.all.flatMap { [$0.name, $0.defaultValue] + $0.words + $0.aliases }
  static let plans = [
    ": ", " > ", " >= ", " < ", " <= ", " from ", " until ", " of ", " for ", "x0.5", "capacity",
    "new_cases", "total_cases", "susceptibility", "over65", " between ", " and ", "others", " as ",
    "delta", "original", "g1", "g1=40% g2=60%",
    "a=5@48.9,2.4/par", "world", "what=cases", "what=tree", "total_dead", "(", ")", " is ", " or ",
    " on ", "spreads ", "catches ", "lasts ", "then ", "each ", "sheds ", "bites ",
  ]
  static let commands =
    CommandEntry.all.flatMap { [$0.name] + $0.aliases } + AreaParser.keywords + settings + numbers
    + marks + plans

  /// A line for each command, area form and setting.
  static let examples =
    CommandEntry.all.map { $0.example ?? $0.name }
    + Manual.areas.flatMap(\.terms).map { "infect " + $0 }
    + Setting.all.map { "set \($0.name) \($0.words.last ?? "1")" }
}
