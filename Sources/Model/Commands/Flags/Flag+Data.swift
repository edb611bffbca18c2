extension Flag {
  static let data: [Flag] = [
    Flag(.column, taking: "NAME", "The column that holds the counts, if there are several."),
    Flag(.count, words: DataOptions.counts.map(\.name), "What they count. Default: sick."),
    Flag(.filter, taking: "COLUMN=VALUE", "Keeps only those rows. It may be given again."),
    Flag(.from, taking: "STEP", "The step of the first row. Default: 0, and a fit finds it."),
    Flag(
      .dates, words: DataOptions.DateOrder.words,
      "The order of day, month and year, if the file does not show it."),
    Flag(.time, taking: "NAME", "The column that holds the time, or row for the row's number."),
    Flag(
      .decimal, words: DataOptions.DecimalMark.words,
      "The decimal mark, if the file does not show it."),
  ]
}
