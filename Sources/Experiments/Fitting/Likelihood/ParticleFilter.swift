import Commands
import Epidemic
import Libc

/// The bootstrap particle filter. Several runs go step by step. Each row of the data weighs them, and when few
/// carry the weight, those take the others' places. The mean weights multiply to the likelihood.
final class ParticleFilter {
  /// Which paths to keep, and how far past the last row.
  struct Recording: Sendable {
    let paths: Int
    let forecast: Int
    /// Whether the runs go their own way, whatever the data say.
    var isBlind: Bool = false
  }

  private struct Particle {
    /// What the data count, in the run itself at the last step.
    var actual: Double = 0
    /// The same after the delay, now and just before the row under way.
    var delayed: Double = 0
    var baseline: Double = 0
    var weight: Double
  }

  let trial: Trial
  let instance: FitModel.Instance
  let target: FitTarget
  /// The step at which the runs are over, and the one at which their cases are to be counted.
  let lastStep: Int
  let lastRowStep: Int

  private let share: Double
  /// What is added to a step to give the offset at which it is reported.
  private let shift: Int
  /// The rest of the delay, as the weights of the last step's actual and delayed values.
  private let lag: (actual: Double, delayed: Double)
  private let recording: Recording?

  private var particles: [Particle]
  private var stream: DrawStream
  private var nextRow: Int = 0
  private var verdict: Verdict = Verdict()
  private var history: [(values: [Double], parents: [Int]?)] = []

  /// A delay is fixed or geometric, as the scenario's durations are.
  init(
    _ trial: Trial, of instance: FitModel.Instance, against target: FitTarget, recording: Recording?
  ) {
    self.trial = trial
    self.instance = instance
    self.target = target
    self.recording = recording
    share = instance.reporting.share.value
    stream = DrawStream(Draws(key: trial.seed).branch(-1))
    let delay = instance.reporting.delay.value
    let isFixed = instance.script.parameters.rule.durations == .fixed
    shift = (isFixed ? Int(delay) : 0) - trial.from
    lag = isFixed ? (delay - delay.rounded(.down), 0) : (0, delay / (1 + delay))
    lastRowStep = max(0, trial.from + target.lastOffset)
    lastStep = max(0, trial.from + target.lastOffset + (recording?.forecast ?? 0))
    particles = Array(
      repeating: Particle(weight: 1 / Double(trial.particles)), count: trial.particles)
    if recording?.isBlind == true { nextRow = target.rows.count }
    // Nothing can be reported before step 0.
    while nextRow < target.rows.count, target.rows[nextRow].offsets.upperBound < shift {
      weighNextRow()
    }
  }

  /// Takes what the data count in each run, at each step in turn from 0 to `lastStep`. If some runs are to take
  /// the places of others, it returns the one for each place.
  func observe(_ values: [Double], at step: Int) -> [Int]? {
    let offset = step + shift
    let beginsRow =
      target.data.count.flow != nil && nextRow < target.rows.count
      && target.rows[nextRow].offsets.lowerBound == offset
    for index in particles.indices {
      let old = particles[index]
      if beginsRow { particles[index].baseline = old.delayed }
      particles[index].delayed =
        values[index] + lag.actual * (old.actual - values[index]) + lag.delayed
        * (old.delayed - values[index])
      particles[index].actual = values[index]
    }
    if recording != nil { history.append((particles.map { share * $0.delayed }, nil)) }
    guard nextRow < target.rows.count, target.rows[nextRow].offsets.upperBound == offset else {
      return nil
    }

    weighNextRow()
    let effective = 1 / particles.reduce(0) { $0 + $1.weight * $1.weight }
    guard nextRow == target.rows.count ? recording != nil : 2 * effective < Double(particles.count)
    else { return nil }
    let parents = particles.map(\.weight).resampled(particles.count, at: stream.uniform())
    particles = parents.map { particles[$0] }
    for index in particles.indices { particles[index].weight = 1 / Double(parents.count) }
    if recording != nil { history[step].parents = parents }
    return parents
  }

  /// Takes each run's cases at `lastRowStep`, after `observe`.
  func note(totalCases: [Double]) {
    verdict.totalCases = zip(particles, totalCases).reduce(0) { $0 + $1.0.weight * $1.1 }
  }

  var result: Verdict {
    var result = verdict
    result.error = (verdict.error / Double(target.rows.count)).squareRoot()
    guard let recording else { return result }
    var stream = stream
    result.paths = particles.map(\.weight).resampled(recording.paths, at: stream.uniform()).map {
      last in
      var index = last
      let backwards = history.reversed().map { values, parents in
        index = parents?[index] ?? index
        return values[index]
      }
      return ReportedPath(firstOffset: shift, values: backwards.reversed())
    }
    return result
  }

  private func weighNextRow() {
    let value = target.rows[nextRow].value
    let count = trial.reports[value]
    var sum = 0.0
    var expected = 0.0
    var last: (mean: Double, chance: Double) = (-1, 0)
    for index in particles.indices {
      let mean = share * (particles[index].delayed - particles[index].baseline)
      if mean != last.mean { last = (mean, count.chance(forMean: mean)) }
      particles[index].weight *= last.chance
      sum += particles[index].weight
      expected += particles[index].weight * mean
      verdict.highest = max(verdict.highest, mean)
    }
    for index in particles.indices { particles[index].weight /= sum }
    verdict.logLikelihood += log(sum)
    verdict.error += (expected / sum - value) * (expected / sum - value)
    nextRow += 1
  }
}

extension [Double] {
  /// Systematic resampling of weights that sum to 1: so many positions, in order, each about as often as its
  /// weight says. `start` is a draw between 0 and 1.
  func resampled(_ wanted: Int, at start: Double) -> [Int] {
    var index = 0
    var passed = self[0]
    return (0..<wanted).map { pick in
      while passed < (Double(pick) + start) / Double(wanted), index < count - 1 {
        index += 1
        passed += self[index]
      }
      return index
    }
  }
}

/// Some values to weigh against the data, and the luck and the effort to do it with.
struct Trial: Sendable {
  /// One for each unknown.
  var values: [String]
  /// The step of the first row.
  var from: Int
  var reports: NegativeBinomial
  /// How many runs it makes side by side.
  var particles: Int
  var seed: UInt64
}

/// What a particle filter found of a trial.
struct Verdict: Sendable {
  /// The likelihood itself is estimated without bias.
  var logLikelihood: Double = 0
  /// The root of the mean squared difference between the rows and the runs' mean.
  var error: Double = 0
  /// The most that any run gave for a row.
  var highest: Double = 0
  /// The mean of the runs, at the last row.
  var totalCases: Double = 0
  /// If they were asked for: some runs, as what would be reported of each at every step.
  var paths: [ReportedPath] = []
}

/// A level or a running total, by its offset from the data's first row.
struct ReportedPath: Sendable {
  let firstOffset: Int
  let values: [Double]

  subscript(offset: Int) -> Double { offset < firstOffset ? 0 : values[offset - firstOffset] }
}

/// How a report scatters round its mean: a negative binomial, whose variance is `mean + mean² / k`.
struct NegativeBinomial: Sendable {
  /// The chances of one count, for any mean.
  struct Count {
    fileprivate let reports: NegativeBinomial
    fileprivate let value: Double
    fileprivate let constant: Double

    /// That of a row which has nothing to do with the outbreak, such as a backlog reported at once. One in
    /// 1,000 is taken to be, with a count of any order of magnitude.
    var strayChance: Double { 1e-3 / (23 * (value + 1)) }

    @inline(__always)
    func chance(forMean exact: Double) -> Double {
      // Even a run with no one sick gives a report now and then.
      let mean = max(0, exact) + 0.01
      let size = reports.size(forMean: mean)
      var sum = constant - size * log1p(mean / size)
      if value > 0 {
        sum += value * log(mean / (mean + size))
        if reports.typical != nil {
          sum += NegativeBinomial.logGamma(value + size) - NegativeBinomial.logGamma(size)
        }
      }
      return strayChance + exp(sum)
    }
  }

  /// The standard deviation beyond chance, as a share of the mean.
  let scatter: Double
  /// With none, that is so for any mean. Else it is so for this one, and the variance is in proportion to the mean.
  let typical: Double?

  subscript(value: Double) -> Count {
    let size = size(forMean: 1)
    let own = typical == nil ? Self.logGamma(value + size) - Self.logGamma(size) : 0
    return Count(reports: self, value: value, constant: own - Self.logGamma(value + 1))
  }

  func variance(forMean mean: Double) -> Double {
    mean > 0 ? mean + mean * mean / size(forMean: mean) : 0
  }

  /// The usual `k`.
  @inline(__always)
  private func size(forMean mean: Double) -> Double {
    (typical.map { mean / $0 } ?? 1) / max(1e-8, scatter * scatter)
  }

  /// A Poisson count whose own mean is a gamma draw.
  func draw(mean: Double, _ stream: inout DrawStream) -> Double {
    guard mean > 0 else { return 0 }
    let size = size(forMean: mean)
    let rate = mean * Self.gamma(shape: size, &stream) / size
    let trials = 1e12
    return Double(stream.binomial(Int(trials), rate / trials))
  }

  /// By Marsaglia and Tsang's method (2000).
  private static func gamma(shape: Double, _ stream: inout DrawStream) -> Double {
    guard shape >= 1 else {
      return gamma(shape: shape + 1, &stream) * pow(stream.uniform(), 1 / shape)
    }
    let d = shape - 1 / 3
    while true {
      let x = stream.normal()
      let v = pow(1 + x / (9 * d).squareRoot(), 3)
      if v > 0, log(stream.uniform()) < x * x / 2 + d - d * v + d * log(v) { return d * v }
    }
  }

  /// By Stirling's series. The C library's writes to a global.
  private static func logGamma(_ x: Double) -> Double {
    var x = x
    var product = 1.0
    while x < 8 {
      product *= x
      x += 1
    }
    let series = (1 / 12 - (1 / 360 - 1 / (1_260 * x * x)) / (x * x)) / x
    return (x - 0.5) * log(x) - x + series + log((2 * Double.pi).squareRoot() / product)
  }
}
