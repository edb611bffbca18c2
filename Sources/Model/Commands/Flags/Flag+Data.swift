extension Flag {
  private static let readers: Set<Invocation.Mode> = [.interactive, .run, .sweep, .fit, .data]

  static let data: [Flag] = [
    Flag(
      .column, taking: "NAME",
      "The column that holds the counts, or rows to count the rows of a list of cases."),
    Flag(
      .count, words: DataOptions.counts.map(\.name),
      "What they count. A fit needs it, unless the heading says so."),
    Flag(.filter, taking: "COLUMN=VALUE", "Keeps only those rows. It may be given again."),
    Flag(
      .from, taking: "STEP",
      "The step of the first row. Default: 0, or that under 'step', and a fit finds it."),
    Flag(
      .dates, words: DataOptions.DateOrder.words,
      "The order of day, month and year, if the file does not show it."),
    Flag(
      .time, taking: "NAME",
      "The column that holds the time, or several such as YEAR,WEEK or YEAR,MONTH,DAY, or row for the row's number."
    ),
    Flag(
      .weeks, words: DataOptions.Weeks.words,
      "The time is in weeks of this calendar, or with steps in weeks of one step each."),
    Flag(
      .gaps, words: DataOptions.Gaps.words,
      "Whether the next count covers a gap in new cases; with zeros, days of 0 too. Default: if gaps are regular."
    ),
    Flag(
      .decimal, words: DataOptions.DecimalMark.words, for: readers,
      "The decimal mark, for a table that does not show it."),
    Flag(
      .encoding, taking: "NAME", for: readers,
      "The encoding of tables and scenarios that are not Unicode. Default: the Windows code page of your language."
    ),
    Flag(
      "meets-as", taking: "contacts|transposed|flows", words: DataOptions.MeetsAs.words,
      for: readers.subtracting([.data]),
      "What --meets holds: one person's contacts in each row or in each column, or numbers of people who travel."
    ) { call, text throws(Refusal) in
      call.options.data.meetsAs = try Choice.parse(text) as DataOptions.MeetsAs
    },
  ]
}
