extension Flag {
  static let fits: [Flag] = [
    Flag("data", taking: "FILE", for: [.fit], "The counts to fit: a CSV file, or school.") {
      call, text in call.options.files = [text]
    },
    Flag(
      .reported, taking: "CHANCE", "The share that is reported. --vary can fit it. Default: 100%."),
    Flag(.delay, taking: "STEPS", "The mean wait until a report. --vary can fit it. Default: 0."),
    Flag(
      .area, taking: "AREA", "The subgroup, tag or variant that the data count. Default: everyone."),
    Flag(
      "forecast", taking: "N", for: [.fit],
      "Carries the fitted runs N steps past the last row, up to 1,000."
    ) { call, text throws(Refusal) in
      call.options.fit.forecast = try WholeNumber.parse(
        text, in: FitOptions.forecasts, example: "14")
    },
    Flag("save", taking: "FILE", for: [.fit], "Saves the scenario with the best values.") {
      call, text in call.options.fit.save = text
    },
    Flag(
      "effort", taking: "N", for: [.fit],
      "How hard a fit searches, from 20 to 5,000: the values that it tries in each round. Default: 400."
    ) { call, text throws(Refusal) in
      call.options.fit.effort = try WholeNumber.parse(text, in: FitOptions.efforts, example: "100")
    },
  ]

  private init(_ option: Reporting.Name, taking placeholder: String, _ summary: String) {
    self.init(option.rawValue, taking: placeholder, for: [.fit], summary) {
      call, text throws(Refusal) in
      try call.options.fit.reporting.set(option, to: text)
    }
  }
}
