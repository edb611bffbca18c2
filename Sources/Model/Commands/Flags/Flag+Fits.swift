extension Flag {
  static let fits: [Flag] = [
    Flag("data", taking: "FILE", for: [.fit], "The counts to fit: a CSV file, or school.") {
      call, text in call.options.files = [text]
    },
    Flag("save", taking: "FILE", for: [.fit], "Saves the scenario with the best values.") {
      call, text in call.options.fit.save = text
    },
    Flag(
      "effort", taking: "N", for: [.fit],
      "How hard a fit searches, from 20 to 5,000: up to 180 x N runs. Default: 400."
    ) { call, text throws(Refusal) in
      call.options.fit.effort = try WholeNumber.parse(text, in: FitOptions.efforts, example: "100")
    },
  ]
}
