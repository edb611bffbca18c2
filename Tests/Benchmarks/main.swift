import Epidemic

let a = CommandLine.arguments.dropFirst().map { Int($0)! }
var rule = Rule(infectionFactor: a[1])
if a.count > 3 { rule.sickFor = a[3] }
let run = Run(Journal(groupSize: a[0], seed: 1, startingRule: rule), lanes: Lanes(count: a[2]))
let t = try ContinuousClock().measure {
  try run.apply(Edit(.infect, [.center]))
  try run.advance { _ in true }
}
print(run.status.step, run.status.totalCases, t, t / Duration.nanoseconds(1) / Double(a[0]))
