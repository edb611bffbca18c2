extension Flag {
  static let data: [Flag] = [
    Flag(
      .column, taking: "NAME",
      "The column that holds the counts, or rows to count the rows of a list of cases."),
    Flag(.count, words: DataOptions.counts.map(\.name), "What they count. Default: sick."),
    Flag(.filter, taking: "COLUMN=VALUE", "Keeps only those rows. It may be given again."),
    Flag(.from, taking: "STEP", "The step of the first row. Default: 0, and a fit finds it."),
    Flag(
      .dates, words: DataOptions.DateOrder.words,
      "The order of day, month and year, if the file does not show it."),
    Flag(
      .time, taking: "NAME",
      "The column that holds the time, YEAR,WEEK for two, or row for the row's number."),
    Flag(
      .weeks, words: DataOptions.Weeks.words,
      "The time is in weeks of this calendar, or with steps in weeks of one step each."),
    Flag(
      .gaps, words: DataOptions.Gaps.words,
      "Whether the next count covers a gap in new cases; with zeros, days of 0 too. Default: if gaps are regular."
    ),
    Flag(
      .decimal, words: DataOptions.DecimalMark.words,
      "The decimal mark, if the file does not show it."),
  ]
}
