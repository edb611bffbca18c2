import Commands
import Epidemic

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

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

  /// The step at which the runs are over, and the one at which their cases are to be counted.
  let lastStep: Int
  let lastRowStep: Int

  private let target: FitTarget
  private let reports: NegativeBinomial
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
    (self.target, self.recording, share) = (target, recording, instance.reporting.share.value)
    (reports, stream) = (trial.reports, DrawStream(Draws(key: trial.seed).branch(-1)))
    let (delay, isFixed): (Double, Bool) = (
      instance.reporting.delay.value, instance.script.parameters.rule.durations == .fixed
    )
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
    let offset: Int = step + shift
    let beginsRow: Bool =
      target.data.count.flow != nil && nextRow < target.rows.count
      && target.rows[nextRow].offsets.lowerBound == offset
    for index in particles.indices {
      let old: Particle = particles[index]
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
    let effective: Double = 1 / particles.reduce(0) { $0 + $1.weight * $1.weight }
    guard nextRow == target.rows.count ? recording != nil : 2 * effective < Double(particles.count)
    else { return nil }
    let parents: [Int] = particles.map(\.weight).resampled(particles.count, at: stream.uniform())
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
    var result: Verdict = verdict
    result.error = (verdict.error / Double(target.rows.count)).squareRoot()
    guard let recording else { return result }
    var stream: DrawStream = stream
    result.paths = particles.map(\.weight).resampled(recording.paths, at: stream.uniform()).map {
      (last: Int) in
      var index: Int = last
      let backwards: [Double] = history.reversed().map { values, parents in
        index = parents?[index] ?? index
        return values[index]
      }
      return ReportedPath(firstOffset: shift, values: backwards.reversed())
    }
    return result
  }

  private func weighNextRow() {
    let value: Double = target.rows[nextRow].value
    let count: NegativeBinomial.Count = reports[value]
    var (sum, expected): (Double, Double) = (0, 0)
    var last: (mean: Double, chance: Double) = (-1, 0)
    for index in particles.indices {
      let mean: Double = share * (particles[index].delayed - particles[index].baseline)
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
    var (index, passed): (Int, Double) = (0, self[0])
    return (0..<wanted).map { pick in
      while passed < (Double(pick) + start) / Double(wanted), index < count - 1 {
        index += 1
        passed += self[index]
      }
      return index
    }
  }
}
