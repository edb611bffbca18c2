internal import Epidemic

extension Outbreak {
  /// The state of one person.
  public enum State: Hashable, Sendable {
    case healthy
    /// Has caught it, and is not yet sick.
    case exposed
    case sick, recovered, vaccinated, dead

    init(_ health: Health) {
      switch health {
      case .healthy: self = .healthy
      case .exposed: self = .exposed
      case .sick: self = .sick
      case .recovered: self = .recovered
      case .vaccinated: self = .vaccinated
      case .dead: self = .dead
      }
    }
  }

  /// How many people are in each ``State`` at one step. The six add up to the group.
  public struct Counts: Hashable, Sendable {
    public let step: Int
    public let healthy: Int
    public let exposed: Int
    /// With those who are isolated.
    public let sick: Int
    public let recovered: Int
    public let vaccinated: Int
    public let dead: Int
    /// The infections of this step.
    public let newCases: Int
    /// Every infection so far. Someone who is infected twice counts twice.
    public let totalCases: Int

    init(_ sample: StepCounts) {
      let census: Census = sample.census
      (step, newCases, totalCases) = (sample.step, sample.newCases, sample.totalCases)
      (healthy, exposed, sick) = (census[.healthy], census[.exposed], census[.sick])
      (recovered, vaccinated, dead) = (census[.recovered], census[.vaccinated], census[.dead])
    }
  }
}
