import Commands
import Observations

extension FuzzTarget {
  /// Options, each ended by NUL, and then a file. What is read is in order, and reads back the same.
  static let data = FuzzTarget(
    name: "data", longestInput: 512,
    seeds: [
      "date,n\n2020-02-28,1\n2020-03-01,\n2020-03-02T10:00Z,3.5\nTotal,4.5\n",
      "column=b\0dates=dmy\0Title\n\nDatum;a;b\n02.03.20;1;1.234,5\n01.03.20;2;\"7\"\n",
      "where=x=a\0from=-2\0day\tx\tn\n1\ta\t1e3\n1\tb\tn/a\n", "3\n8\n\n26\n",
      "as=new_cases\0YEAR,WEEK,n\n2019,52,4\n2020,1,-2\n2020,3,9\n",
      "column=rows\0id,onset\nA,2021-03-01\nB,\nC,2021-03-04\n",
      "as=new_cases\0year,month,n\n2020,12,1\n2021,Jan,2\n", "week_start n\n2021-03-01 7\n",
      "where=p=b\0p,1/22/20,1/23/20\na,1,2\nb,3,4\n",
      "time=row\0decimal=comma\0week,n\n2020-W53,\"1,234\"\n1 Jan 2021,2\n",
    ],
    words: DataOptions.Name.allCases.map { $0.rawValue + "=" } + [
      "date", "step", "Total", "\"", "\r\n", "\u{FEFF}", "\u{A0}", "n/a", "1/2/03", "20200229",
      "Sept", "e308", "9223372036854775807", "-9223372036854775808", "0000", "12:00",
    ]
  ) { bytes in
    let parts = bytes.split(separator: 0, omittingEmptySubsequences: false)
    let pairs = parts.dropLast().map { String(decoding: $0, as: UTF8.self) }
    // What is not options may be UTF-16.
    let options = accepted { try DataOptions(pairs: pairs) }
    let file = options == nil ? bytes : Array(parts[parts.count - 1])
    guard
      let data = accepted({ try DataSet(name: "d", bytes: file, options: options ?? DataOptions()) }
      )
    else { return }
    let steps = data.points.map(\.step)
    require(zip(steps, steps.dropFirst()).allSatisfy(<), "steps rise")
    require(abs(steps[0]) <= 3 * DataOptions.mostSteps, "steps are in range")
    require(
      data.points.allSatisfy { $0.span > 0 }
        && zip(data.points, data.points.dropFirst()).allSatisfy { $0.step < $1.steps.lowerBound },
      "no step is covered twice")
    require(data.points.allSatisfy { $0.value >= 0 && $0.value.isFinite }, "values are counts")
    // A list of cases gives a count for every day between, which may be more lines than a file may have.
    guard data.points.count < 200_000 else { return }
    let again = try? DataSet(
      name: "d", bytes: Array(data.lines.joined(separator: "\n").utf8),
      options: DataOptions(pairs: ["decimal=point"]))
    require(again?.points.map(\.value) == data.points.map(\.value), "the values read back")
    require(again?.lines == data.lines || steps[0] > DataOptions.mostSteps, "the steps read back")
  }
}
