/// What the name of a column says of its cells.
struct Heading {
  private static let weeks: Set<String> = [
    "week", "weeks", "wk", "woche", "kalenderwoche", "meldewoche", "kw", "semaine", "semana",
    "settimana",
  ]
  private static let years: Set<String> = [
    "year", "yr", "jahr", "meldejahr", "année", "annee", "año", "ano", "anno",
  ]
  private static let calendars: [String] = ["iso", "epi", "mmwr", "cdc", "calendar", "year"]
  private static let numberWords: Set<String> = ["number", "num", "no", "nr"]
  private static let personal: Set<[String]> = [
    ["age"], ["age", "years"], ["age", "in", "years"], ["alter"], ["âge"], ["edad"], ["sex"],
    ["gender"], ["id"], ["case", "id"], ["caseid"], ["case", "number"], ["case", "no"],
    ["patient"], ["patient", "id"],
  ]

  /// In lower case. `newCases` is two.
  private let words: [String]

  init(_ name: String) {
    var spaced: String = ""
    for letter in name.prefix(80) {
      if letter.isUppercase, spaced.last?.isLowercase == true { spaced.append(" ") }
      spaced.append(letter)
    }
    words = spaced.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }

  var namesWeeks: Bool { names(Self.weeks) }
  var namesYears: Bool { names(Self.years) }

  /// Such as an age, which a list of cases gives for each.
  var describesAPerson: Bool { Self.personal.contains(words) }

  var namesCounts: Bool {
    namesNew || namesRunningTotal || namesDeaths
      || has("cases", "count", "counts", "n", "value", "sick", "anzahl", "fälle", "faelle")
  }
  var namesNew: Bool {
    has(
      "new", "daily", "weekly", "incidence", "incident", "inc", "neu", "neue", "taeglich",
      "nouveaux", "nuevos", "nuovi")
      || namesOnsets
  }
  var namesRunningTotal: Bool {
    has("total", "cumulative", "cum", "cumul", "sum", "kumuliert", "totale")
  }
  var namesDeaths: Bool { has("dead", "death", "deaths", "died", "todesfälle", "décès", "deces") }
  var namesOnsets: Bool { has("onset", "onsets") }

  private func has(_ wanted: String...) -> Bool { words.contains(where: wanted.contains) }

  /// Alone, or as in `MMWR week`, `epiweek` and `week number`.
  private func names(_ unit: Set<String>) -> Bool {
    let name: String = words.filter { !Self.numberWords.contains($0) }.joined()
    return unit.contains { word in
      name == word || name == word + "num" || Self.calendars.contains { name == $0 + word }
    }
  }
}
