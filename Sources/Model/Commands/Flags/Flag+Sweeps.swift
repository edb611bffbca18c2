extension Flag {
  static let sweeps: [Flag] = [
    Flag(
      "vary", taking: "NAME=VALUES", for: [.sweep, .fit],
      "The values for a ${NAME}, a setting or group-size: a,b,c or from..to/step. Several multiply. A fit also takes from..to."
    ) { call, text in call.options.sweep.vary.append(text) },
    Flag("runs", taking: "N", for: [.sweep], "Runs for each value, up to 1,000,000. Default: 100.")
    {
      call, text throws(Refusal) in
      call.options.sweep.runs = try WholeNumber.parse(text, in: SweepOptions.runs, example: "100")
    },
    Flag(
      "out", taking: "FILE", for: [.sweep],
      "The CSV file to write, a row per run, or - for standard output."
    ) {
      call, text in
      call.options.sweep.out = text
    },
    Flag(
      "measure", taking: "COUNT", for: [.sweep, .report],
      "What to summarise: a column, or a count such as 'dead in elderly'. Default: total_cases."
    ) {
      call, text in call.options.sweep.measure = text.cleaned
    },
    Flag(
      "plot", taking: "FILE", for: [.sweep, .report, .fit], "Saves the plot as SVG, PDF or PNG."
    ) {
      call, text in
      call.options.sweep.plot = text
    },
    Flag(
      "curves", taking: "FILE", for: [.sweep, .fit],
      "Saves the counts of --of or a fit's band over time as CSV, SVG, PDF or PNG. It may be given again."
    ) { call, text in call.options.sweep.curves.append(text) },
    Flag(
      "of", taking: "COUNT", for: [.sweep, .report, .fit],
      "What --curves follows, such as new_cases or 'sick in north,sick in south'. Default: the count of --measure, or else sick."
    ) { call, text throws(Refusal) in call.options.sweep.followed = try Curve.list(text) },
    Flag(
      "took-off", for: [.sweep, .report, .fit],
      "Sums up and plots only the runs that became outbreaks, and says how many did."
    ) { call, _ in call.options.sweep.isOnlyTookOff = true },
    Flag("title", taking: "TEXT", for: [.sweep, .report, .fit], "The title of each figure.") {
      call, text throws(Refusal) in try call.options.sweep.style.readTitle(text)
    },
    Flag("log", for: [.sweep, .report, .fit], "Gives each figure a logarithmic upright axis.") {
      call, _ in call.options.sweep.style.isLogarithmic = true
    },
    Flag(
      "per", taking: "week|year", words: ["week", "year"], for: [.sweep, .report, .fit],
      "Marks a figure's time in weeks of 7 steps, or in years, and sums its counts of new cases by them."
    ) { call, text throws(Refusal) in
      call.options.sweep.style.per = try Choice.parse(text) as FigureStyle.TimeUnit
    },
    Flag("shard", taking: "I/N", for: [.sweep], "Does only part I of N, for a job array.") {
      call, text throws(Refusal) in try call.options.sweep.readShard(text)
    },
  ]
}
