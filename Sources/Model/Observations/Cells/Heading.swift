import Commands
import Epidemic

/// What the name of a column says of its cells.
struct Heading {
  /// Words of one meaning, in the languages that tables are most often in.
  struct Words: ExpressibleByStringLiteral {
    fileprivate let all: Set<String>

    init(stringLiteral text: String) {
      all = Set(text.split(whereSeparator: \.isWhitespace).map(String.init))
    }
  }

  private static let calendars: [String] = ["iso", "epi", "mmwr", "cdc", "calendar", "year"]
  private static let numberWords: Set<String> = ["number", "num", "no", "nr"]
  private static let personal: Set<[String]> = [
    ["age"], ["age", "years"], ["age", "in", "years"], ["alter"], ["âge"], ["edad"], ["sex"],
    ["gender"], ["id"], ["case", "id"], ["caseid"], ["case", "number"], ["case", "no"],
    ["patient"], ["patient", "id"],
  ]

  /// In lower case. `newCases` is two, and so is `pop2019`.
  let words: [String]

  init(_ name: String) {
    var spaced = ""
    for letter in name.prefix(80) {
      if let last = spaced.last,
        letter.isUppercase && last.isLowercase || letter.isNumber != last.isNumber
      {
        spaced.append(" ")
      }
      spaced.append(letter)
    }
    words = spaced.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }

  func has(_ wanted: Words) -> Bool { words.contains(where: wanted.all.contains) }

  func consists(of wanted: Words) -> Bool {
    !words.isEmpty && words.allSatisfy(wanted.all.contains)
  }

  func begins(with wanted: Words) -> Bool { words.first.map(wanted.all.contains) == true }

  /// Whether it is one of them and no more, or as in `MMWR week`, `epiweek` and `week number`.
  func names(_ unit: Words) -> Bool {
    let name = words.filter { !Self.numberWords.contains($0) }.joined()
    return unit.all.contains { word in
      name == word || name.hasPrefix(word) && name == word + "num"
        || name.hasSuffix(word) && Self.calendars.contains { name == $0 + word }
    }
  }

  /// Such as an age, which a list of cases gives for each.
  var describesAPerson: Bool { Self.personal.contains(words) }

  var namesCounts: Bool {
    [.new, .total, .deaths, .onsets, .cases, .sick, .counts].contains(where: has)
  }

  /// As in `week_start` and `week of`.
  var namesAStart: Bool {
    has(.start) || [["week", "of"], ["wc"], ["w", "c"]].contains(words)
  }

  /// What it leaves no doubt that its cells count. Any word that is not known may change that, as
  /// in `new tests` and `New York`.
  var count: Metric? {
    if let exact = DataOptions.counts.first(where: { $0.name == words.joined(separator: "_") }) {
      return exact
    }
    let known: [Words] = [.new, .total, .deaths, .onsets, .cases, .sick, .counts, .neutral]
    guard words.allSatisfy({ word in Int(word) != nil || known.contains { $0.all.contains(word) } })
    else { return nil }
    let isNew = has(.new)
    if has(.sick) { return isNew || has(.deaths) || has(.total) ? nil : .state(.sick) }
    if has(.onsets) { return has(.total) ? nil : .onsets }
    guard isNew != has(.total) else { return nil }
    if has(.deaths) { return isNew ? .newDead : .state(.dead) }
    guard has(.cases) || has("incidence cumulative") else { return nil }
    return isNew ? .newCases : .totalCases
  }
}

extension Heading.Words {
  static let days: Self = "day dd tag jour día dia giorno день"
  static let weeks: Self =
    "week weeks wk woche kalenderwoche meldewoche kw semaine semana settimana неделя"
  static let months: Self = "month months mm monat mois mes mês mese месяц"
  static let years: Self = "year yyyy yr jahr meldejahr année annee año ano anno год"
  static let otherPeriods: Self = "quarter qtr quartal trimestre fortnight biweek hour"
  fileprivate static let start: Self =
    "start starting starts begin beginning commencing from beginn début debut inicio начало"

  fileprivate static let new: Self =
    "new daily weekly monthly incidence incident inc neu neue taeglich nouveaux nuevos nuovi новые"
  fileprivate static let total: Self = "total cumulative cum cumul sum kumuliert totale всего"
  fileprivate static let deaths: Self = "dead death deaths died todesfälle décès deces"
  fileprivate static let onsets: Self = "onset onsets"
  fileprivate static let cases: Self =
    "case cases infections confirmed fälle faelle cas casos casi случаи"
  fileprivate static let sick: Self = "sick ill active prevalence bed"
  fileprivate static let counts: Self = "count counts n value anzahl"
  fileprivate static let neutral: Self =
    "number of by in the per day week date specimen publish reported people currently covid symptom"

  static let labels: Self = """
    name names subgroup group age band class school town city county district region state province
    country area place stadt land bundesland ville pays ciudad nombre nom город регион название
    """
  static let people: Self = """
    population pop popestimate people persons inhabitants residents einwohner bevölkerung habitants
    población poblacion popolazione население численность
    """
  /// Of numbers that count no one.
  static let measures: Self =
    "density area km growth change rate rank median mean average id fips code zip no nr year"
  static let latitude: Self = "latitude lat lattitude breite breitengrad latitud широта"
  static let longitude: Self = "longitude lon long lng longtitude länge längengrad longitud долгота"
  static let from: Self = "from origin orig source src participant home residence von откуда"
  static let to: Self = "to destination dest target dst contact work workplace nach куда"
  static let flows: Self =
    "flow flows commuters passengers travellers travelers trips movers workers pendler"
  static let units: Self = """
    unit units text string name number count n per people persons inhabitants contacts degrees
    thousands millions
    """
  static let notes: Self = "source sources note notes footnote quelle fuente источник примечание"
}
